"""A closed season as it was published, under its players' and titles' present names."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import UUID

from palmares.errors import InputError
from palmares.language import current_language
from palmares.plays.dates import day_date
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.plays.start import StartRating
from palmares.plays.titles import Title
from palmares.rules.unavailable import unavailable_rules
from palmares.standings.filters import Filters
from palmares.standings.lists import Lists
from palmares.standings.ranking import Ranking, rate_selection
from palmares.standings.seasons import Season
from palmares.standings.selection import Selection
from palmares.web.boards.queries.archives import OVERALL, Archive, Json, lists_from, rows_of
from palmares.web.boards.queries.freezing import (
    refreeze,
    same_table,
    scope_when_closed,
    without_plays,
)
from palmares.web.boards.queries.tables import Scope
from palmares.web.core.jobs import result_of
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.words import _
from palmares.web.models import ClosedSeason, Play

NamesById = tuple[tuple[int, str], ...]


@dataclass(frozen=True, eq=False)
class _Stored:
    season: Season
    scope: Scope
    table: Json
    archive: Archive | None


@dataclass(frozen=True, eq=False)
class Closed:
    """None of its methods uses the database."""

    season: Season
    scope: Scope
    """The rules and the choice of plays, as they were."""
    filters: Filters
    table: Json
    archive: Archive | None
    """None for a season of which 0.1.0 kept only the table."""
    players: Mapping[int, str]
    titles: Mapping[int, str]

    def games(self) -> list[str]:
        """The titles that were played in the season."""
        tables = self.archive.tables if self.archive else {}
        return [self.titles[title] for title in tables if title != OVERALL]

    def as_json(self, game: str | None = None) -> Json:
        """The JSON of `rank`."""
        table = self.table
        if game is not None:
            empty = {"plays": 0, "converged": None}
            stored = self._archive().tables.get(self._title(game) or -1, empty)
            table = {"rules": table["rules"], **stored}
        lists = {
            name: [row | {"player": self.players[row["player"]]} for row in table.get(name, ())]
            for name in Lists._fields
        }
        return {**table, **lists, "skipped": []}

    def lists(self, game: str | None = None) -> Lists:
        return lists_from(self.as_json(game))

    def log(self) -> Log:
        """The leaderboard's plays up to the last day, as they were."""
        return _log(self, current_language())

    def ranking(self, game: str | None = None) -> Ranking:
        """With its working. It is read, not rated, so it cannot differ from what was published."""
        if game is not None and self._title(game) is None:
            raise InputError(_("{title} was not played in this season.", title=game))
        return _ranking(self, OVERALL if game is None else self._title(game), current_language())

    def graded(self, game: str) -> Title | None:
        """The title with the grades that it had, if it had been played by then."""
        known = self.log().titles if self.archive else ()
        return next((title for title in known if title.name == game), None)

    def rate_part(self, selection: Selection, today: list[StartRating]) -> Ranking:
        """Some of the season's days, rated from the plays and the rules that it kept.

        Years of birth come from `today`'s starting ratings, so that erasing reaches them.
        """
        log, rules = self.log(), self.scope.rules
        born = {rating.player: rating.born for rating in today}
        start = [replace(r, born=born.get(r.player)) for r in self._archive().start(log).values()]
        # The table stood on this day. Some ratings grow less sure with every day without a play.
        stood = day_date(self._archive().end_day)
        days = Selection(season=self.season, as_of=stood, game=selection.game)
        whole = rate_selection(log, rules, days, start)
        if not same_table(whole.as_json(), self.as_json(selection.game)):
            message = _(
                "This season is closed, and its rules no longer give the table that was published. "
                "So only the whole season can be shown."
            )
            raise InputError(message)
        part = rate_selection(log, rules, replace(selection, as_of=selection.as_of or stood), start)
        return replace(part, selection=replace(selection, filters=self.filters))

    def _title(self, game: str) -> int | None:
        key, tables = name_key(game), self._archive().tables
        return next((n for n in tables if n != OVERALL and name_key(self.titles[n]) == key), None)

    def _archive(self) -> Archive:
        if self.archive is None:
            message = _(
                "This season was closed when Palmares kept only the final table. The plays or the "
                "rules have changed since, so other figures would not match it, and are not shown."
            )
            raise InputError(message)
        return self.archive


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _ClosedRanking(Ranking):
    closed: Closed

    def for_title(self, game: str) -> Ranking:
        return self.closed.ranking(game)


def read_closed(club: Snapshot, row: ClosedSeason, timeout: float | None = None) -> Closed:
    """A season is read from the database once, and again only after a name is erased."""
    stored = _stored(club.generation, row.id, row.closed_at)
    if stored.archive is None and _complete(club, row, stored, timeout):
        _stored.cache_clear()
        stored = _stored(club.generation, row.id, row.closed_at)
    archive = stored.archive
    players = archive.players if archive else [row["player"] for row in rows_of(stored.table)]
    # Unlike a table's own filters, these also name what no play has any longer.
    chosen: dict[str, Any] = dict(stored.scope.occasions)
    chosen["games"] = tuple(dict.fromkeys(map(club.titles.name, stored.scope.titles))) or None
    return _named(
        stored,
        tuple(club.players.kept_apart(players).items()),
        tuple(club.titles.kept_apart(archive.titles if archive else ()).items()),
        replace(stored.scope.filters(club), **chosen),
    )


def kept_names() -> tuple[set[int | None], set[int | None]]:
    """The players and titles that seasons refer to, reopened ones too: that can be undone."""
    players, titles = set[int | None](), set[int | None]()
    for row in ClosedSeason.objects.filter(table__has_key="plays").iterator(1):
        players.update(each["player"] for each in rows_of(row.table))
        titles.update(scope_when_closed(row).titles)
        if row.archive:
            archive = Archive(bytes(row.archive))
            players.update(archive.players)
            titles.update(archive.titles)
    return players, titles


@lru_cache(256)
def _stored(generation: UUID, number: int, closed_at: datetime) -> _Stored:
    row = ClosedSeason.objects.get(id=number)
    archive = Archive(bytes(row.archive)) if row.archive else None
    return _Stored(row.days, scope_when_closed(row), row.table, archive)


@lru_cache(256)
def _named(stored: _Stored, players: NamesById, titles: NamesById, filters: Filters) -> Closed:
    season, scope, table, archive = stored.season, stored.scope, stored.table, stored.archive
    return Closed(season, scope, filters, table, archive, dict(players), dict(titles))


@lru_cache(8)
def _log(closed: Closed, language: str) -> Log:
    return closed._archive().log(closed.players, closed.titles)


@lru_cache(16)
def _ranking(closed: Closed, title: int, language: str) -> Ranking:
    game, rules = closed.titles.get(title), closed.scope.rules
    selection = Selection(season=closed.season, game=game, filters=closed.filters)
    read = closed._archive().ranking(title, closed.log(), rules, closed.lists(game), selection)
    ranking = _ClosedRanking(**vars(read), closed=closed)
    try:
        ranking.explain_entries(ranking.entries[:1])
    except KeyError:  # The system now has other terms. Each change is then told without them.
        plain = unavailable_rules(rules.preset, rules.values() | {"name": rules.name})
        return replace(ranking, rules=plain)
    return ranking


def _complete(club: Snapshot, row: ClosedSeason, stored: _Stored, timeout: float | None) -> bool:
    """Give a season closed by 0.1.0 its archive, if the plays still match. This is tried once.

    Returns whether it now has one.
    """
    rows = ClosedSeason.objects.filter(id=row.id)
    if (archive := rows.values_list("archive", flat=True).get()) is not None:
        return bool(archive)
    later = list(Play.objects.filter(added__at__gt=row.closed_at).values_list("id", flat=True))
    try:
        frozen = result_of(
            "closing",
            row.id,
            club,
            lambda club: refreeze(
                without_plays(club, later), stored.scope, stored.season, stored.table
            ),
            timeout=timeout,
        )
    except InputError:
        return False  # Its plug-in may yet be installed again.
    if frozen:
        frozen = frozen._replace(table=frozen.table | {"rules": stored.table["rules"]})
    rows.filter(archive=None).update(**(frozen._asdict() if frozen else {"archive": b""}))
    return frozen is not None
