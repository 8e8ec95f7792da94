"""A leaderboard's honours. A closed season's come from what it kept, never from today's plays."""

from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from django.utils import timezone

from palmares.errors import InputError
from palmares.language import current_language
from palmares.standings.honours.records import RecordScore, record_scores
from palmares.standings.honours.season import SeasonHonours, is_over, leaders_of, season_honours
from palmares.web.boards.queries.closed import Closed
from palmares.web.boards.queries.season_table import SeasonTable, season_tables
from palmares.web.boards.queries.tables import Scope
from palmares.web.core.jobs import result_of
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.wording import for_the_site


class HonouredSeason(NamedTuple):
    honours: SeasonHonours
    closed: Closed | None = None
    refusal: str = ""
    """Why some or all of its honours cannot be given."""


class BoardRoll(NamedTuple):
    seasons: list[HonouredSeason]
    """Newest first. A club without dates has one, which is all time."""
    records: list[RecordScore]


def board_roll(club: Snapshot, scope: Scope, timeout: float | None = None) -> BoardRoll:
    """Raises NotReady if it takes long."""
    tables = season_tables(club, scope) or [SeasonTable(club, scope, None, None)]
    today = timezone.localdate()

    def roll(club: Snapshot) -> BoardRoll:
        seasons = (_season(replace(table, club=club), today) for table in tables)
        log = scope.log(club)
        return BoardRoll(list(filter(None, seasons)), record_scores(log, np.flatnonzero(log.rated)))

    key = (tuple(table.key for table in tables), today)
    return result_of(("honours", scope.rules.system_name), key, club, roll, timeout=timeout)


def _season(table: SeasonTable, today: date) -> HonouredSeason | None:
    """None for a season in which the leaderboard has no rated play."""
    if table.published:
        return _closed_season(table.published, current_language())
    try:
        ranking = table.rate()
        honours = season_honours(ranking, finished=is_over(ranking, today))
    except InputError as error:
        return HonouredSeason(SeasonHonours(table.season, False, []), None, for_the_site(error))
    return HonouredSeason(honours) if ranking.plays else None


@lru_cache(256)
def _closed_season(closed: Closed, language: str) -> HonouredSeason:
    try:
        return HonouredSeason(season_honours(closed.ranking(), finished=True), closed)
    except InputError as error:  # It kept only its table, which still names its champions.
        champions = SeasonHonours(closed.season, True, leaders_of(closed.lists().standings))
        return HonouredSeason(champions, closed, for_the_site(error))
