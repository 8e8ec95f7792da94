"""Chances for a play to come, and what each player stands to win or lose."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from palmares.analysis.predict.future import (
    Sides,
    check_names,
    forecast_plays,
    imagined,
    with_future,
)
from palmares.arrays import Floats
from palmares.errors import InputError
from palmares.language import _
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.rules.loading import Rules, load_rules
from palmares.rules.rule_set import RuleSet
from palmares.standings.selection import Start, start_ratings
from palmares.systems.replay import Forecast, Setting, nan_to_none

# Stakes need two replays per side.
MAX_SIDES_WITH_STAKES = 24


class Stake(NamedTuple):
    """A player's value now, and its change on finishing first, on a draw, and on finishing last."""

    player: str
    value: float | None
    win: float | None
    draw: float | None
    lose: float | None


class SideChances(NamedTuple):
    players: list[str]
    win: float
    """The chance of finishing first."""
    expected: float
    """The mean expected score against the other sides."""
    stakes: list[Stake]


@dataclass(frozen=True)
class Prediction:
    sides: list[SideChances]
    draw: float
    """For two sides. With more, a shared first place counts as part of a win."""
    notices: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        sides = [
            side._asdict() | {"stakes": [stake._asdict() for stake in side.stakes]}
            for side in self.sides
        ]
        return {"sides": sides, "draw": self.draw}


def predict(
    log: Log,
    sides: Sides,
    rules: Rules = "elo",
    *,
    game: str | None = None,
    seated: bool = False,
    start: Start = None,
    **parameters: Any,
) -> Prediction:
    """Each side is a list of names, or one name. If `seated`, the first side has seat 1."""
    rule_set = load_rules(rules, **parameters)
    sides = [[side] if isinstance(side, str) else list(side) for side in sides]
    if len(sides) < 2 or not all(sides):
        raise InputError(_("A play needs two sides or more, each with a player."))
    start = start_ratings(start, log)
    notices = check_names(log, [name for side in sides for name in side], game, start)
    play = imagined(sides, game, seated=seated)
    (forecast,) = forecast_plays(log, [play], rule_set, start)
    rated, setting = with_future(log, [play], rule_set, start, days_later=0)
    prediction = chances(rated, sides, forecast, share_of_draws(log, game))
    if len(sides) > MAX_SIDES_WITH_STAKES:
        return replace(prediction, notices=notices)
    try:
        return replace(_with_stakes(prediction, rated, setting, rule_set), notices=notices)
    except InputError:
        # The log itself has just been replayed, so only the title to come can be at fault.
        ungraded = _("The points at stake depend on the title. Name one that has grades.")
        return replace(prediction, notices=(*notices, ungraded))


def chances(log: Log, sides: Sides, forecast: Forecast, draw_share: float = 0.0) -> Prediction:
    """From a table of duels to chances of finishing first, as in Luce's choice model."""
    table = np.clip(forecast.score, 1e-300, 1)
    win = 1 / (table.T / table).sum(axis=1)
    win /= win.sum()
    draw = 0.0
    if len(sides) == 2:
        usual = draw_chance(win[:1], draw_share)[0]
        draw = float(min(usual if forecast.draw is None else forecast.draw[0], 2 * win.min()))
        win -= draw / 2
    expected = (forecast.score.sum(axis=1) - 0.5) / (len(sides) - 1)
    names = [[_spelling(log, name) for name in side] for side in sides]
    rows = zip(names, win.tolist(), expected.tolist(), strict=True)
    return Prediction([SideChances(*row, []) for row in rows], draw)


def draw_chance(expected: Floats, share: float) -> Floats:
    """Without a model of draws, they are as common as in the log, and rarer at a wide gap."""
    usual = share * 4 * expected * (1 - expected)
    return np.minimum(usual, 2 * np.minimum(expected, 1 - expected))


def _spelling(log: Log, name: str) -> str:
    number = log.player_numbers.get(log.player_key(name))
    return name if number is None else log.players[number]


def share_of_draws(log: Log, game: str | None) -> float:
    duels = log.rated & (np.diff(log.sides) == 2)
    of_title = np.array([name_key(t.name) == name_key(game or "") for t in log.titles], np.bool_)
    if game and (duels & of_title[log.game]).any():
        duels &= of_title[log.game]
    first = log.sides[:-1][duels]
    # Two imaginary decided duels stop a few early draws from making a draw look certain.
    return int(np.sum(log.place[first] == log.place[first + 1])) / (len(first) + 2)


def _with_stakes(prediction: Prediction, log: Log, setting: Setting, rules: RuleSet) -> Prediction:
    """`log` ends with the play to come. Whatever one side does, the others finish as forecast."""
    count = len(prediction.sides)
    likely = np.argsort([-side.expected for side in prediction.sides], kind="stable").tolist()
    now = rules.system.replay(log.take(np.arange(len(log) - 1)), setting).value
    changes: dict[tuple[int, ...], Floats] = {}

    def change(order: list[int] | None) -> Floats:
        places = (1,) * count if order is None else tuple(np.argsort(order) + 1)
        if places not in changes:
            place = log.place.copy()
            place[-count:] = places
            after = rules.system.replay(replace(log, place=place), setting).value
            changes[places] = now - after if rules.system.abilities.positions else after - now
        return changes[places]

    try:
        drawn = change(None) if count == 2 else np.full(len(now), np.nan)
    except InputError:  # These rules allow no draws.
        drawn = np.full(len(now), np.nan)
    sides = []
    for own, side in enumerate(prediction.sides):
        others = [other for other in likely if other != own]
        figures = (now, change([own, *others]), drawn, change([*others, own]))
        stakes = [
            Stake(name, *(nan_to_none(figure.item(log.find_player(name))) for figure in figures))
            for name in side.players
        ]
        sides.append(side._replace(stakes=stakes))
    return replace(prediction, sides=sides)
