"""The keys of a study file, checked before any data are read.

This is a stored format. Keys may be added; none may be removed or change its meaning.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from lqlib.datasets.own.options import suggestion, typed
from lqlib.errors import Option
from lqlib.reading.opening import SUFFIXES
from lqlib.reading.options import ReadOptions

VERSION = 1
READ_KEYS = tuple(field.name for field in fields(ReadOptions))
FILE_KEYS = (*READ_KEYS, "stamps", "unit")
DAILY_KEYS = ("prices", "market", "returns", "market_returns", "own_market", "start", "end")
OPTIONS = ("description", "repair", "strict", "check_units", "crises")
KEYS = {
    "": ("version", *OPTIONS, "leave_out", "daily", "monthly", "panels"),
    "daily": DAILY_KEYS,
    "monthly": (*DAILY_KEYS, "risk_free", "market_caps", "book_values", "controls"),
}
Section = dict[str, Any]


def read_settings(path: Path) -> tuple[Section, dict[str, Section]]:
    """The whole file, and its sections by key: "daily" first, "monthly" and "panels.NAME"."""
    try:
        top = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        if path.suffix.lower() in SUFFIXES:
            raise ValueError(
                "these are data, and a study file is needed. Save these three lines beside them as "
                "my-study.toml, with the index's column or file as the market, and name that file:"
                f'\n\n[daily]\nprices = {Option("prices", path.name).literal()}\nmarket = "INDEX"'
            ) from None
        raise ValueError(
            f"this is not valid TOML: {error}. Save it as UTF-8, put text in quotes, write paths "
            "with forward slashes, and true and false in lower case."
        ) from None
    version = typed(top.get("version", 1), int, "version", "a whole number")
    if not 1 <= version <= VERSION:
        raise ValueError(
            f"it has version {version}, and this lqlib reads versions 1 to {VERSION}. "
            "Upgrade lqlib, or correct the version."
        )
    refuse_unknown(top, KEYS[""], "")
    sections: dict[str, Section] = {key: top[key] for key in ("daily", "monthly") if key in top}
    if not sections:
        raise ValueError("it needs a [daily] or a [monthly] section, with prices and a market.")
    panels = typed(top.get("panels", {}), dict, "panels", "a section, written [panels.NAME]")
    sections |= {f"panels.{name}": section for name, section in panels.items()}
    for key, section in sections.items():
        typed(section, dict, key, f"a section, written [{key}]")
        refuse_unknown(section, KEYS.get(key, DAILY_KEYS), key)
        inherits = "daily" in top and key != "daily"
        if "prices" not in section and not (inherits and key == "monthly"):
            raise ValueError(f'[{key}] needs prices, such as prices = "prices.csv".')
        own = typed(section.get("own_market", False), bool, f"{key}.own_market", "true or false")
        if not (own or "market" in section or inherits):
            raise ValueError(
                f"[{key}] needs market, a column of its prices or a file, or own_market = true."
            )
        if own and "market" in section:
            raise ValueError(f"[{key}] has both market and own_market. Keep one.")
        for unit, data in {"returns": "prices", "market_returns": "market"}.items():
            if unit in section and data not in section:
                raise ValueError(f"{key}.{unit} belongs in the section that names the {data}.")
    return top, {key: section for key, section in sections.items() if section}


def home(key: str, example: str = '{ file = "data.csv"') -> str:
    """A sentence that says where a key belongs, or nothing for a word that is no key."""
    if key in KEYS[""]:
        return "It belongs at the top, above the first [section]."
    if sections := [f"[{section}]" for section, keys in KEYS.items() if key in keys]:
        return f"It belongs in {' or '.join(sections)}."
    return f"It belongs to one file: {example}, {key} = ... }}." * (key in FILE_KEYS)


def refuse_unknown(table: Section, known: Sequence[str], where: str) -> None:
    for key in table:
        if key not in known:
            misplaced = not (key in FILE_KEYS and "file" in known)
            advice = (misplaced and home(key)) or suggestion(key, known)
            raise ValueError(f"unknown key {key!r}{f' in [{where}]' if where else ''}. {advice}")
