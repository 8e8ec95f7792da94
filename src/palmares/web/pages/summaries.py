"""Plays and table rows, as the templates show them."""

from typing import Any, NamedTuple

from django.core.paginator import Page

from palmares import language
from palmares.language import number, ordinal
from palmares.plays import reasons, records
from palmares.plays.log import Log
from palmares.standings.lists import Lists, Standing
from palmares.web.access import Request
from palmares.web.pages.common import page_of
from palmares.web.pages.lens import digits_for
from palmares.web.reading.snapshot import Snapshot
from palmares.web.services.storing import sides_of
from palmares.web.words import date_text

ROWS_PER_PAGE = 100


class Summary(NamedTuple):
    id: int
    play: records.Play
    sides: list[list[records.Entry]]
    """Best first."""

    @property
    def cooperative(self) -> bool:
        """Whether all won or lost together."""
        places = {entry.place for entry in self.play.entries}
        return self.play.unrated == reasons.COOPERATIVE and len(places) == 1

    @property
    def text(self) -> str:
        sides = ", ".join(map(_side_text, self.sides))
        parts = [date_text(self.play.date), self.play.game, sides, language._(self.play.unrated)]
        return " · ".join(filter(None, parts))


def _side_text(side: list[records.Entry]) -> str:
    place = [ordinal(int(side[0].place))] if side[0].place else []
    scores = dict.fromkeys(number(e.score, trim=True) for e in side if e.score is not None)
    score = [f"({' + '.join(scores)})"] if scores else []
    return " ".join([*place, " + ".join(entry.player for entry in side), *score])


def summarise(number: int, play: records.Play) -> Summary:
    return Summary(number, play, sorted(sides_of(play), key=lambda side: side[0].place or 1e18))


def summary_at(log: Log, at: int) -> Summary:
    play = log.play(at)
    if play.unrated == reasons.COOPERATIVE and log.by_score[at]:
        # A score does not say that the table beat the game.
        play = play._replace(entries=[entry._replace(place=None) for entry in play.entries])
    return summarise(int(log.row[at]), play)


class Row(NamedTuple):
    standing: Standing
    player: int | None
    moved: int | None
    """Places gained since the previous day of play."""
    new: bool

    @property
    def fallen(self) -> int:
        return -(self.moved or 0)


def table_context(
    request: Request, club: Snapshot, lists: Lists, earlier: dict[str, int | None] | None = None
) -> dict[str, Any]:
    """One page of a table, in its three lists."""
    named = [(name, row) for name, rows in lists._asdict().items() for row in rows]
    page: Page[tuple[str, Standing]] = page_of(request, named, ROWS_PER_PAGE)
    shown: dict[str, list[Row]] = {name: [] for name in Lists._fields}
    for name, standing in page:
        was = earlier.get(standing.player) if earlier else None
        moved = was - standing.rank if was and standing.rank else None
        new = bool(earlier and standing.rank and not was)
        shown[name].append(Row(standing, club.players.find(standing.player), moved, new))
    moving = any(row.moved or row.new for row in shown["standings"])
    return {**shown, "page": page, "digits": digits_for(lists), "moving": moving}
