"""The one exception that bad input raises."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from palmares.language import _, ngettext


class Problem(NamedTuple):
    """What is wrong, where, and what to do about it."""

    where: str
    cause: str
    remedy: str = ""

    def __str__(self) -> str:
        placed = _("{where}: {cause}", where=self.where, cause=self.cause)
        return f"{placed if self.where else self.cause}. {self.remedy}".rstrip()


class InputError(ValueError):
    """A log, a side table, a rule set or an option is wrong. `problems` lists the wrong rows."""

    def __init__(self, message: str, problems: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.problems = tuple(problems)

    @classmethod
    def listing(cls, problems: Sequence[Problem], advice: str = "") -> "InputError":
        lines = [str(problem) for problem in problems]
        if len(lines) > 1:
            heading = ngettext("{n} problem:", "{n} problems:", len(lines))
            lines = [heading, *(f"  {line}" for line in lines)]
        return cls("\n".join([*lines, advice]).rstrip(), problems)


def did_you_mean(wanted: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, with a leading space; or nothing."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(wanted.casefold(), spellings, n=1)
    return " " + _('Did you mean "{name}"?', name=spellings[close[0]]) if close else ""
