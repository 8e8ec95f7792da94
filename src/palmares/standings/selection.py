"""Which plays a table is about, and the log and setting that its system is given."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from os import PathLike

import numpy as np

from palmares.arrays import Ints
from palmares.errors import InputError
from palmares.language import _
from palmares.plays.dates import DAY, Precision, day_date, day_number, parse_moment
from palmares.plays.experience import times_played
from palmares.plays.log import Log
from palmares.plays.start import StartRating
from palmares.remedies import Code, advise, joined
from palmares.rules.rule_set import RuleSet
from palmares.systems.replay import Setting

Start = Iterable[StartRating] | str | PathLike[str] | None


@dataclass(frozen=True)
class Selection:
    season: int | None = None
    """The year in which it starts."""
    game: str | None = None
    as_of: date | str | None = None


def season_days(season: int, start_month: int) -> tuple[int, int]:
    """The first and the last day."""
    if not isinstance(season, int | np.integer) or not 1 <= season <= 9998:
        raise InputError(_("{season} is not a season. Give its year, such as 2025.", season=season))
    first, following = (day_number(date(year, start_month, 1)) for year in (season, season + 1))
    return first, following - 1


def season_of(day: int, start_month: int) -> int:
    when = day_date(day)
    return when.year - (when.month < start_month)


def seasons(log: Log, start_month: int = 1) -> list[int]:
    """The seasons that have plays, oldest first."""
    days = np.unique(log.day).tolist() if log.dated else ()
    return sorted({season_of(day, start_month) for day in days})


def season_name(season: int, start_month: int) -> str:
    return str(season) if start_month == 1 else f"{season}/{(season + 1) % 100:02}"


def prepare(
    log: Log, rules: RuleSet, selection: Selection | None = None, start: Start = None
) -> tuple[Log, Setting, Log]:
    """The rated plays to replay, their setting, and the selected plays that are not rated."""
    selection = selection or Selection()
    abilities = rules.system.abilities
    log, starting = _with_start(log, rules, start)
    if abilities.experience:
        log = replace(log, experience=times_played(log))
    first_day, end_day = _days(log, rules, selection)
    game = None if selection.game is None else log.find_title(selection.game)
    needed = np.ones(len(log), np.bool_)
    if selection.season is not None or selection.as_of is not None:
        needed &= log.day <= end_day
    shown = needed.copy() if first_day is None else needed & (log.day >= first_day)
    if rules.policy.season_reset:
        needed &= shown
    if game is not None:
        shown &= log.game == game
        if not abilities.per_title:
            needed &= log.game == game
    rated = log.select(needed & log.rated)
    if abilities.duels_only:
        _require_duels(rated, rules)
    setting = Setting(
        players=len(log.players),
        end_day=end_day,
        start=starting,
        first=0 if first_day is None else int(np.searchsorted(rated.day, first_day)),
        game=game,
    )
    return rated, setting, log.take(np.flatnonzero(shown & ~log.rated))


def start_ratings(start: Start) -> list[StartRating]:
    if isinstance(start, str | PathLike):
        from palmares.formats.side_tables import read_start

        return read_start(start)
    return list(start or ())


def counted_plays(log: Log, setting: Setting) -> Ints:
    """The plays of a prepared log that its table is about."""
    plays = np.arange(setting.first, len(log), dtype=np.int32)
    return plays if setting.game is None else plays[log.game[plays] == setting.game]


def counted_entries(log: Log, setting: Setting) -> Ints:
    entries = np.arange(log.play_entries[setting.first], len(log.player), dtype=np.int32)
    if setting.game is None:
        return entries
    return entries.compress(log.game[log.entry_play[entries]] == setting.game)


def _with_start(log: Log, rules: RuleSet, start: Start) -> tuple[Log, dict[int, StartRating]]:
    ratings = start_ratings(start)
    if ratings and not rules.system.abilities.start:
        message = _(
            "{rules} cannot start from ratings: it works everything out from the plays. "
            "Leave out the starting ratings, or choose other rules.",
            rules=rules.name,
        )
        raise InputError(message)
    log = log.with_players([rating.player for rating in ratings])
    starting: dict[int, StartRating] = {}
    for rating in ratings:
        if starting.setdefault(log.find_player(rating.player), rating) is not rating:
            message = _("{player} has two starting ratings. Keep one.", player=rating.player)
            raise InputError(message)
    return log, starting


def _days(log: Log, rules: RuleSet, selection: Selection) -> tuple[int | None, int]:
    """The season's first day, if any, and the day on which the table stands."""
    end_day = int(log.moment[-1] // DAY) if len(log) else 0
    if selection.season is None and selection.as_of is None:
        return None, end_day
    if len(log) and not log.dated:
        raise InputError(_("This log has no dates, so it has no seasons or as-of date."))
    if selection.as_of is not None:
        moment, precision = parse_moment(selection.as_of)
        if precision < Precision.DAY:
            message = _('"{text}" is not a date. Write it like 2025-01-31.', text=selection.as_of)
            raise InputError(message)
        end_day = moment // DAY
    if selection.season is None:
        return None, end_day
    first_day, last_day = season_days(selection.season, rules.policy.season_start)
    return first_day, min(end_day, last_day)


def _require_duels(log: Log, rules: RuleSet) -> None:
    larger = np.flatnonzero(np.diff(log.play_entries) > 2)
    if len(larger):
        message = _(
            "{where}: {rules} rates only duels between two players, and this play has teams or "
            "more sides.",
            where=log.where(larger[0]),
            rules=rules.name,
        )
        raise InputError(joined(message, advise(Code.KEEP_TO_DUELS)))
