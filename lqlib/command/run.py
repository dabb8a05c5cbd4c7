"""Work through the report's sections, and save the page whole or not at all."""

import os
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from textwrap import fill

from lqlib.betas.inference import FEWEST_TO_TEST
from lqlib.command import betas, factors, prices, verdicts
from lqlib.command.source import Source, as_flag
from lqlib.datasets.study import Study
from lqlib.errors import worded
from lqlib.inputs import whole_number
from lqlib.report.document import Section, is_report, render
from lqlib.report.figures import use_style


def write_report(options: Namespace) -> None:
    given = dict(vars(options))
    text, output, window, quiet = map(given.pop, ("source", "output", "window", "quiet"))
    if window is not None:
        whole_number(window, "--window", least=FEWEST_TO_TEST)
    target = checked_output(output)
    steps: dict[str, Callable[[Section, Study], None]] = {
        "Each stock's beta": partial(betas.estimates, window=window),
        "Which estimator works best": betas.contest,
        "The factor model for each stock": factors.stock_models,
        "Factors from the shape of prices": factors.sorted_models,
        "The claims of two papers": verdicts.claims,
        "What was read and repaired": prices.describe,
    }

    def announce(step: int, title: str) -> None:
        if not quiet:
            print(f"[{step}/{len(steps) + 1}] {title}", file=sys.stderr, flush=True)

    announce(1, f"Reading {text}")
    study = (source := Source(text, given)).open()
    stocks = prices.stock_facts(study)
    use_style()
    sections = [Section(title, stocks) for title in steps]
    for number, (section, write) in enumerate(zip(sections, steps.values(), strict=True), 2):
        announce(number, section.title)
        try:
            write(section, study)
        except ValueError as error:
            # One analysis that these data cannot support should not cost the user the others.
            section.withdraw(worded(error, as_flag))
    if not any(section.answers for section in sections[:-1]):
        reasons = [line for section in sections for line in section.left_out]
        raise ValueError(f"Nothing can be estimated from {text}. {reasons[0]}")
    sections[-1].left_out += source.left_out
    if sections[3].answers and not (study.has_daily or study.weekly):
        # Months say little about one stock's beta, so a monthly panel opens with its factors.
        sections = [sections[at] for at in (3, 4, 2, 0, 1, 5)]
    sample = prices.sample(study, stocks)
    save(render(Path(text).resolve().name, study, sample, source.code, sections), target)
    if not quiet:
        lines = [sample] + [line for section in sections for line in section.answers]
        lines += [f"Left out. {line}" for section in sections for line in section.left_out]
        summary = "\n\n".join(fill(line, 80, break_on_hyphens=False) for line in lines)
        # A Windows console that is redirected cannot encode every name, nor the minus sign.
        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
        print(f"\n{summary}\n\nThe report is in {output}.")


def checked_output(output: Path) -> Path:
    """Only an earlier report may be replaced, which protects every input under any of its names."""
    target = Path(os.path.realpath(output.expanduser()))
    if output.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"The report is a web page, so -o must end in .html, unlike {output}.")
    if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        raise ValueError(f"The folder {target.parent} does not exist or is read-only. Change -o.")
    if target.exists() and not (target.is_file() and is_report(target)):
        raise ValueError(f"{output} exists and is not an earlier report. Remove it, or change -o.")
    return target


def save(page: str, target: Path) -> None:
    with tempfile.TemporaryDirectory(prefix=".lqlib-", dir=target.parent) as folder:
        draft = Path(folder) / target.name
        draft.write_text(page, encoding="utf-8", errors="replace")
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
