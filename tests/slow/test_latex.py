"""Summaries compile as LaTeX, and users' names come out as they went in."""

import shutil
import subprocess

import pytest

import lqlib as lq
from tests.awkward_names import ASSETS, FACTORS, awkward_sample

PREAMBLE = r"""\documentclass{article}
\usepackage[paperwidth=60cm]{geometry}
\usepackage{booktabs,longtable,multirow,iftex}
\ifpdftex\usepackage[T1]{fontenc}\usepackage{times}\fi
\begin{document}
"""


@pytest.fixture(params=["pdflatex", "xelatex"])
def typeset(request, tmp_path):
    if not (shutil.which(request.param) and shutil.which("pdftotext")):
        pytest.skip(f"{request.param} or pdftotext is not installed")

    def text_of(latex):
        (tmp_path / "paper.tex").write_text(PREAMBLE + latex + r"\end{document}", "utf-8")
        for command in (
            [request.param, "-interaction=nonstopmode", "-halt-on-error", "paper.tex"],
            ["pdftotext", "-layout", "paper.pdf"],
        ):
            run = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
            assert run.returncode == 0, run.stdout[-2000:]
        return (tmp_path / "paper.txt").read_text("utf-8")

    return text_of


def test_a_factor_models_summary(typeset):
    summary = lq.factor_model(*awkward_sample()).summary(99, intercept=True)
    text = typeset(summary.to_latex())
    assert [name for name in [*ASSETS, *FACTORS, "Left out", "95%"] if name not in text] == []
    assert f"{summary.tables['tests']['p-value'].iloc[0]:.4f}" in text


def test_the_summaries_that_are_data_frames(typeset):
    study = lq.load_study("simulated")
    daily = study.daily.between("2006", "2010")
    returns, factors = awkward_sample()
    names, prices = ["=SUM(A1)", "R&D_5%"], study.monthly.prices
    tables = [
        lq.compare_models(returns, {names[0]: factors.iloc[:, 0], names[1]: factors}),
        lq.backtest(
            daily.returns, daily.market, portfolios=2, prices=daily.prices, rng=0
        ).summary(),
        lq.beta_contest(daily.returns, daily.market, methods={names[1]: "welch"}).summary(),
        lq.sort_portfolios(prices, {names[1]: prices}, 3).summary(),
        lq.fama_macbeth(prices / prices.shift() - 1, {names[1]: prices}).summary(),
    ]
    latex = (table.to_latex(escape=True, float_format="%.3f", na_rep="") for table in tables)
    text = typeset("\n\n".join(latex))
    headings = [str(heading) for table in tables for heading in table.columns]
    assert [name for name in [*names, *headings] if name not in text] == []
