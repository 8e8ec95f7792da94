"""What the systems made for duels have in common: the reduction, and safety at their limits."""

from itertools import combinations

import numpy as np
import pytest
from annotated_types import Ge, Gt, Le
from hypothesis import given, settings
from hypothesis import strategies as st
from invented import log_of, play, random_log, values
from pytest import approx

from palmares import InputError, Log, StartRating, load_rules, rate
from palmares.systems.pairs import pairs_of
from palmares.systems.shared import weighted_pairs

DAY = "2025-03-01"
REDUCING = ["glicko", "glicko2", "whole-history", "chessmetrics", "edo"]


def same_day(rules, *finishes):
    return rate(log_of(*(play(*finish, date=DAY) for finish in finishes)), rules)


@pytest.mark.parametrize("rules", REDUCING)
def test_three_plays_of_four_sides_are_one_round_robin(rules):
    duels = [("A", "B"), ("A", "C"), ("A", "D"), ("B=C",), ("B", "D"), ("C", "D")]
    together = same_day(rules, *[("A", "B=C", "D")] * 3)
    assert values(together) == approx(values(same_day(rules, *duels)), abs=1e-3)


@pytest.mark.parametrize("rules", REDUCING)
def test_unplaced_sides_do_not_meet(rules):
    together = same_day(rules, *[("A", "?B", "?C")] * 2)
    assert values(together) == approx(values(same_day(rules, ("A", "B"), ("A", "C"))), abs=1e-3)


@pytest.mark.parametrize("rules", ["glicko", "glicko2", "whole-history", "chessmetrics"])
def test_partners_share_their_teams_games(rules):
    doubles, singles = same_day(rules, *[("A+B", "C+D")] * 2), same_day(rules, ("A", "C"))
    assert values(doubles)["A"] == values(doubles)["B"] == approx(values(singles)["A"], abs=1e-3)


@pytest.mark.parametrize("rules", REDUCING)
def test_a_strong_partner_leaves_less_credit(rules):
    history = [play("Ace", "Dud", date="2025-01-01")] * 5
    wins = [play("Ace+A", "W+X", date=DAY), play("Dud+B", "Y+Z", date=DAY)]
    after = values(rate(log_of(*history, *wins), rules))
    assert after["B"] > after["A"]


@pytest.mark.parametrize("rules", REDUCING)
def test_equal_scores_in_a_round_robin_share_a_rank(rules):
    upsets = {(0, 2): (2, 0), (3, 5): (5, 3)}
    finishes = [upsets.get(pair, pair) for pair in combinations(range(7), 2)]
    ranking = same_day(rules, *[(f"P{a}", f"P{b}") for a, b in finishes])
    assert [row.rank for row in ranking.standings] == [1, 1, 1, 4, 4, 4, 7]


@pytest.mark.parametrize("rules", REDUCING)
def test_a_field_of_a_thousand_keeps_its_order(rules):
    names = [f"P{number}" for number in range(1000)]
    ranking = same_day(rules, names)
    assert ranking.converged is not False
    assert list(values(ranking)) == names


@pytest.mark.parametrize("rules", REDUCING)
def test_the_first_seats_advantage_is_forecast_and_discounted(rules):
    log = Log.from_duels(["Ana"], ["Bo"], [0.5], [DAY])
    ranking = rate(log, rules, advantage=80)
    assert values(ranking)["Ana"] < values(ranking)["Bo"]
    assert ranking.rules.system.forecast(log, ranking.setting, pairs_of(log)).score[0] > 0.55


@pytest.mark.parametrize("rules", ["whole-history", "chessmetrics", "edo"])
def test_the_order_kept_for_large_logs_changes_nothing(rules, monkeypatch):
    usual = rate(random_log(1), rules, advantage=20).working.after
    monkeypatch.setattr(weighted_pairs, "_BLOCK", 2)
    assert rate(random_log(1), rules, advantage=20).working.after == approx(usual, abs=1e-3)


def limits(field):
    """A parameter's default, and the two ends of what it accepts."""
    ends = [field.default]
    for mark in field.metadata:
        if isinstance(mark, Ge | Le):
            ends.append(mark.ge if isinstance(mark, Ge) else mark.le)
        elif isinstance(mark, Gt):
            ends.append(np.nextafter(mark.gt, 1).item())
    return st.sampled_from(ends)


STARTS = st.tuples(
    st.sampled_from([None, -1e9, 2000, 1e9]), *[st.sampled_from([None, 5e-324, 1e9])] * 2
)


@pytest.mark.parametrize("rules", [*REDUCING, "fide"])
@settings(max_examples=25)
@given(data=st.data())
def test_every_accepted_parameter_gives_finite_figures(rules, data):
    system = load_rules(rules).system
    fields = {name: limits(field) for name, field in type(system).model_fields.items()}
    if "period" in fields:
        fields["period"] = st.sampled_from(["play", "day", "year"])
    if "iterations" in fields:
        fields["iterations"] = st.sampled_from([1, 30])
    parameters = data.draw(st.fixed_dictionaries(fields))
    log = random_log(8, 12, 5, teams=rules != "fide", sides=2 if rules == "fide" else 4)
    start = [
        StartRating(name, *data.draw(STARTS)) for name in log.players if system.abilities.start
    ]
    try:
        ranking = rate(log, rules, start=start, **parameters)
    except InputError as error:
        assert "Nobody is rated" in str(error)
        return
    assert all(np.isfinite(row.value) for row in ranking.standings)
    assert ranking.standings or rules in ("fide", "chessmetrics")
    assert all(row.deviation is None or 0 < row.deviation < np.inf for row in ranking.standings)
    assert all(np.isfinite(step.change) for step in ranking.explain())
    pairs = pairs_of(ranking.log, 9)
    assert np.isfinite(
        ranking.rules.system.forecast(ranking.log, ranking.setting, pairs).score
    ).all()
