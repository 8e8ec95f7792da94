"""The one exception that bad input raises, and the one warning."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from io import IOBase
from numbers import Number
from typing import Any, NamedTuple, TypeGuard

from palmares.language import _, ngettext
from palmares.remedies import joined


class Problem(NamedTuple):
    """What is wrong, where, and what to do about it."""

    where: str
    cause: str
    remedy: str = ""

    @property
    def message(self) -> str:
        placed = _("{where}: {cause}", where=self.where, cause=self.cause)
        return joined(f"{placed if self.where else self.cause}.", self.remedy)

    def __str__(self) -> str:
        return str(self.message)


class InputError(ValueError):
    """A log, a side table, a rule set or an option is wrong. `problems` lists the wrong rows."""

    def __init__(
        self, message: str, problems: Sequence[Problem] = (), advice: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.message = message
        """The whole text. Unlike `str(error)`, it keeps its remedies as data."""
        self.problems = tuple(problems)
        self.advice = tuple(advice)
        """The lines of the message that follow the problems."""

    @classmethod
    def listing(cls, problems: Sequence[Problem], *advice: str) -> "InputError":
        """An error with a line for each problem."""
        lines = [problem.message for problem in problems]
        if len(lines) > 1:
            heading = ngettext("{n} problem:", "{n} problems:", len(lines))
            lines = [joined(heading, *lines, separator="\n  ")]
        return cls(joined(*lines, *advice, separator="\n"), problems, advice)


def wrong_type(name: str, given: object, examples: str) -> InputError:
    """For a Python argument. `examples` is code, and so is not translated."""
    kind = type(given).__name__
    if type(given) in (list, tuple) and isinstance(given, Sequence) and given:
        kind += f"[{' | '.join(sorted({type(item).__name__ for item in given}))}]"
    message = _(
        "{name} cannot be of type {type}. Give it like: {examples}.",
        name=name,
        type=kind,
        examples=examples,
    )
    return InputError(message)


def require(name: str, given: object, kind: Any, examples: str) -> None:
    """Refuse an argument that is not of this type, or union of types."""
    if not isinstance(given, kind):
        raise wrong_type(name, given, examples)


def is_list(given: object) -> TypeGuard[Iterable[Any]]:
    """Whether it holds items. Text, mappings and open files loop too, but are never meant so."""
    if isinstance(given, str | bytes | Mapping | IOBase):
        return False
    return isinstance(given, Iterable) and getattr(given, "ndim", 1) > 0


def is_missing(given: object) -> bool:
    """None, or one of the ways in which NumPy and pandas write a blank."""
    if isinstance(given, Number) or type(given).__name__ == "datetime64":
        return bool(given != given)
    return given is None or type(given).__name__ in ("NAType", "NaTType")


def did_you_mean(wanted: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, with a leading space; or nothing."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(wanted.casefold(), spellings, n=1)
    return " " + _('Did you mean "{name}"?', name=spellings[close[0]]) if close else ""


class Notice(UserWarning):
    """Something that the user should know, from a function whose result has no `notices`."""


def warn(notice: str) -> None:
    warnings.warn(Notice(notice), stacklevel=2)
