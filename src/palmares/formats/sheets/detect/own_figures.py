"""Which of each player's own numbers say who won: a place, a score, a total or its parts."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Outcome, Weight, weight_of
from palmares.formats.sheets.detect.figures import share_of_rankings
from palmares.formats.sheets.detect.hints import (
    CONCEDED,
    hint,
)
from palmares.formats.sheets.detect.other_figures import total_of
from palmares.formats.sheets.detect.roles import Roles
from palmares.formats.sheets.detect.running_totals import adds_up
from palmares.formats.sheets.detect.shared_names import numbered_alike
from palmares.formats.sheets.detect.stakes import add_up_to_nothing, is_a_stake, pay_for
from palmares.formats.sheets.detect.winner_columns import SHARES
from palmares.formats.sheets.vocabulary import english_words, is_points, meaning
from palmares.formats.values.numbers import sign

_MANY_PARTS = 4
_MOST_TOTALS = 6


def of_figures(contents: Contents, players: Roles, runs: list[list[int]]) -> Iterator[Outcome]:
    said = {at: set(english_words(contents.headers[at])) for at in contents.free}
    player, numbers = players["player"][0], contents.of_kind(Kind.NUMBERS, beside=players)
    numbers = [at for at in numbers if not said[at] & CONCEDED]
    for at in numbers if "team" in players else ():
        if "team" in said[at] and hint(contents.headers[at]) == "score":
            yield Outcome({"score": [at]}, Weight.PLACE)
    paid = {at: contents.numbers(at) for at in numbers if is_a_stake(contents.headers[at])}
    for at in (at for at in numbers if at not in paid):
        if any(pay_for(stakes, contents.numbers(at)) for stakes in paid.values()):
            yield Outcome({"score": [at]}, Weight.WINNER)
    if net := [at for at in numbers if _is_net(contents, at, runs)]:
        yield Outcome({"score": net[-1:]}, Weight.PLACE)
    numbers = [at for at in numbers if at not in net and contents.could_be_scores(at, player)]
    numbers = [at for at in numbers if set(map(sign, set(contents.cells(at)))) - {""} not in SHARES]
    figures = contents.of_kind(Kind.NUMBERS, beside=players)
    for so_far, own in product(numbers[:_MOST_TOTALS], figures[:_MOST_TOTALS]):
        is_score = hint(contents.headers[own]) != "other" or is_points(contents.headers[own])
        if is_score and so_far in numbers and adds_up(contents, so_far, own, player):
            numbers = [at for at in numbers if at not in (so_far, own)]
            yield Outcome({"score": [own]}, Weight.PLACE)
    if total := total_of(contents, figures):
        # No part of a total says who won, even under a header such as "card points".
        numbers = [at for at in numbers if at not in total]
        *parts, whole = (
            one and one.kind for one in (meaning(contents.headers[at]) for at in total)
        )
        overrules = whole == "score" and whole in parts
        yield Outcome({"score": total[-1:]}, Weight.PLACE if overrules else Weight.SCORE)
    elif whole_play := _parts(contents, players, numbers, runs):
        yield whole_play
        (columns,) = whole_play.roles.values()
        # A set, a round or a category has no say of its own. Another column may be the score.
        if hint(contents.headers[columns[0]]) or numbered_alike(contents, columns):
            numbers = [at for at in numbers if at not in columns]
    for at in numbers:
        table = np.full((len(runs), max(map(len, runs))), np.nan)
        for play, run in enumerate(runs):
            table[play, : len(run)] = contents.numbers(at)[run]
        if "team" in players:
            table[np.diff(table, prepend=np.nan) == 0] = np.nan
        rankings = share_of_rankings(table)
        if outcome := figures_as_outcome(contents, [at], rankings, len(numbers) == 1):
            yield outcome


def _parts(
    contents: Contents, players: Roles, numbers: list[int], runs: list[list[int]]
) -> Outcome | None:
    """Without a total: the points of a duel's sets, or else what may add up to the score."""
    parts = numbered_alike(contents, numbers)
    of_sets = parts and "set" in english_words(contents.headers[parts[0]])
    if of_sets and all(len(run) <= 2 for run in runs):
        return Outcome({"sets": parts}, Weight.SCORE)
    categories = [
        at
        for at in contents.of_kind(Kind.NUMBERS, beside=players)
        if english_words(contents.headers[at])[:1] == ("score",)
    ]
    if len(categories) >= _MANY_PARTS and not any(meaning(contents.headers[n]) for n in categories):
        parts = categories
    elif len(numbers) > 2 and not any(hint(contents.headers[at]) for at in numbers):
        parts = parts or numbers
    return Outcome({"score": parts}, Weight.POSSIBLE) if parts else None


def _is_net(contents: Contents, at: int, runs: list[list[int]]) -> bool:
    """What some win, the others lose. A rating's changes do the same, and their header says so."""
    plays = (contents.numbers(at)[run] for run in runs)
    return len(runs) > 2 and add_up_to_nothing(plays) and hint(contents.headers[at]) != "other"


def figures_as_outcome(
    contents: Contents, columns: list[int], rankings: float, alone: bool
) -> Outcome | None:
    """Places or scores. A column that could be either kind of figure is not enough on its own."""
    header = contents.headers[columns[0]]
    if hint(header) == "winner" and not {"legs", "sets"}.isdisjoint(english_words(header)):
        return Outcome({"score": columns}, Weight.HINTED)
    if hint(header) == "score":
        return Outcome({"score": columns}, weight_of(header, "score"))
    if alone and contents.holds_times(columns[0]):
        return Outcome({"score": columns}, Weight.LIKELY)
    if rankings >= 0.8 and hint(header) != "winner":
        weight = weight_of(header, "place")
        return Outcome({"place": columns}, weight if alone or hint(header) else Weight.POSSIBLE)
    return (
        None
        if hint(header) in ("place", "winner")
        else Outcome({"score": columns}, Weight.POSSIBLE)
    )
