"""The command's options and its help."""

import argparse
from importlib.metadata import version
from pathlib import Path

EXAMPLES = """\
examples:
  lqlib report prices.csv --market SXXP -o report.html
  lqlib report prices.xlsx --market index.csv --start 2015
  lqlib report returns.xlsx --returns percent --own-market --market-caps caps.csv
  lqlib report study.toml
  lqlib report simulated

Control factors, a series of risk-free rates and crises need a study file."""


def parser() -> argparse.ArgumentParser:
    """An option for an export is absent from the result unless it was given."""
    top = argparse.ArgumentParser(prog="lqlib", description="Betas and factor models from prices.")
    top.add_argument("--version", action="version", version=f"lqlib {version('lqlib')}")
    report = top.add_subparsers(required=True).add_parser(
        "report",
        help="turn prices or returns into one HTML page",
        usage="%(prog)s SOURCE [--market MARKET] [-o FILE] [options]",
        description="Turn prices or returns into one HTML page: each stock's beta, the estimator\n"
        "that works best, a factor model, and verdicts on the claims of the book's two papers.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
    )
    add = report.add_argument
    add("source", metavar="SOURCE", help="a file or folder of prices, or a study's file or name")
    add("-o", "--output", type=Path, default="report.html", metavar="FILE", help="(%(default)s)")
    add("--window", type=int, default=None, metavar="N", help="the latest rows behind "
        "each beta (all if recommended; else 252 days, 104 weeks or 60 months)")  # fmt: skip
    add("-q", "--quiet", action="store_true", default=False, help="print only errors")

    sample = report.add_argument_group("the sample, for a file or folder of prices")
    add = sample.add_mutually_exclusive_group().add_argument
    add("--market", help="the market index: a column of the prices, or another file")
    add("--own-market", action="store_true", help="no index: use the firms' average")
    add, units = sample.add_argument, ("percent", "decimal")
    add("--returns", choices=units, help="SOURCE holds simple returns, in this unit")
    add("--market-returns", choices=units, help="the same for the market's file")
    add("--market-caps", metavar="FILE", help="the firms' market values, for value weights")
    add("--start", metavar="DATE", help="the first day, month or year, such as 2015-06")
    add("--end", metavar="DATE", help="the last day, month or year")
    add("--leave-out", action="append", metavar="NAME", help="skip this column; may be repeated")
    add("--risk-free", type=float, metavar="PERCENT", help="a fixed rate in percent a year (0)")
    add("--no-repair", action="store_true", help="only list splits and bad ticks")
    add("--strict", action="store_true", help="repair more, at the risk of removing real news")
    add("--no-check-units", action="store_true", help="accept prices that look like returns")

    add = report.add_argument_group("reading, needed only if an error asks for it").add_argument
    add("--column", metavar="HEADING", help="the field to read (the adjusted close, or the close)")
    add("--names", metavar="HEADING", help="the column that names the stocks")
    add("--sheet", metavar="NAME", help="the sheet, or the title of a table in a text file")
    for prefix, file in {"market": "the market's file", "caps": "--market-caps"}.items():
        add(f"--{prefix}-column", metavar="HEADING", help=f"as --column, for {file}")
        add(f"--{prefix}-sheet", metavar="NAME", help=f"as --sheet, for {file}")
    add("--dayfirst", action=argparse.BooleanOptionalAction, help="is 01/02/2024 in February?")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--missing", action="append", metavar="TEXT", help="this text is a gap; may be repeated")
    add("--duplicates", choices=("first", "last"), help="which of a date's two prices to keep")
    add("--encoding", metavar="NAME", help="the encoding of text files (utf-8)")
    add("--stamps", choices=("day", "week", "month"), help="whether a row dated a Monday or "
        "the 1st holds that day's price, or the week's or month's last")  # fmt: skip
    return top
