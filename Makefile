PYTHON ?= python3
RUN := .venv/bin/python
STUDY_OPTION := $(if $(STUDY),--study "$(STUDY)")
PYTEST := $(RUN) -m pytest -q -n 2 --dist loadfile

.PHONY: book test lab pdf baselines nbval test-slow browser calibrate bench environment

book: environment
	@$(RUN) -m tools.book $(STUDY_OPTION)

pdf: environment
	@$(RUN) -m tools.book --pdf $(STUDY_OPTION)

lab: environment
	@$(RUN) -m tools.lab $(STUDY_OPTION)

test: environment
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy
	$(PYTEST) --nbval tests

nbval: environment
	$(PYTEST) --nbval tests/notebooks

baselines: environment
	$(RUN) -m tools.baselines $(PAGES)

test-slow: environment
	$(PYTEST) tests/slow

calibrate: environment
	$(RUN) -m tools.calibrate_betas
	$(RUN) -m tools.calibrate_rivals
	$(RUN) -m tools.calibrate_crises
	$(RUN) -m tools.calibrate_factors
	$(RUN) -m tools.calibrate_portfolios
	$(RUN) -m tools.calibrate_sorts
	$(RUN) -m tools.calibrate_markets
	$(RUN) -m tools.calibrate_scorecard

browser: .venv/extra-browser
	$(RUN) -m pytest -q -n 2 tests/browser

bench: .venv/extra-bench
	$(RUN) -m benchmarks $(JOBS)

# Contents are compared, not dates, so that a current environment never calls pip.
environment:
	@cat requirements.txt pyproject.toml | cmp -s - .venv/installed || { \
	  $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")' && \
	  echo "Setting up .venv; this takes a few minutes, once." && \
	  $(PYTHON) -m venv .venv && \
	  $(RUN) -m pip install --quiet -r requirements.txt -e . && \
	  cat requirements.txt pyproject.toml > .venv/installed; }

.venv/extra-%: pyproject.toml | environment
	$(RUN) -m pip install --quiet -c requirements.txt -e ".[$*]"
	@touch $@
