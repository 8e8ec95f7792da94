"""What TrueSkill, OpenSkill and Through Time have in common."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented import log_of, play, random_log
from skills import assert_close, one_play, ratings

from palmares import Entry, InputError, Log, Play, StartRating, load_rules, rate
from palmares.systems.pairs import pairs_of

THROUGH_TIME = "trueskill-through-time"
PER_PLAY = [("trueskill", {}), ("openskill", {}), ("openskill", {"model": "bradley-terry"})]
EVERY = [*PER_PLAY, (THROUGH_TIME, {}), (THROUGH_TIME, {"player_margins": True})]
every_system = pytest.mark.parametrize(("rules", "options"), EVERY)


@every_system
def test_the_scale_and_the_origin_are_only_units(rules, options):
    log, usual = random_log(4), load_rules(rules).values()
    scaled = {key: 48 * usual[key] for key in ("sigma", "beta", "tau", "gamma") if key in usual}
    found = ratings(rate(log, rules, mu=48 * usual["mu"] + 10_000, **scaled, **options))
    # A side's strength is a sum, so the origin cancels only because the teams are equal in size.
    wanted = {
        name: (48 * mean + 10_000, 48 * deviation)
        for name, (mean, deviation) in ratings(rate(log, rules, **options)).items()
    }
    assert_close(found, wanted, 1e-5)


@pytest.mark.parametrize(("rules", "options"), PER_PLAY)
@given(st.lists(st.tuples(st.integers(0, 60), st.integers(1, 9), st.integers(0, 4)), min_size=1))
def test_a_play_conserves_the_pull_and_narrows_every_curve(rules, options, others):
    players = [(25, 8, 1), *others]
    before = np.array(players)[:, :2]
    places = [place or None for _, _, place in players]
    after = one_play(rules, before[:, None].tolist(), places, tau=0, **options)
    assert ((after[:, 0] - before[:, 0]) / before[:, 1] ** 2).sum() == pytest.approx(0, abs=1e-3)
    assert (after[:, 1] <= before[:, 1]).all()


@every_system
def test_the_first_seat_plays_as_if_that_much_stronger(rules, options):
    log = Log.from_plays([Play([Entry("Ana", 2, seat=1), Entry("Bo", 1, seat=2)])])
    seated = rate(log, rules, mu=0, advantage=3, **options)
    stronger = rate(log, rules, mu=0, start=[StartRating("Ana", 3)], **options)
    assert ratings(seated)["Bo"] == pytest.approx(ratings(stronger)["Bo"])
    one, other = (
        ranking.rules.system.forecast(ranking.log, ranking.setting, pairs_of(log)).score
        for ranking in (seated, stronger)
    )
    assert one == pytest.approx(other)
    assert one > 0.5


def limits(field):
    bounds = [getattr(mark, key, None) for mark in field.metadata for key in ("ge", "le")]
    return st.sampled_from([field.default, *(bound for bound in bounds if bound is not None)])


@every_system
@given(st.data())
def test_every_accepted_value_gives_finite_figures(rules, options, data):
    fields = type(load_rules(rules).system).model_fields
    values = {key: data.draw(limits(field), label=key) for key, field in fields.items()}
    if values.get("draw_probability") == 0:
        values["draw_probability"] = 1e-300
    if "sweeps" in values:
        values["sweeps"] = 30
    extreme = st.tuples(st.sampled_from([-1e9, 0, 1e9]), st.sampled_from([5e-324, 1, 1e9]))
    start = [StartRating(name, *data.draw(extreme)) for name in ("P0", "P1", "P2")]
    ranking = rate(random_log(3, 12, 6), rules, start=start, **values | options)
    forecast = ranking.rules.system.forecast(
        ranking.log, ranking.setting, pairs_of(ranking.log, 10)
    )
    assert np.isfinite([ranking.replay.value, ranking.replay.deviation]).all()
    assert np.isfinite([*ranking.working.terms.values(), ranking.working.after]).all()
    assert (ranking.replay.deviation > 0).all()
    assert ((forecast.score >= 0) & (forecast.score <= 1)).all()


@pytest.mark.parametrize("rules", ["trueskill", "openskill", THROUGH_TIME])
def test_illegal_input_is_refused(rules):
    for wrong in ({"sigma": 0}, {"mu": float("nan")}, {"beta": float("inf")}):
        with pytest.raises(InputError, match=f"{next(iter(wrong))} cannot be"):
            load_rules(rules, **wrong)
    with pytest.raises(InputError, match="cannot start with deviation 0"):
        one_play(rules, [[(25, 0)], [(25, 1)]], [1, 2])
    with pytest.raises(InputError, match="appears twice"):
        rate(log_of(play("Ana", "Ana")), rules)


@pytest.mark.parametrize(("rules", "options"), PER_PLAY)
def test_a_hundred_thousand_straight_wins_stay_finite(rules, options):
    log = Log.from_duels(["Ana"] * 100_000, ["Bo"] * 100_000, [1] * 100_000)
    (ana, deviation), (bo, _) = ratings(rate(log, rules, **options)).values()
    assert ana > 25
    assert ana + bo == pytest.approx(50)
    assert 0 < deviation < 30


@every_system
def test_the_terms_of_an_explanation_multiply_to_its_change(rules, options):
    factors = ("weight", "gap") if rules == THROUGH_TIME else ("surprise", "step")
    for step in rate(random_log(5), rules, **options).explain():
        product = step.terms[factors[0]] * step.terms[factors[1]]
        assert product == pytest.approx(step.change, abs=1e-4)


@pytest.mark.parametrize("rules", ["trueskill", "openskill", THROUGH_TIME])
def test_newcomers_are_provisional(rules):
    log = log_of(*[play("Ana", "Bo")] * 10, play("Cy", "Ana"))
    assert [row.player for row in rate(log, rules).standings if row.provisional] == ["Cy"]


@pytest.mark.parametrize("rules", ["trueskill", "openskill", THROUGH_TIME])
def test_the_widest_play_may_be_one_tie(rules):
    names = [f"P{number}" for number in range(20_000)]
    ranking = rate(Log.from_columns([1] * len(names), names, [1] * len(names)), rules, mu=25)
    np.testing.assert_allclose(ranking.replay.value, 25)
