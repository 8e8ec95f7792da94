"""Ratings and running totals, which carry over from one play to the next and are no results."""

import math
from collections import Counter

import numpy as np

from palmares.arrays import Floats
from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.roles import Roles
from palmares.formats.sheets.detect.runs import is_known, runs_of

_PLAYS_TO_WANDER = 8


def are_standings(contents: Contents, roles: Roles) -> bool:
    """Whether each run of rows is a group's table, or the table of running totals after a round."""
    runs, names = runs_of(contents, roles["play"]), contents.cells(roles["player"][0])
    players = {name: at for at, name in enumerate(dict.fromkeys(names))}
    if len(players) > 0.8 * len(names) and not any(is_known(contents, at) for at in roles["play"]):
        return True

    def table(at: int) -> Floats:
        found = np.full((len(runs), len(players)), np.nan)
        for play, run in enumerate(runs):
            found[play, [players[names[row]] for row in run]] = contents.numbers(at)[run]
        # On a golf card, the course's par is listed like a player, and stays the same.
        return found[:, [name.lower() != "par" for name in players]]

    if "place" not in roles:
        return "winner" not in roles and any(
            carries_over(table(at)) for at in roles.get("score", ())
        )
    leaders = np.nan_to_num(table(roles["place"][0]), nan=np.inf).argmin(axis=1)
    return any(
        carries_over(figures) and np.mean(np.nan_to_num(figures).argmax(axis=1) == leaders) > 0.9
        for figures in map(table, contents.of_kind(Kind.NUMBERS, beside={"": roles["play"]}))
    )


def carries_over(table: Floats) -> bool:
    """Ratings stay as they are while others play, and totals only grow."""
    before, after = table[:-1], table[1:]
    known = ~np.isnan(before) & ~np.isnan(after) & (after != 0)
    values = table[~np.isnan(table) & (table != 0)]
    if known.sum() < 8 or len(set(values)) <= table.shape[1] + 2:
        return False
    by_chance = sum(count * (count - 1) for count in Counter(values).values()) / len(values) ** 2
    steps = (after - before)[known]
    stay = np.mean(steps == 0) >= max(0.3, 4 * by_chance)
    grow = (len(table) > 4 or len(steps) >= 2 * _PLAYS_TO_WANDER) and (steps >= 0).all()
    drift = len(table) > 4 and np.median(values) >= 700 and np.abs(steps).max() < 0.1 * values.min()
    return bool(stay or grow or drift or _wander(table))


def _wander(table: Floats) -> bool:
    """Totals of money, or of what some win and others lose, also fall. But by small steps.

    For separate scores, von Neumann's ratio of the steps to the spread is about 2.
    """
    if len(table) < _PLAYS_TO_WANDER or np.isnan(table).any():
        return False
    pots, steps = table.sum(axis=1), np.diff(table, axis=0)
    is_shared_out = np.mean(np.isclose(pots, np.median(pots), atol=0.01)) >= 0.6
    if not (is_shared_out or (table < 0).any() or (table % 0.5).any()):
        return False
    most = min(1, 2 - 5 / np.sqrt(steps.size - len(steps))) * (1 if is_shared_out else 0.3)
    return bool(np.mean(steps**2) < most * table.var(axis=0, ddof=1).mean())


def adds_up(contents: Contents, total: int, scores: int, player: int) -> bool:
    """Whether each player's figure is their last one, plus this row's score."""
    last: dict[str, float] = {}
    fits = []
    rows = zip(
        contents.cells(player), contents.numbers(total), contents.numbers(scores), strict=True
    )
    for name, figure, score in rows:
        if name in last and (score or figure != last[name]):
            fits.append(math.isclose(figure - last[name], score, abs_tol=0.01))
        last[name] = figure
    return len(fits) >= _PLAYS_TO_WANDER and sum(fits) >= 0.8 * len(fits)
