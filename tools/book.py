"""Build the book: python -m tools.book [--study STUDY] [--only PAGE ...] [--pdf]."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

import lqlib as lq
from tools import ROOT, use_this_environment
from tools.choose import NAMED, choose_study, folder_name

BUILD = ROOT / "_build"


def build(folder: Path, builder: str, only: list[str]) -> Path:
    """Run ``jupyter-book build`` in an empty folder, with warnings as errors."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    command = ["jupyter-book", "build", ROOT, "--path-output", folder, "--builder", builder]
    command += ["--warningiserror", "--keep-going"] + ["--quiet"] * (not sys.stdout.isatty())
    if only:
        files = [{"file": f"book/{name}"} for name in [*only, "bibliography"]]
        toc = {"format": "jb-book", "root": files[0]["file"], "chapters": files[1:]}
        (folder / "toc.yml").write_text(yaml.safe_dump(toc))
        command += ["--toc", folder / "toc.yml"]
    if subprocess.run(command).returncode:
        sys.exit("The build failed; the messages above say where.")
    return folder / "_build" / builder


def announce(name: str) -> None:
    """Say what cleaning did to a user's prices, before the wait for the chapters."""
    print(f"Running the chapters on {name}.", flush=True)
    if name in NAMED:
        return
    study = lq.load_study(name)
    for panel in ("daily", "monthly"):
        if getattr(study, f"has_{panel}"):
            print(
                f"{panel.capitalize()} prices. {getattr(study, panel).cleaning_summary()}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--study", help="european, simulated, a market or the path of a study file")
    parser.add_argument("--only", nargs="+", default=[], metavar="PAGE", help="draft these pages")
    parser.add_argument("--pdf", action="store_true", help="make a PDF; needs XeLaTeX")
    options = parser.parse_args()
    if options.pdf and not (shutil.which("latexmk") and shutil.which("xelatex")):
        sys.exit("A PDF needs latexmk and xelatex: CONTRIBUTING.md lists the packages.")
    use_this_environment()
    study = choose_study(options.study)
    name = folder_name(study)
    if not options.only:
        announce(study)
    if options.pdf:
        latex = build(BUILD / f"{name}-pdf", "latex", options.only)
        command = ["latexmk", "-xelatex", "-quiet", "-interaction=nonstopmode", "book.tex"]
        subprocess.run(command, cwd=latex, check=True)
        result = Path(shutil.copy(latex / "book.pdf", BUILD))
    elif options.only:
        draft = build(BUILD / f"{name}-{options.only[0]}", "html", options.only)
        result = draft / "book" / f"{options.only[0]}.html"
    else:
        html = build(BUILD / name, "html", [])
        shutil.rmtree(BUILD / "html", ignore_errors=True)
        result = shutil.copytree(html, BUILD / "html") / "index.html"
    print(f"The book is at {result.as_uri()}")


if __name__ == "__main__":
    main()
