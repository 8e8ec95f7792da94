"""The roll of honour of a log, season by season."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from palmares.errors import require
from palmares.formats.arguments import Plays, as_log
from palmares.rules.loading import Rules
from palmares.standings.honours.records import RecordScore, record_scores
from palmares.standings.honours.season import SeasonHonours, is_over, season_honours
from palmares.standings.ranking import rate
from palmares.standings.seasons import seasons
from palmares.standings.starting import start_ratings


@dataclass(frozen=True)
class Roll:
    seasons: list[SeasonHonours]
    """Oldest first."""
    records: list[RecordScore]
    """Over all those seasons."""

    def as_json(self) -> dict[str, Any]:
        return {
            "seasons": [season.as_json() for season in self.seasons],
            "records": [record._asdict() for record in self.records],
        }


def honours(log: Plays, rules: Rules = "elo", *, today: date | None = None, **options: Any) -> Roll:
    """Champions, awards and record scores. `options` are those of `rate`.

    A season whose last day is not before `today` has leaders, and no champions yet. A log without
    dates is one finished season.
    """
    require("today", today, date | None, "datetime.date(2026, 1, 31)")
    log, today = as_log(log, options), today or date.today()
    today = date(today.year, today.month, today.day)
    options["start"] = start_ratings(options.get("start"), log)
    whole = rate(log, rules, **options)
    records = record_scores(whole.log, whole.counted)
    if not whole.plays:
        return Roll([], records)
    if whole.season or not log.dated:
        finished = is_over(whole, today) or not log.dated
        return Roll([season_honours(whole, finished=finished)], records)
    played = seasons(whole.log.take(whole.counted), whole.rules.policy)
    options.pop("season", None)
    tables = (rate(log, rules, season=season, **options) for season in played)
    return Roll(
        [season_honours(table, finished=is_over(table, today)) for table in tables], records
    )
