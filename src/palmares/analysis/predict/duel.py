"""The calculator: two ratings and a result."""

from collections.abc import Sized
from typing import Any, NamedTuple

from palmares.errors import InputError, wrong_type
from palmares.language import _, number
from palmares.plays.log import Log
from palmares.plays.start import StartRating
from palmares.rules.loading import Rules, load_rules
from palmares.standings.ranking import rate
from palmares.systems.pairs import pairs_of

_RESULTS = {1: 1.0, 2: 0.0, 0: 0.5}


class Duel(NamedTuple):
    expected: tuple[float, float]
    after: tuple[float | None, float | None]
    """None for a player whom the result leaves without a rating."""
    deviations: tuple[float, float] | None
    working: tuple[str, str]

    def __str__(self) -> str:
        return " / ".join(_("unrated") if value is None else number(value) for value in self.after)


def duel(
    first: float,
    second: float,
    winner: int,
    rules: Rules = "elo",
    *,
    plays: tuple[int, int] | tuple[None, None] = (0, 0),
    deviations: tuple[float, float] | tuple[None, None] = (None, None),
    **parameters: Any,
) -> Duel:
    """`winner` is 1, 2, or 0 for a draw. `plays` counts earlier games. `first` has seat 1."""
    rule_set = load_rules(rules, **parameters)
    for name, pair in (("plays", plays), ("deviations", deviations)):
        if not (isinstance(pair, Sized) and len(pair) == 2):
            raise wrong_type(name, pair, "(30, 50)")
    if winner not in tuple(_RESULTS):
        raise InputError(_("The winner must be 1, 2, or 0 for a draw."))
    if not rule_set.system.abilities.start:
        message = _(
            "{rules} has no calculator: it works from a whole log, not from two ratings. "
            "Use `rank` or `predict` on a log, or choose other rules.",
            rules=rule_set.name,
        )
        raise InputError(message)
    names = _("Player 1"), _("Player 2")
    start = [
        StartRating(name, rating, deviation, plays=earlier)
        for name, rating, deviation, earlier in zip(
            names, (first, second), deviations, plays, strict=True
        )
    ]
    ranking = rate(Log.from_duels(names[:1], names[1:], [_RESULTS[winner]]), rule_set, start=start)
    log, deviation = ranking.log, ranking.replay.deviation
    expected = float(rule_set.system.forecast(log, ranking.setting, pairs_of(log)).score[0])
    one, two = ranking.explain()
    return Duel(
        expected=(expected, 1 - expected),
        after=(one.after, two.after),
        deviations=None if deviation is None else (float(deviation[0]), float(deviation[1])),
        working=(one.working, two.working),
    )
