"""What pandas and NumPy hand over by accident."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from palmares import Entry, InputError, Log, Play, rate

FRAME = pd.DataFrame({"date": ["2025-01-01"] * 2, "winner": ["Ana", "Bo"], "loser": ["Bo", "Ana"]})


@pytest.mark.parametrize("blank", [pd.NA, pd.NaT, np.nan, np.datetime64("NaT")])
def test_every_kind_of_blank_is_a_blank(blank):
    log = Log.from_duels(["Ana"] * 2, ["Bo"] * 2, [1, 1], ["2025-01-09", blank], game=["Go", blank])
    assert [(play.date, play.game) for play in log] == [("2025-01-09", "Go"), ("", "")]
    with pytest.raises(InputError, match="name is missing"):
        Log.from_duels(["Ana", blank], ["Bo", "Cy"], [1, 1])


@pytest.mark.parametrize(
    "call",
    [
        lambda: Log.from_plays([Play(["Ana", "Bo"])]),
        lambda: Log.from_plays([Play([Entry("Ana", 1), Entry("Bo", 2)], date=[1])]),
        lambda: Log.from_duels(["Ana"] * 2, ["Bo"] * 2, np.ones((2, 1))),
        lambda: rate(FRAME, as_of=FRAME["date"]),
        lambda: rate(FRAME, sides=FRAME["date"]),
        lambda: rate(FRAME, game=np.array(3)),
        lambda: rate(FRAME, start={"Ana": Decimal("NaN")}),
    ],
)
def test_a_wrong_shape_is_an_input_error(call):
    with pytest.raises(InputError):
        call()


@pytest.mark.parametrize(
    "ids",
    [
        np.array([7.0, 8.0]),
        np.array([b"7", b"8"]),
        pd.Categorical([7, 8]),
        pd.array([7, 8], "Int64"),
        pd.Series([7, 8], dtype="float32"),
    ],
)
def test_ids_of_any_type_are_the_same_players(ids):
    log = Log.from_duels(ids, ["8", "7"], pd.Categorical([1, 0.5]))
    assert log.players == ("7", "8")


@pytest.mark.parametrize("result", [[1, np.nan], np.ma.array([1, 0], mask=[0, 1])])
def test_a_duel_without_a_result_is_refused(result):
    with pytest.raises(InputError, match="duel 2: the result"):
        Log.from_duels(["Ana"] * 2, ["Bo"] * 2, result)


def test_a_blank_in_a_series_is_no_starting_rating():
    start = pd.Series({"Ana": 1800, "Bo": np.nan})
    assert rate(FRAME, start=start).standings == rate(FRAME, start={"Ana": 1800}).standings


def test_a_log_can_be_sliced():
    log = Log.from_duels(list("ABC"), list("BCA"), [1, 1, 0])
    assert (list(log[1:]), log[-1], list(log[::-1])) == (list(log)[1:], log.play(2), list(log))
