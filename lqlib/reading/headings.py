"""What a heading says: the date, an asset's name, or a field such as the close or the volume."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache

from lqlib.errors import Option, OptionError
from lqlib.inputs import listed


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


DATE_WORDS = _words(
    "date dates datum fecha data day month period time timestamp datetime datadate tradedate "
    "tradingdate pricedate pricingdate caldt dlycaldt mthcaldt observationdate timeperiod"
)
# Both lists run from the most to the least preferred.
NAME_WORDS = _words(
    "permno ticker symbol tic ric isin sedol cusip gvkey code id secid identifier instrument "
    "security asset stock name company firm tickers symbols"
)
TITLES = _words("name company firm companyname securityname comnam conm issuernm securitynm")
RETURNS = _words("ret dlyret mthret totalreturn return returns")
ADJUSTED = _words(
    "adjclose adjustedclose closeadj closeadjusted adjusted adjprice adjustedprice adjprc "
    "adjclosingprice adjustedclosingprice adjustedcloseprice totalreturnindex "
    "totreturnind totreturnindexgrossdvds totreturnindexnetdvds clotureajustee cierreajustado"
)
PRICES = ADJUSTED + _words(
    "close closeprice closingprice priceclose closelast pxlast lastprice last price prc prccd "
    "prccm dlyprc mthprc dlyclose dernier cloture cours schluss schlusskurs zuletzt letzter kurs "
    "ultimo cierre chiusura slot slotkoers priceindex value nav"
)
OTHER_FIELDS = _words(
    "open high low volume vol openprice highprice lowprice priceopen pricehigh pricelow pxopen "
    "pxhigh pxlow pxvolume adjopen adjhigh adjlow adjvolume bid ask vwap turnover change return "
    "dividends stocksplits capitalgains openint marketcap ouv ouverture plushaut plusbas variation "
    "eroffnung eroffn erster hoch tief volumen umsatz apertura maximo minimo massimo "
    "openingprice turnoverbyvolume marketvalue adjfactor unadjustedclose unadjustedprice "
    "retx shrout bidlo askhi openprc dlyvol dlyfacprc"
)
# Prices that are divided by the cumulative factor beside them, as in CRSP and Compustat.
UNADJUSTED = _words("prc dlyprc mthprc dlyclose prccd prccm")
FACTORS = _words("cfacpr dlycumfacpr mthcumfacpr ajexdi ajexm")
# What the holder earned beyond those prices: a total return, or a cumulative factor for dividends.
PAYOUTS = {
    "return": RETURNS[:3],
    "delisting": ("dlret",),
    "factor": ("trfd", "trfm"),
}
CURRENCIES = _words("currency ccy crncy curcd curcdd curcdm devise wahrung valuta moneda")
NOTE_WORDS = _words(
    "note notes comment comments remark remarks source status currency ccy exchange country "
    "sector weekday day month quarter"
)
_FIELDS = frozenset(PRICES + OTHER_FIELDS + FACTORS).union(*PAYOUTS.values())
CHOOSE_COLUMN = " Set ", Option("column", ...), " to the one to read."
_JOINTS = re.compile(r"[\s._:,|/()'-]+")


@lru_cache(maxsize=2**14)
def key(heading: str) -> str:
    """A heading without case, accents, punctuation or a trailing unit in brackets."""
    bare = re.sub(r"(?<=\w)\s*[(\[][^()]*[)\]]$", "", unicodedata.normalize("NFKD", heading))
    return re.sub(r"[\W_]+", "", bare.casefold())


def find(wanted: str, headings: Sequence[str]) -> list[int]:
    """Where a heading stands as written or, failing that, but for case and punctuation."""
    exact = [at for at, heading in enumerate(headings) if heading == wanted]
    return exact or [at for at, heading in enumerate(headings) if key(heading) == key(wanted) != ""]


def are_fields(headings: Sequence[str]) -> bool:
    """Whether headings name the fields of a quote. LOW, OPEN and NAV are also tickers."""
    keys = {key(heading) for heading in headings} - {""}
    fields = keys & _FIELDS
    priced = fields & set(PRICES)
    if fields == keys:
        return bool(priced) or len(fields) >= 2
    if len(fields) >= 2 and any("clos" in field for field in priced):
        return True
    enough = len(fields) >= (2 if priced else 3) and 2 * len(fields) >= len(keys)
    return enough or {"open", "high", "low"} <= fields


def choose_heading(fields: Sequence[str], column: str | None, place: str) -> str:
    """The heading asked for, or else an adjusted close, or else a close."""
    fields = list(dict.fromkeys(fields))
    if column is not None:
        if found := find(column, fields):
            return fields[found[0]]
        raise ValueError(f"{place}: there is no column {column!r}, only {listed(fields)}.")
    known = [field for field in fields if key(field) in PRICES or _is_adjusted_close(field)]
    # "Value" may as well be the turnover, so it does not outrank a heading that is unknown.
    vague = [key(field) for field in known] == ["value"] and not {*map(key, fields)} <= _FIELDS
    if known and not vague:
        return min(known, key=lambda f: PRICES.index(key(f)) if key(f) in PRICES else 0)
    if len(fields) == 1:
        return fields[0]
    cause = f"{place}: none of the columns {listed(fields)} is known as a closing price."
    raise OptionError(cause, *CHOOSE_COLUMN)


def best_fields(assets: Sequence[Hashable], fields: Sequence[str], place: str) -> list[int]:
    """Each asset has its own best field, as an index has no adjusted close."""
    fields = [field or "Price" for field in fields]
    offered = defaultdict(list)
    for asset, field in zip(assets, fields, strict=True):
        offered[asset].append(field)
    best = {asset: choose_heading(own, None, place) for asset, own in offered.items()}
    return [at for at, asset in enumerate(assets) if fields[at] == best[asset]]


def _is_adjusted_close(field: str) -> bool:
    return bool(re.search(r"(?<!un)adj", key(field)) and re.search("clos|price", key(field)))


def split_fields(headings: Sequence[str]) -> list[tuple[str, str]] | None:
    """Assets and fields, if headings join the two as "SAP.Close" and "Volume_SAP" do."""
    pairs = [_split_field(heading) for heading in headings]
    split = {pair for pair in pairs if pair[1]}
    assets = {asset for asset, _ in split}
    if len(assets) == len(split) or 2 * len(split) <= len(pairs):
        return None
    # "SAP.Signal" is one more field of SAP, while "DAX" is an asset with no field.
    for at, (heading, field) in enumerate(pairs):
        owners = [] if field else [part for cut in _cuts(heading) for part in cut if part in assets]
        if owners:
            pairs[at] = owners[0], heading
    return pairs


def _cuts(heading: str) -> list[tuple[str, str]]:
    text = heading.strip("()' ")
    return [(text[: joint.start()], text[joint.end() :]) for joint in _JOINTS.finditer(text)]


@lru_cache(maxsize=2**14)
def _split_field(heading: str) -> tuple[str, str]:
    cuts = _cuts(heading)
    for asset, field in cuts + [(right, left) for left, right in reversed(cuts)]:
        if key(field) in _FIELDS and key(asset) != "adj":
            return asset, field
    return heading, ""
