"""The options that settle what a price file leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass

from lqlib.errors import Option, OptionError

RETURN_UNITS = ("percent", "decimal")


@dataclass(frozen=True)
class ReadOptions:
    """The keyword arguments of ``read_prices``, which are also keys of a study file."""

    column: str | None = None
    names: str | None = None
    sheet: str | None = None
    dayfirst: bool | None = None
    decimal: str | None = None
    missing: Sequence[str] = ()
    duplicates: str | None = None
    encoding: str = "utf-8"
    returns: str | None = None

    def __post_init__(self) -> None:
        for option in ("column", "names", "sheet"):
            self._require(option, isinstance(getattr(self, option), str | None), "a name in quotes")
        self._require("dayfirst", isinstance(self.dayfirst, bool | None), "true or false")
        self._require("decimal", self.decimal in (None, ".", ","), '"." or ","')
        self._require("duplicates", self.duplicates in (None, "first", "last"), '"first" or "last"')
        self._require("returns", self.returns in (None, *RETURN_UNITS), '"percent" or "decimal"')
        texts = isinstance(self.missing, Sequence) and all(isinstance(m, str) for m in self.missing)
        self._require("missing", texts, 'a list of texts, such as ["halted"]')
        marks = (self.missing,) if isinstance(self.missing, str) else tuple(self.missing)
        object.__setattr__(self, "missing", marks)
        try:
            "".encode(self.encoding)
        except (LookupError, TypeError):
            self._require("encoding", False, 'the name of a text encoding, such as "cp1252"')

    def _require(self, option: str, met: bool, wanted: str) -> None:
        if not met:
            raise OptionError(Option(option), f" must be {wanted}, not {getattr(self, option)!r}.")
