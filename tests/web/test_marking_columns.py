"""What the organiser marks in the preview, and what they leave alone. All sheets are invented."""

import random
import re
from html import unescape

import pytest
from web.clubs import text_of
from web.phones import sqlite_only

from palmares.web.core.snapshot import snapshot

pytestmark = sqlite_only

NAMES = ["Ana", "Bo", "Cy", "Di"]
DAYS = [f"2025-01-{day:02}" for day in range(1, 13)]
TOTALS = (
    "Pos,Team,P,W,D,L,GF,GA,Pts\n1,Reds,10,7,2,1,22,9,23\n2,Blues,10,6,1,3,18,12,19\n"
    "3,Greens,10,4,3,3,14,13,15\n4,Golds,10,3,3,4,12,14,12\n5,Greys,10,2,2,6,9,17,8\n"
    "6,Pinks,10,2,1,7,8,18,7\n"
)


def figures(rng, count):
    return ",".join(map(str, rng.sample(range(20, 99), count)))


def golf():
    rng = random.Random(1)
    rows = [f"{day},Golf,{name},{figures(rng, 2)}" for day in DAYS for name in rng.sample(NAMES, 3)]
    return "\n".join(["Date,Game,Player,Gross,Putts", *rows])


def bots():
    rng = random.Random(2)
    rows = [f"{day},Go,Cup,Hall,{figures(rng, 3)}" for day in DAYS]
    return "\n".join(["Date,Game,Event,Location,bot_fast,bot_slow,bot_random", *rows])


def blocks():
    rng = random.Random(3)
    plays = (
        "\n".join(f"{name},{figures(rng, 1)},{'AB'[at % 2]}" for name in rng.sample(NAMES, 3))
        for at in range(8)
    )
    return "Player,Score,Extra\n" + "\n\n".join(plays)


class Form:
    """Sends what a browser would: the hidden fields, and every column's role."""

    def __init__(self, club, sheet, name="plays.csv"):
        self.club, self.address = club, club.upload(sheet, name).url
        self.take(club.organiser.get(self.address))

    def take(self, response):
        page, self.text = response.content.decode(), text_of(response)
        hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page)
        self.fields = {name: unescape(value) for name, value in hidden}
        lists = re.findall(r'<select id="column-\d+".*?</select>', page, re.S)
        self.roles = ["".join(re.findall(r'value="(\w+)" selected', each)) for each in lists]

    def send(self, marks=(), **more):
        roles = dict(enumerate(self.roles, 1)) | dict(marks)
        data = self.fields | {f"column-{at}": role for at, role in roles.items()} | more
        self.take(self.club.organiser.post(self.address, data, follow=True))


def test_a_date_and_a_title_that_number_the_plays_stay_the_date_and_the_title(club):
    form = Form(club, golf())
    form.send({1: "play", 2: "play"}, as_marked="on")
    form.send(as_marked="on", do="import")
    assert [(play.date, play.game) for play in snapshot().log] == [(day, "Golf") for day in DAYS]
    assert "New plays 0 Already here 12" in Form(club, golf()).text


@pytest.mark.parametrize("ignored", [False, True])
def test_marking_the_players_keeps_what_was_not_touched(club, ignored):
    form = Form(club, bots())
    form.send(dict.fromkeys((5, 6, 7), "score"))
    assert form.roles == ["date", "game", "event", "location", "score", "score", "score"]
    form.send({4: ""} if ignored else {})
    form.send(do="import")
    found = [(play.date, play.game, play.event, play.location or "") for play in snapshot().log]
    assert found == [(day, "Go", "Cup", "" if ignored else "Hall") for day in DAYS]


@pytest.mark.parametrize(("role", "field"), [("round", "round"), ("play_note", "note")])
def test_plays_between_empty_lines_have_only_the_columns_of_the_file(club, role, field):
    form = Form(club, blocks())
    assert form.roles == ["player", "score", ""]
    form.send({3: role})
    assert form.roles == ["player", "score", role]
    form.send(do="import")
    assert [getattr(play, field) for play in snapshot().log] == list("ABABABAB")


def test_a_doubt_stands_beside_what_confirms_it_and_no_other_mark_does(club):
    form, doubt = Form(club, TOTALS), r"seems to hold totals[^.]*\.[^.]*\. "
    assert re.search(doubt + "Read the columns as marked", form.text)
    form.send({2: "play_note"})
    assert "Nothing was imported" in form.text
    form.send(as_marked="on")
    assert re.search(doubt + r"It is read as you marked it\.[^.]*\. Import 6 plays", form.text)
