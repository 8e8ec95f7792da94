"""Lists of names: splitting them at commas, and numbering repeats."""

import pytest

from palmares import InputError, Log
from palmares.numbering import first_free
from palmares.plays.names import made_distinct, split_names

KNOWN = {"Roe, Ana", "Roe, Ana, Jr", "Doe,Bo"}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (" Ana , Bo,,", ["Ana", "Bo"]),
        ("Roe,Ana,Cy", ["Roe, Ana", "Cy"]),
        ("Cy, Roe, Ana, Jr", ["Cy", "Roe, Ana, Jr"]),
        ("Doe,Bo,Roe", ["Doe,Bo", "Roe"]),
    ],
)
def test_a_comma_inside_a_known_name_splits_nothing(text, names):
    assert split_names(text, KNOWN.__contains__) == names


def test_a_repeat_gets_the_first_free_number():
    names = ["Ana", "ana", "Ana (2)", "Ana"]
    assert made_distinct(names) == ["Ana", "ana (3)", "Ana (2)", "Ana (4)"]
    assert first_free("go", {"go", "go-2"}.__contains__, "{name}-{number}") == "go-3"


@pytest.mark.parametrize(
    ("name", "why"), [(76561198000000001.0, "lost digits"), (("Ana", "Cy"), "of type")]
)
def test_what_cannot_be_one_players_name_is_refused(name, why):
    with pytest.raises(InputError, match=why):
        Log.from_duels([name], ["Bo"], [1])
