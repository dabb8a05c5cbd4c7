"""Errors that an option settles. Python, a study file and the command each spell it their way."""

import json
from collections.abc import Callable
from typing import NamedTuple


class Option(NamedTuple):
    """An option in a message: its name alone, with a value, or with ``...`` for any value."""

    name: str
    value: object = None

    def literal(self) -> str:
        """The value as TOML writes it."""
        return json.dumps(self.value, ensure_ascii=False)

    def __str__(self) -> str:
        if self.value is None or self.value is ...:
            return self.name + "=" * (self.value is ...)
        return f"{self.name}={self.value if isinstance(self.value, bool) else self.literal()}"


class OptionError(ValueError):
    """A message in parts, each a text or an :class:`Option`."""

    def __str__(self) -> str:
        return worded(self, str)


def worded(error: Exception, spell: Callable[[Option], str]) -> str:
    """The message of any error, with its options as ``spell`` writes them."""
    if not isinstance(error, OptionError):
        return str(error)
    return "".join(spell(part) if isinstance(part, Option) else part for part in error.args)
