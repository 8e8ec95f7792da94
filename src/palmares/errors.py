"""The one exception that bad input raises."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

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


def did_you_mean(wanted: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, with a leading space; or nothing."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(wanted.casefold(), spellings, n=1)
    return " " + _('Did you mean "{name}"?', name=spellings[close[0]]) if close else ""
