"""A saved layout is checked when it is opened."""

import pytest
from uploads import plays_in, upload

from palmares import InputError
from palmares.formats.layout import layout_from

# Every option, as 0.1.0 saves it.
SAVED = """header = false
sheet = ["2025"]
dates = "day-first"
places_from_zero = true
guests = ["VOID"]

[columns]
date = ["1"]
winner = ["2"]
loser = ["3"]
note = []

[aliases]
Anna = "Ana"
"""


def test_a_layout_saved_by_the_first_release_opens_and_is_saved_alike():
    file = upload(SAVED, "mine.toml")
    assert layout_from(file).to_toml() == SAVED
    assert plays_in("01/02/2025,Anna,Bo\n", layout=file) == ["Ana > Bo"]


def test_a_single_item_needs_no_list_and_given_options_go_on_top():
    saved = upload('sheet = 2025\nguests = "A"\n[columns]\n" Winner" = 2\nloser = 3\n', "mine.toml")
    layout = layout_from(saved, guests="B", columns={"loser": "Lost"}, header=True)
    assert (layout.sheet, layout.guests) == (("2025",), ("A", "B"))
    assert layout.columns == {"winner": (2,), "loser": ("Lost",)}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('header = "no"', "header has a wrong value. Write it like: true, false."),
        ('dates = "iso"', "day-first, month-first"),
        ("guests = [[1]]", "guests has a wrong value"),
        ("columns = 3", "columns has a wrong value"),
        ("columns = {winner = 1.5}", "columns has a wrong value"),
        ("columns = {looser = 1}", 'is not a role.*Did you mean "loser"'),
        ('aliases = {Anna = " "}', 'Old = "New"'),
        ("heder = true", 'Did you mean "header"'),
    ],
)
def test_a_wrong_layout_is_explained(text, words):
    with pytest.raises(InputError, match=f"mine.toml is not a valid layout.*{words}"):
        layout_from(upload(text, "mine.toml"))
