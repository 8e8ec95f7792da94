"""Starting ratings, from whatever `start=` is given."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from statistics import median
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from palmares.errors import InputError, is_list, wrong_type
from palmares.formats.arguments import is_table
from palmares.formats.lookalikes import lookalikes
from palmares.language import _, number
from palmares.plays.log import Log
from palmares.plays.names import as_name
from palmares.plays.start import StartRating
from palmares.rules.rule_set import RuleSet
from palmares.systems.replay import nan_to_none

if TYPE_CHECKING:
    from palmares.formats.arguments import Frame
    from palmares.formats.sources import Source
    from palmares.standings.lists import Standing
    from palmares.standings.ranking import Ranking

Start: TypeAlias = (
    "Iterable[StartRating | Standing] | Mapping[Any, Any] | Ranking | Frame | Source | None"
)
_FIGURES = {field.name for field in fields(StartRating)} - {"player"}
_EXAMPLES = (
    '{"Ana": 1800}, {"Ana": {"rating": 1800, "deviation": 60}}, "start.csv", DataFrame, Ranking'
)


def start_ratings(start: Start, log: Log) -> list[StartRating]:
    """A file is read as the log's files were. A whole number is a name, as it is in a log."""
    ratings = [
        each if type(each.player) is str else replace(each, player=as_name(each.player, "start"))
        for each in ratings_as_given(start, log)
    ]
    if not all(each.player.strip() for each in ratings):
        raise InputError(_("A starting rating has no player's name. Fill it in."))
    return ratings


def ratings_as_given(start: Any, log: Log) -> list[StartRating]:
    """The players keep their type, since a Rater tells 7 from "7"."""
    if start is None:
        return []
    if is_table(start):
        from palmares.formats.side_tables import read_start

        return read_start(start, encoding=log.encoding, exact_names=log.exact_names)
    if hasattr(start, "final_ratings"):
        return list(start.final_ratings())
    if hasattr(start, "dropna"):  # A pandas Series, which has items too.
        start = start.dropna()
    if hasattr(start, "items"):
        return [_from_item(player, figures) for player, figures in start.items()]
    if not is_list(start):
        raise wrong_type("start", start, _EXAMPLES)
    return [_from_row(row, start) for row in start]


def start_notices(log: Log, rules: RuleSet, start: Sequence[StartRating]) -> list[str]:
    """What is doubtful in the starting ratings, and is not among the log's own notices."""
    merged = log.with_players([rating.player for rating in start]).spelling_notices
    return [*(each for each in merged if each not in log.notices), *scale_notices(rules, start)]


def misspelt_starts(log: Log, started: Collection[int]) -> list[str]:
    """Someone with a rating never plays, while a player of nearly that name has none."""
    if not started:
        return []
    played = np.bincount(log.player, minlength=len(log.players)) > 0
    if not (idle := {log.players[at] for at in started if not played[at]}):
        return []
    unstarted = {log.players[at] for at in np.flatnonzero(played).tolist() if at not in started}
    alike = (sorted(pair, key=unstarted.__contains__) for pair in lookalikes(idle | unstarted))
    return [
        _(
            "{name} has a starting rating, but no plays. Is that {player}, who has none?",
            name=name,
            player=player,
        )
        for name, player in alike
        if name in idle and player in unstarted
    ]


def scale_notices(rules: RuleSet, start: Iterable[StartRating]) -> list[str]:
    """A notice, if the ratings seem to be from other rules. They may still be what was meant."""
    ratings, usual = [r.rating for r in start if r.rating is not None], rules.system.usual_ratings
    if not ratings or usual is None or usual[0] <= (middle := median(ratings)) <= usual[1]:
        return []
    notice = _(
        "The starting ratings lie around {middle}, but ratings under {rules} lie between {low} and "
        "{high}. If they come from other rules, this result is wrong: convert them, or use those "
        "rules.",
        middle=number(middle, 0),
        rules=rules.name,
        low=number(usual[0], 0),
        high=number(usual[1], 0),
    )
    return [notice]


def _from_item(player: Any, figures: Any) -> StartRating:
    if isinstance(figures, StartRating):
        return replace(figures, player=player)
    if isinstance(figures, Mapping):
        if unknown := figures.keys() - _FIGURES:
            name, known = f"start[{player!r}][{min(map(repr, unknown))}]", sorted(_FIGURES)
            message = _("Unknown column {name}. Use: {known}.", name=name, known=", ".join(known))
            raise InputError(message)
        return StartRating(player, **figures)
    if isinstance(figures, Iterable | bool):
        raise wrong_type(f"start[{player!r}]", figures, '1800, {"rating": 1800, "deviation": 60}')
    return StartRating(player, figures)


def _from_row(row: Any, start: object) -> StartRating:
    if isinstance(row, StartRating):
        return row
    if not all(hasattr(row, name) for name in ("player", "value", "deviation", "plays")):
        raise wrong_type("start", start, _EXAMPLES)
    deviation = nan_to_none(row.deviation) or None
    return StartRating(row.player, nan_to_none(row.value), deviation, plays=row.plays)
