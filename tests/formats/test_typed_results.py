"""A typed result is understood as people mean it, or refused."""

import pytest

from palmares.errors import InputError
from palmares.formats.typed_results import Sets, read_sets, read_typed_score, score_text


@pytest.mark.parametrize(
    ("text", "score"),
    [
        *[("12", 12), (" −3 ", -3), ("6,5", 6.5), ("6.5", 6.5), (",5", 0.5), ("１２", 12)],
        *[("1/2", 0.5), ("½", 0.5), ("3½", 3.5), ("3 1/2", 3.5), ("12+5", 17), ("1 234", 1234)],
        *[("0,125", 0.125), ("1.2340", 1.234), ("", None), ("–", None)],
    ],
)
def test_a_score_is_understood(text, score):
    assert read_typed_score(text) == score


@pytest.mark.parametrize(
    "text", ["11-7", "11:7", "1/3", "31/2", "1 2", "7-", "(7)", "1,234", "nan", "1e999", "3+1-2"]
)
def test_a_doubtful_score_is_refused(text):
    with pytest.raises(InputError, match=r"not one score|two ways"):
        read_typed_score(text)


@pytest.mark.parametrize("score", [0, -3, 1.234, -12.345, 0.1 + 0.2, 1e-7, 1e22])
def test_a_stored_score_is_read_back_exactly(score):
    assert read_typed_score(score_text(score)) == score


@pytest.mark.parametrize(
    ("text", "sets"),
    [
        ("11-7 9-11 11-5", Sets((2, 1), ((11, 9, 11), (7, 11, 5)))),
        ("11:7, 9 – 11;5/11", Sets((1, 2), ((11, 9, 5), (7, 11, 11)))),
        ("7-6(5),5-7", Sets((1, 1), ((7, 5), (6, 7)))),
        ("6-4", Sets((1, 0), ((6,), (4,)))),
        ("3-1", Sets((3, 1))),
    ],
)
def test_sets_are_read_as_they_are_said(text, sets):
    assert read_sets(text) == read_sets(sets.text) == sets


@pytest.mark.parametrize("text", ["", "11", "11 9 11", "11-7 9", "11-79-11", "1-0 " * 100])
def test_other_text_is_no_sets(text):
    with pytest.raises(InputError, match="cannot be read as sets"):
        read_sets(text)
