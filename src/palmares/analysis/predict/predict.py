"""Chances for a play to come, and what each player stands to win or lose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from palmares.analysis.predict.future import (
    Sides,
    check_names,
    imagined,
    square_tables,
    with_any_grades,
    with_future,
)
from palmares.arrays import Floats, Ints
from palmares.errors import InputError, is_list, wrong_type
from palmares.formats.arguments import Plays, as_log
from palmares.language import _
from palmares.plays.dates import DAY
from palmares.plays.log import Log
from palmares.plays.names import as_names, name_key
from palmares.rules.loading import Rules, load_rules
from palmares.rules.rule_set import RuleSet
from palmares.standings.starting import Start, start_ratings
from palmares.systems.pairs import Pairs, pairs_of
from palmares.systems.replay import Forecast, Setting, nan_to_none
from palmares.systems.shared.history import own_state
from palmares.systems.state import State

# Stakes need the play rated twice per side: under some rules, a whole replay each time.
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
    log: Plays,
    sides: Sides,
    rules: Rules = "elo",
    *,
    game: str | None = None,
    seated: bool = False,
    start: Start = None,
    **parameters: Any,
) -> Prediction:
    """Each side is a list of names, or one name. If `seated`, the first side has seat 1."""
    log = as_log(log, parameters)
    rule_set = load_rules(rules, **parameters)
    if not is_list(sides):
        raise wrong_type("sides", sides, '["Ana", "Bo"], [["Ana", "Bo"], ["Cy", "Di"]]')
    sides = [as_names(side, "sides") for side in sides]
    if len(sides) < 2 or not all(sides):
        raise InputError(_("A play needs two sides or more, each with a player."))
    start = start_ratings(start, log)
    notices = check_names(log, [name for side in sides for name in side], game, rule_set, start)
    play = imagined(sides, game, seated=seated)
    rated, setting = with_future(log, [play], rule_set, start, days_later=0)
    names = [[_spelling(rated, name) for name in side] for side in sides]
    share, past = share_of_draws(log, game), rated.take(np.arange(len(rated) - 1))
    if state := own_state(rule_set.system, past, setting):
        state.advance(past)
        future = rated.take(np.array([len(past)]))
        prediction = predict_from_state(state, future, names, rule_set, share)
    else:
        prediction = _predict_by_replays(rated, past, setting, names, rule_set, share)
    return replace(prediction, notices=(*notices, *prediction.notices))


def predict_from_state(
    state: State, play: Log, names: Sequence[list[Any]], rules: RuleSet, share: float
) -> Prediction:
    """`play` holds the one play to come. The state stays as it is."""

    def after(place: Ints) -> Floats:
        spare = state.copy()
        spare.advance(replace(play, place=place))
        return spare.values(play.player).value

    prediction = _chances(names, _forecast(play, rules, state.forecast), share)
    return _with_stakes(prediction, lambda: state.values_before(play), after, rules)


def _predict_by_replays(
    log: Log, past: Log, setting: Setting, names: list[list[str]], rules: RuleSet, share: float
) -> Prediction:
    """For a system without a state. `log` is `past` and then the play to come."""
    system, players = rules.system, log.player[len(past.player) :]

    def forecast(later: Log, pairs: Pairs) -> Forecast:
        return system.forecast(later, replace(setting, end_day=int(later.day[-1])), pairs)

    def after(place: Ints) -> Floats:
        finished = replace(log, place=np.append(past.place, place))
        return system.replay(finished, setting).value[players]

    prediction = _chances(names, _forecast(log, rules, forecast), share)
    now = system.replay(past, setting)
    prediction = _with_stakes(prediction, lambda: now.value[players], after, rules)
    return replace(prediction, notices=(*now.notices, *prediction.notices))


def _forecast(log: Log, rules: RuleSet, forecast: Callable[[Log, Pairs], Forecast]) -> Forecast:
    """The table for the log's last play, which is moved to a day of its own to know all results."""
    last, moment = len(log) - 1, log.moment.copy()
    moment[last] += DAY
    later, pairs = with_any_grades(replace(log, moment=moment), last, rules), pairs_of(log, last)
    return square_tables(later, last, pairs, forecast(later, pairs))[0]


def chances(log: Log, sides: Sides, forecast: Forecast) -> Prediction:
    return _chances([[_spelling(log, name) for name in side] for side in sides], forecast, 0.0)


def _chances(sides: Sequence[list[Any]], forecast: Forecast, share: float) -> Prediction:
    """From a table of duels to chances of finishing first, as in Luce's choice model."""
    table = np.clip(forecast.score, 1e-300, 1)
    win = 1 / (table.T / table).sum(axis=1)
    win /= win.sum()
    draw = 0.0
    if len(sides) == 2:
        usual = draw_chance(win[:1], share)[0]
        draw = float(min(usual if forecast.draw is None else forecast.draw[0], 2 * win.min()))
        win -= draw / 2
    expected = (forecast.score.sum(axis=1) - 0.5) / (len(sides) - 1)
    rows = zip(sides, win.tolist(), expected.tolist(), strict=True)
    return Prediction([SideChances(*row, []) for row in rows], draw)


def draw_chance(expected: Floats, share: float) -> Floats:
    """Without a model of draws, they are as common as in the log, and rarer at a wide gap."""
    usual = share * 4 * expected * (1 - expected)
    possible: Floats = np.minimum(usual, 2 * np.minimum(expected, 1 - expected))
    return possible


def _spelling(log: Log, name: str) -> str:
    number = log.player_numbers.get(log.player_key(name))
    return name if number is None else log.players[number]


def share_of_draws(log: Log, game: str | None) -> float:
    titles = [name_key(title.name) for title in log.titles]
    title = titles.index(name_key(game)) if game and name_key(game) in titles else None
    return draw_share(duel_counts(log), title)


def duel_counts(log: Log) -> Ints:
    """A row per title: its rated plays of two sides, and the draws among them."""
    duels = log.rated & (np.diff(log.sides) == 2)
    first, game = log.sides[:-1][duels], log.game[duels]
    drawn = game[log.place[first] == log.place[first + 1]]
    return np.column_stack([np.bincount(each, minlength=len(log.titles)) for each in (game, drawn)])


def draw_share(counts: Ints, title: int | None) -> float:
    """In this title if it has had duels, and else in all."""
    duels, draws = counts[title] if title is not None and counts[title, 0] else counts.sum(axis=0)
    # Two imaginary decided duels stop a few early draws from making a draw look certain.
    return float(draws / (duels + 2))


def _with_stakes(
    prediction: Prediction,
    before: Callable[[], Floats],
    after: Callable[[Ints], Floats],
    rules: RuleSet,
) -> Prediction:
    """Both give a value per player of the play. Whatever one side does, others go as forecast."""
    count = len(prediction.sides)
    if count > MAX_SIDES_WITH_STAKES:
        return prediction
    likely = np.argsort([-side.expected for side in prediction.sides], kind="stable").tolist()
    now = before()
    changes: dict[tuple[int, ...], Floats] = {}

    def change(order: list[int] | None) -> Floats:
        places = (1,) * count if order is None else tuple(np.argsort(order) + 1)
        if places not in changes:
            value = after(np.array(places, np.int32))
            changes[places] = now - value if rules.system.abilities.positions else value - now
        return changes[places]

    try:
        change(likely)
    except InputError:
        # The earlier plays have been rated, so only the title to come can be at fault.
        ungraded = _("The points at stake depend on the title. Name one that has grades.")
        return replace(prediction, notices=(ungraded,))
    try:
        drawn = change(None) if count == 2 else np.full(len(now), np.nan)
    except InputError:  # These rules allow no draws.
        drawn = np.full(len(now), np.nan)
    sides, first = [], 0
    for own, side in enumerate(prediction.sides):
        others = [other for other in likely if other != own]
        figures = (now, change([own, *others]), drawn, change([*others, own]))
        stakes = [
            Stake(name, *(nan_to_none(figure.item(entry)) for figure in figures))
            for entry, name in enumerate(side.players, first)
        ]
        sides.append(side._replace(stakes=stakes))
        first += len(stakes)
    return replace(prediction, sides=sides)
