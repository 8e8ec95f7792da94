"""One reading of the log: a Gaussian filter that forecasts each day, then learns from its plays.

A play is taken as duels between its sides. Each duel is an assumed-density update on the logistic
curve, with MacKay's (1992) allowance for uncertainty.
"""

import math
from typing import Any, NamedTuple

from palmares.arrays import Floats
from palmares.plays.places import UNPLACED
from palmares.systems.catalogue.shared_skill.beliefs import Beliefs, Players, Reading, Terms
from palmares.systems.catalogue.shared_skill.facts import EDGES, SEAT, TRAITS, Facts
from palmares.systems.pairs import duel_result
from palmares.systems.shared.logistic import logistic

MARGIN_PRECISION = 0.35
"""What a margin tells, where a bare result tells 0.25 at most."""
MARGIN_CAP = 1.8
"""A rout moves a rating no more than a surprise of this size would."""
MOST_DECISIVE = 2.0
"""The bound, either way, on the logarithm of a title's decisiveness."""


class Table(NamedTuple):
    """Per side of the play in hand."""

    strength: Floats
    variance: Floats
    surprise: Floats
    """The slope of the log likelihood in the side's strength."""
    precision: Floats
    """Its curvature."""


class Notes(NamedTuple):
    """What a reading leaves behind. `before` and `after` are empty where they are not wanted."""

    morning: Terms
    """Per side, its strength before the day, times its title's decisiveness."""
    before: Terms
    """Per entry, the player's skill just before the play."""
    after: Terms
    decisiveness: Floats
    """Per play, that morning."""
    by_title: bool
    """Whether skill is noted at the title that was played, or overall."""


def caution(variance: Any) -> Any:
    """What is left of a gap in logits, once its uncertainty is allowed for. Also for arrays."""
    return 1.0 / (1.0 + math.pi / 8 * variance) ** 0.5


def read(reading: Reading, facts: Facts, beliefs: Beliefs, table: Table, notes: Notes) -> None:
    for day in range(len(facts.days) - 1):
        first, end = facts.days[day], facts.days[day + 1]
        for entry in range(facts.entries[facts.sides[first]], facts.entries[facts.sides[end]]):
            if facts.years[entry] > 0:
                _age(reading, beliefs.players, facts.player[entry], facts.years[entry])
        for play in range(first, end):
            _size_up(reading, facts, beliefs, table, play)
            decisive = math.exp(beliefs.decisiveness.mean[facts.game[play]])
            notes.decisiveness[play] = decisive
            for own in range(facts.sides[play + 1] - facts.sides[play]):
                notes.morning.mean[facts.sides[play] + own] = decisive * table.strength[own]
                notes.morning.variance[facts.sides[play] + own] = decisive**2 * table.variance[own]
        for play in range(first, end):
            if end - first > 1:
                _size_up(reading, facts, beliefs, table, play)
            if len(notes.before.mean):
                _note(facts, beliefs, play, notes.by_title, notes.before)
            _compare(reading, facts, table, play, beliefs.decisiveness.mean[facts.game[play]])
            _learn_players(reading, facts, beliefs, table, play)
            if len(notes.after.mean):
                _note(facts, beliefs, play, notes.by_title, notes.after)
            _learn_club(facts, beliefs, table, play)


def _age(reading: Reading, players: Players, who: int, years: float) -> None:
    kept, fade = math.exp(-reading.reversion * years), math.exp(-years / reading.form_years)
    players.level[who] *= kept
    players.level_variance[who] = kept**2 * players.level_variance[who] + reading.drift**2 * years
    players.form[who] *= fade
    players.form_variance[who] += (1 - fade**2) * (reading.form**2 - players.form_variance[who])
    players.covariance[who] *= kept * fade


def _skill(beliefs: Beliefs, who: int, slot: int) -> tuple[float, float]:
    """Mean and variance at one title or, without a slot, at those that the player usually plays."""
    players = beliefs.players
    mean = players.level[who] + players.form[who]
    variance = (
        players.level_variance[who] + players.form_variance[who] + 2 * players.covariance[who]
    )
    if slot >= 0:
        return mean + beliefs.affinity.mean[slot], variance + beliefs.affinity.variance[slot]
    plays = max(players.plays[who], 1.0)
    return mean + players.affinity_sum[who] / plays, variance + players.variance_sum[who] / plays**2


def _size_up(reading: Reading, facts: Facts, beliefs: Beliefs, table: Table, play: int) -> None:
    """Each side's strength and variance."""
    players, first = beliefs.players, facts.sides[play]
    _place_newcomers(reading, facts, players, play)
    for side in range(first, facts.sides[play + 1]):
        strength = variance = 0.0
        for entry in range(facts.entries[side], facts.entries[side + 1]):
            who = facts.player[entry]
            mean, doubt = _skill(beliefs, who, facts.slot[entry])
            strength += players.start[who] + mean + players.home[who] * facts.first_seat[side]
            variance += doubt
        size = facts.entries[side + 1] - facts.entries[side]
        edge = beliefs.seat.mean[facts.game[play]] * facts.edges[side * EDGES + SEAT]
        for column in range(EDGES):
            edge += beliefs.worth.mean[column] * facts.edges[side * EDGES + column]
        table.strength[side - first] = strength / size + edge
        table.variance[side - first] = variance / size**2


def _place_newcomers(reading: Reading, facts: Facts, players: Players, play: int) -> None:
    """People tend to start among their like."""
    first, end = facts.entries[facts.sides[play]], facts.entries[facts.sides[play + 1]]
    total, known = 0.0, 0
    for entry in range(first, end):
        who = facts.player[entry]
        if not players.unknown[who]:
            total += players.start[who] + players.level[who]
            known += 1
    if known < end - first:
        for entry in range(first, end):
            if players.unknown[facts.player[entry]]:
                players.level[facts.player[entry]] = reading.company * total / max(known, 1)


def _compare(reading: Reading, facts: Facts, table: Table, play: int, log_decisive: float) -> None:
    """Each side's surprise and precision, from all its duels."""
    first, decisive = facts.sides[play], math.exp(log_decisive)
    count, by_margin = facts.sides[play + 1] - first, reading.margin * facts.trust[play]
    for own in range(count):
        table.surprise[own] = table.precision[own] = 0.0
        for other in range(own):
            place, other_place = facts.place[first + own], facts.place[first + other]
            if place == UNPLACED and other_place == UNPLACED:
                continue
            slope = decisive * caution(decisive**2 * (table.variance[own] + table.variance[other]))
            gap = slope * (table.strength[own] - table.strength[other])
            result, chance = duel_result(place, other_place), logistic(gap)
            surprise, precision = result - chance, chance * (1 - chance)
            lead = facts.performance[first + own] - facts.performance[first + other]
            if not math.isnan(lead):
                ahead = 2 * result - 1
                miss = ahead * max(ahead * lead, 0.0) * slope / decisive - gap
                pull = MARGIN_CAP * math.tanh(MARGIN_PRECISION * miss / MARGIN_CAP)
                surprise += by_margin * (pull - surprise)
                precision += by_margin * (MARGIN_PRECISION - precision)
            _add_duel(table, own, slope * surprise, slope**2 * precision)
            _add_duel(table, other, -slope * surprise, slope**2 * precision)
    weight = 1 / (1 + reading.overlap * (count - 2))
    for own in range(count):
        share = weight / (1 + weight * table.precision[own] * table.variance[own])
        table.surprise[own] *= share
        table.precision[own] *= share


def _add_duel(table: Table, side: int, surprise: float, precision: float) -> None:
    """Duels add up once the side's own uncertainty is taken back out of each."""
    rest = 1 - precision * table.variance[side]
    table.surprise[side] += surprise / rest
    table.precision[side] += precision / rest


def _learn_players(
    reading: Reading, facts: Facts, beliefs: Beliefs, table: Table, play: int
) -> None:
    players, first = beliefs.players, facts.sides[play]
    for side in range(first, facts.sides[play + 1]):
        size = facts.entries[side + 1] - facts.entries[side]
        surprise = table.surprise[side - first] / size
        precision = table.precision[side - first] / size**2
        for entry in range(facts.entries[side], facts.entries[side + 1]):
            who, slot = facts.player[entry], facts.slot[entry]
            to_level = players.level_variance[who] + players.covariance[who]
            to_form = players.form_variance[who] + players.covariance[who]
            players.unknown[who] = False
            players.level[who] += to_level * surprise
            players.form[who] += to_form * surprise
            players.level_variance[who] += reading.play_drift**2 - to_level**2 * precision
            players.form_variance[who] -= to_form**2 * precision
            players.covariance[who] -= to_level * to_form * precision
            if facts.first_seat[side]:
                players.home_variance[who] /= 1 + players.home_variance[who] * precision
                players.home[who] += players.home_variance[who] * surprise
            if slot >= 0:
                _learn_affinity(beliefs, who, slot, surprise, precision)


def _learn_affinity(
    beliefs: Beliefs, who: int, slot: int, surprise: float, precision: float
) -> None:
    players, affinity, plays = beliefs.players, beliefs.affinity, beliefs.slot_plays[slot]
    mean, variance = affinity.mean[slot], affinity.variance[slot]
    affinity.mean[slot] += variance * surprise
    affinity.variance[slot] -= variance**2 * precision
    if players.plays[who] == 0:
        players.variance_sum[who] = 0.0
    players.affinity_sum[who] += (plays + 1) * affinity.mean[slot] - plays * mean
    players.variance_sum[who] += (plays + 1) ** 2 * affinity.variance[slot] - plays**2 * variance
    players.plays[who] += 1
    beliefs.slot_plays[slot] += 1


def _learn_club(facts: Facts, beliefs: Beliefs, table: Table, play: int) -> None:
    """What each edge is worth, and how much strength decides in this title."""
    first, title = facts.sides[play], facts.game[play]
    count = facts.sides[play + 1] - first
    # Measured from the play's mean, the sides' curvatures count each duel a little short.
    whole = count / (count - 1)
    for column in range(EDGES):
        surprise = precision = 0.0
        for own in range(count):
            edge = facts.edges[(first + own) * EDGES + column]
            surprise += table.surprise[own] * edge
            precision += table.precision[own] * edge * edge
        _revise(beliefs.worth, column, surprise, whole * precision)
        if column == SEAT:
            _revise(beliefs.seat, title, surprise, whole * precision)
    middle = surprise = precision = 0.0
    for own in range(count):
        middle += table.strength[own] / count
    for own in range(count):
        surprise += table.surprise[own] * (table.strength[own] - middle)
        precision += table.precision[own] * (table.strength[own] - middle) ** 2
    _revise(beliefs.decisiveness, title, surprise, whole * precision)
    learnt = beliefs.decisiveness.mean[title]
    beliefs.decisiveness.mean[title] = min(max(learnt, -MOST_DECISIVE), MOST_DECISIVE)


def _revise(terms: Terms, at: int, surprise: float, precision: float) -> None:
    terms.variance[at] /= 1 + terms.variance[at] * precision
    terms.mean[at] += terms.variance[at] * surprise


def _note(facts: Facts, beliefs: Beliefs, play: int, by_title: bool, skill: Terms) -> None:
    for entry in range(facts.entries[facts.sides[play]], facts.entries[facts.sides[play + 1]]):
        slot = facts.slot[entry] if by_title else -1
        mean, variance = _skill(beliefs, facts.player[entry], slot)
        for trait in range(TRAITS):
            mean += beliefs.worth.mean[trait] * facts.traits[entry * TRAITS + trait]
        skill.mean[entry], skill.variance[entry] = mean, variance
