"""Each entrant's chance of winning an event, from the club's own forecasts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from palmares.analysis.predict.future import forecast_plays, imagined
from palmares.analysis.predict.predict import share_of_draws
from palmares.arrays import Floats, Ints
from palmares.errors import InputError
from palmares.events.facts import KNOCKOUTS, ROUND_ROBINS, Event, Format, Pairing, Result
from palmares.events.outcomes import cells_of
from palmares.events.pairing import is_finished
from palmares.events.ranks import counted, order_of, points_of
from palmares.events.simulation import Simulation
from palmares.events.systems.groups import Groups, knockout_of
from palmares.events.systems.knockout import NOBODY, Knockout
from palmares.events.systems.round_robin import groups_of, missing_pairings
from palmares.events.table import crosstable
from palmares.formats.arguments import Plays, as_log
from palmares.language import _
from palmares.rules.loading import Rules, load_rules
from palmares.standings.starting import Start, start_ratings

TRIALS = 4000
# Bounds on the work: entrants' games over all trials, and games over all tables with tie-breaks.
_MOST_GAMES, _MOST_RANKED = 8_000_000, 15_000
_YARDSTICKS = 8
_DUEL_PLACES = ((1, 2), (1, 1), (2, 1))


def winning_chances(
    event: Event, log: Plays, rules: Rules = "glicko2", *, start: Start = None, seed: int = 0
) -> list[float]:
    """For each entrant, by simulating the games that remain. `log` is the club's plays so far."""
    log = as_log(log)
    rule_set, start = load_rules(rules), start_ratings(start, log)
    sides, game = [entrant.players for entrant in event.entrants], event.game or None
    if is_finished(event) or len(sides) < 2:
        return simulated_chances(event, [0.0] * len(sides))
    # Each is forecast against a few others, which spares a forecast for every pair.
    yardsticks = range(0, len(sides), -(-len(sides) // _YARDSTICKS))
    pairs = [(own, other) for own in range(len(sides)) for other in yardsticks if own != other]
    plays = [imagined([sides[own], sides[other]], game) for own, other in pairs]
    scores = np.array([each.score[0, 1] for each in forecast_plays(log, plays, rule_set, start)])
    scores = scores.clip(1e-6, 1 - 1e-6)
    strength = np.bincount([own for own, _other in pairs], np.log(scores / (1 - scores)))
    draws = share_of_draws(log, game)
    return simulated_chances(event, (strength / len(yardsticks)).tolist(), draws, seed=seed)


def simulated_chances(
    event: Event, strengths: Sequence[float], draws: float = 0.0, *, seed: int = 0
) -> list[float]:
    """The difference of two `strengths` is the logarithm of the odds in a duel."""
    table, size = crosstable(event), len(event.entrants)
    if table.finished or len(event.active) < 2:
        winners = [row.entrant for row in table.winners] or event.active
        return [1 / len(winners) if at in winners else 0.0 for at in range(size)]
    rounds = 2 * size // event.groups if event.system in ROUND_ROBINS else event.planned_rounds
    trials = max(100, min(TRIALS, _MOST_GAMES // (size * max(rounds, 1))))
    simulation = Simulation(event, np.array(strengths, np.float64), draws, trials, seed)
    if bracket := knockout_of(event):
        won = simulation.knockout(bracket)
    elif event.system in KNOCKOUTS:
        raise InputError(
            _("These games do not follow the bracket. Give the entrants in seeding order.")
        )
    else:
        won = _by_points(simulation)
    wins = np.bincount(won[won != NOBODY], minlength=size)
    return (wins / max(wins.sum(), 1)).tolist()  # type: ignore[no-any-return]


def _by_points(simulation: Simulation) -> Ints:
    event, stage = simulation.event, counted(simulation.event)
    if event.system in ROUND_ROBINS:
        stage = replace(stage, pairings=[*stage.pairings, *missing_pairings(event)])
    coming = () if event.system in ROUND_ROBINS else range(event.last_round, event.planned_rounds)
    points = np.tile(points_of(stage), (simulation.trials, 1))
    games = [at for at, pairing in enumerate(stage.standing_pairings) if pairing.open]
    outcomes = [_play(simulation, stage.standing_pairings[at], points) for at in games]
    met = _opponents(stage, simulation.trials, len(coming))
    for earlier in coming:
        for bye in event.byes:
            points[:, bye.entrant] += event.points.for_bye(bye.kind) * (bye.round == earlier + 1)
        if len(present := event.present_in(earlier + 1)) < 2:
            continue
        if event.system == Format.SWISS:
            met[earlier] = simulation.swiss_round(points, present, met)
        else:
            simulation.tables_round(points, present)
    playing = {row.entrant for row in crosstable(event).standings}
    playing &= set(event.active) if event.qualifiers else playing
    groups = [own for group in groups_of(event) if (own := [at for at in group if at in playing])]
    if not coming and 2 * len(games) <= len(event.entrants):
        _break_ties(stage, games, outcomes, points)
    tables = [simulation.in_order(points, group) for group in groups]
    if not event.qualifiers:
        # Each group's winner has a share of the event.
        return np.concatenate([table[:, 0] for table in tables])
    places = range(min(event.qualifiers, len(event.entrants)))
    seeds = np.stack([t[:, at] for at in places for t in tables if at < t.shape[1]], axis=1)
    return simulation.knockout(Knockout(event, seeds[0].tolist()), seeds)


def _play(simulation: Simulation, pairing: Pairing, points: Floats) -> Ints:
    """Adds the points, and returns each trial's places."""
    sides = np.array(pairing.present)
    places = np.zeros((simulation.trials, len(pairing.sides)), np.int8)
    if simulation.event.system == Format.TABLES:
        order, won = simulation.table(sides)
        places[:, np.isin(pairing.sides, sides)] = order + 1
    else:
        outcomes = simulation.duels(sides[:1], sides[1:])
        won, places[:] = (
            np.hstack(simulation.duel_points(outcomes)),
            np.array(_DUEL_PLACES)[outcomes[:, 0]],
        )
    points[:, sides] += won
    return places


def _opponents(event: Event, trials: int, coming: int) -> Ints:
    """By round, trial and entrant. Only a Swiss with rounds to come needs them."""
    rounds = event.last_round + coming if coming and event.system == Format.SWISS else 0
    met = np.full((rounds, trials, len(event.entrants)), NOBODY, np.int16)
    for entrant, cells in enumerate(cells_of(event) if rounds else ()):
        for cell in cells:
            if cell.played or cell.outcome == "open":
                met[cell.round - 1, :, entrant] = cell.opponents[0]
    return met


def _break_ties(event: Event, games: list[int], outcomes: list[Ints], points: Floats) -> None:
    """Put the event's own tie-breaks into `points`, for the likeliest endings that need them."""
    level = (points > points.max(axis=1, keepdims=True) - 1e-6).sum(axis=1) > 1
    trials = np.flatnonzero(level | (event.groups > 1 or event.qualifiers > 0))
    endings = np.hstack([np.zeros((len(points), 1), np.int8), *outcomes])[trials]
    _rows, kind, counts = np.unique(endings, axis=0, return_inverse=True, return_counts=True)
    for each in np.argsort(-counts, kind="stable")[: _MOST_RANKED // (len(event.pairings) + 50)]:
        alike, pairings = trials[kind.ravel() == each], list(event.pairings)
        for at, places in zip(games, outcomes, strict=True):
            result = Result(places[alike[0]].tolist())
            pairings[at] = event.standing_pairings[at]._replace(result=result)
        ending = replace(event, pairings=pairings)
        if event.system in ROUND_ROBINS:
            order = Groups(ending).order
        else:
            order = order_of(ending, [-won for won in points_of(ending)])
        points[alike] = -np.array(order.ranks)
