"""What the library says in Russian holds no English. The club is invented, and all in Cyrillic."""

import re
from html import unescape

import pytest

from palmares import InputError, StartRating, Title, backtest, rate, read
from palmares.analysis.backtest.tables import calibration_table, results_table
from palmares.formats.sources import Upload
from palmares.language import ngettext, number, percent, speaking
from palmares.report.page import report
from palmares.rules.loading import preset_names

PLAYERS = ["Анна", "Борис", "Вера", "Глеб", "Дина"]
TITLES = [
    Title("Го", luck=5, duration=3, difficulty=5),
    Title("Кости", luck=1, duration=1, difficulty=1),
]
HEADER = "партия,дата,игра,игрок,место,ход"
COLUMNS = "play", "date", "game", "player", "place", "seat"
ROLES = {role: [at] for at, role in enumerate(COLUMNS, 1)}


def sheet(*rows):
    return read(Upload("клуб", "\n".join([HEADER, *rows, ""]).encode()), columns=ROLES)


def club(*finishes):
    """Sixty plays over ten months, which take these finishing orders in turn."""
    rows = [
        f"{play},2025-{1 + play // 6:02}-{1 + play % 6:02},{TITLES[play // 30].name},"
        f"{PLAYERS[(play + seat * (1 + play // 5 % 4)) % 5]},{place},{seat + 1}"
        for play in range(60)
        for seat, place in enumerate(finishes[play % len(finishes)])
    ]
    return sheet(*rows).with_titles(TITLES)


DUELS = (1, 2), (2, 1), (1, 1)
TABLES = (1, 2, 3), (2, 1), (1, "", ""), (3, 1, 1, 4)


def english(*texts):
    """Latin words, but for names that are the same in every language."""
    words = re.findall(r"[A-Za-z][A-Za-z0-9-]*", " ".join(texts))
    return set(words) - {"K", "Palmares", *preset_names()}


@pytest.fixture(autouse=True)
def in_russian():
    with speaking("ru"):
        yield


@pytest.mark.parametrize("rules", preset_names())
def test_every_preset_explains_itself(rules):
    if rules == "fide":
        start = [StartRating("Анна", 1900), StartRating("Борис", 1410), StartRating("Вера", 1700)]
        ranking = rate(club(*DUELS), rules, start=start)
    else:
        ranking = rate(club(*(DUELS if rules == "ladder" else TABLES)), rules)
    workings = [explanation.working for explanation in ranking.explain()]
    assert len(workings) >= 120
    assert english(*workings, *ranking.notices) == set()


@pytest.mark.parametrize("rules", ["club-points", "glicko2"])
def test_the_report(rules):
    page = report(club(*TABLES), rules, compare=["elo"], audit=True)
    page = re.sub(r"(?s)<style>.*?</style>", "", page)
    spoken = re.findall(r' (?:aria-label|title)="([^"]*)"', page)
    text = unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *spoken]))
    assert "Что поощряет таблица" in text
    assert english(text) == set()


def test_a_backtest():
    found = backtest(club(*TABLES), ["elo", "glicko2"])
    tables = results_table(found), calibration_table(found.results)
    rows = [row for table in tables for row in ([table.title], table.columns, *table.rows)]
    cells = [cell for row in rows for cell in row if isinstance(cell, str)]
    assert english(found.recommendation, *cells) == set()


def test_wrong_cells_are_named_in_the_readers_words():
    with pytest.raises(InputError) as refusal:
        sheet("1,2025-01-01,Го,Анна,0,1", "1,2025-01-02,Кости,Борис,2,я")
    assert len(refusal.value.problems) == 4
    assert english(*map(str, refusal.value.problems)) == set()


@pytest.mark.parametrize(
    ("count", "words"), [(1, "партия"), (3, "партии"), (11, "партий"), (21, "партия")]
)
def test_a_count_takes_its_plural_form(count, words):
    assert ngettext("{n} play", "{n} plays", count) == f"{count} {words}"


@pytest.mark.parametrize(
    ("language", "figure", "share"),
    [("en", "-1234.5", "57%"), ("fr", "-1234,5", "57\xa0%"), ("ja", "-1234.5", "57%")],
)
def test_figures_follow_the_language(language, figure, share):
    with speaking(language):
        assert (number(-1234.5, trim=True), percent(0.567)) == (figure, share)
