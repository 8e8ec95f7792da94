"""For a program that would rather be refused than add a misspelt name."""

from collections.abc import Iterable

from palmares.errors import InputError, did_you_mean
from palmares.plays.names import tidy
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.words import _
from palmares.web.plays.queries.questions import is_new


def require_known(club: Snapshot, players: Iterable[str], title: str | None) -> None:
    for name in players:
        if is_new(tidy(name), club.players):
            hint = did_you_mean(name, (known for _number, known in club.people))
            raise InputError(_("The club has no player called “{name}”.", name=name) + hint)
    if title and is_new(tidy(title), club.titles):
        hint = did_you_mean(title, (known for _number, known in club.titles.listed()))
        raise InputError(_("The club has no title called “{name}”.", name=title) + hint)
