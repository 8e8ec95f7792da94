"""Several files, options, frames, side tables, previews and limits."""

import datetime
import gzip
import io
import zipfile

import pandas as pd
import polars as pl
import pytest
from commands import palmares
from hypothesis import given
from hypothesis import strategies as st
from uploads import log_of, outline, plays_in, refusal, upload, workbook

from palmares import InputError, Log, StartRating, Title, rate, read, read_games, read_start
from palmares.formats.lookalikes import lookalikes
from palmares.formats.preview import preview
from palmares.plays.origins import is_global

PGN = '[Date "2025.01.02"]\n[White "ana"]\n[Black "Cy"]\n[Result "0-1"]\n\n1. e4 0-1\n'


def test_files_of_any_mix_are_one_log_in_date_order():
    own = upload("Quand,Top,Flop\n2025-01-03,Ana,Bo\n")
    usual = upload("date,1st,2nd\n2025-01-01,Bo,Cy\n")
    log = read(own, upload(PGN), usual, columns={"date": "Quand", "winner": "Top", "loser": "Flop"})
    assert outline(log) == ["Bo > Cy", "Cy > Ana", "Ana > Bo"]


def test_every_wrong_row_of_every_file_is_listed_or_set_aside():
    files = [upload("winner,loser\nAna,Bo\nAna,ana\n", name) for name in ("a.csv", "b.csv")]
    with pytest.raises(InputError) as caught:
        read(files)
    assert [problem.where for problem in caught.value.problems] == ["a.csv, row 3", "b.csv, row 3"]
    log = read(files, skip_invalid=True)
    assert (len(log), [wrong.where for wrong in log.rejected]) == (
        2,
        ["a.csv, row 3", "b.csv, row 3"],
    )


def test_rows_of_json_count_from_one():
    assert "row 1: Ana appears twice" in refusal('[{"winner": "Ana", "loser": "Ana"}]')


def test_an_alias_holds_for_starting_ratings_too():
    log = log_of("winner,loser\nAnna,Bo\n", aliases={"Anna": "Ana"})
    ranking = rate(log, "elo", start=[StartRating("anna", 1900)])
    assert [row.player for row in ranking.standings] == ["Ana", "Bo"]
    assert ranking.standings[0].value == pytest.approx(1900 + 16 / 11)


def test_aliases():
    text = "winner,loser\nanna,Bo\nAnnie,Cy\n"
    assert plays_in(text, aliases={"Anna": "Ana", "Annie": "Anna"}) == ["Ana > Bo", "Ana > Cy"]
    assert plays_in(text, aliases={"anna": "ANNA"})[0] == "ANNA > Bo"
    assert "circle" in refusal(text, aliases={"Ana": "Bo", "Bo": "Ana"})


def test_guests():
    log = log_of(
        "1st,2nd,3rd,4th,5th\nVOID,void,Dummy 2,[bot],b\n", guests=["VOID", "dummy*", "[bot]"]
    )
    assert [entry.guest for entry in log.play(0).entries] == [True, True, True, True, False]


def test_only_export_ids_are_global():
    assert [is_global(label) for label in ("bgstats:a1", "bgg:7", "7", "")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    "pair",
    [
        *(
            ("Ana", "Anna"),
            ("Rene", "René"),
            ("Mueller", "Müller"),
            ("Ana", "Ana_bis"),
            ("Bo", "Bo."),
        ),
        *(
            ("Ana Roe", "Roe, Ana"),
            ("Roe, Ana", "Roe,A"),
            ("Micheal", "Michel"),
            ("Bastien", "Batsien"),
        ),
    ],
)
def test_lookalikes(pair):
    assert lookalikes([*pair, "Zoé"]) == [pair]


def test_names_that_only_follow_a_scheme_are_not_lookalikes():
    names = [
        "Nils G.",
        "Nils H.",
        "Bo",
        "Jo",
        "Hugo",
        "Ugo H.",
        "Player 1",
        "Player 2",
        "1-12",
        "11-2",
    ]
    assert lookalikes(names) == []
    assert lookalikes(f"p{number:04}" for number in range(5000)) == []


def test_lookalikes_are_noticed_unless_they_met():
    assert '"Ana" ~ "Anna"' in log_of("winner,loser\nAna,Bo\nAnna,Bo\n").notices[-1]
    assert len(log_of("winner,loser\nAna,Anna\n").notices) == 1


def test_a_layout_is_saved_and_passed_again(tmp_path):
    (log := tmp_path / "plays.csv").write_text("01/02/2025,Anna,VOID\n02/02/2025,Ana,Bo\n")
    options = [
        *("--no-header", "--column", "date=1", "--column", "winner=2", "--column", "loser=3"),
        *("--dates", "day-first", "--alias", "Anna=Ana", "--guests", "VOID"),
    ]
    layout = tmp_path / "layout.toml"
    first = palmares("rank", log, *options, "--save-layout", layout, "--format", "json").json()
    assert [(row["player"], row["plays"]) for row in first["standings"]] == [("Ana", 2), ("Bo", 1)]
    assert palmares("rank", log, "--layout", layout, "--format", "json").json() == first
    assert read(log, layout=layout, dates="month-first").date(0) == "2025-01-02"


@pytest.mark.parametrize("text", ['date = "day-first"', "header = 3", "columns = 1", "[columns"])
def test_a_wrong_layout(text):
    assert "mine.toml is not a valid layout" in refusal("", layout=upload(text, "mine.toml"))


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
def test_frames(make):
    days = [datetime.datetime(2025, 1, 9, 20), datetime.datetime(2025, 1, 2), None]
    frame = make(
        {"date": days, "p1": ["NA", "007", "Bo"], "p2": [1.0, 2.0, 1.0], "result": [1.0, 0.5, None]}
    )
    log = Log.from_frame(frame)
    assert outline(log) == ["007 = 2", "no result: (1, Bo)", "NA > 1"]
    assert [play.date for play in log] == ["2025-01-02", "", "2025-01-09 20:00:00"]
    with pytest.raises(InputError, match="table, row 2"):
        Log.from_frame(
            make({"a": ["Ana", "Bo"], "b": ["Bo", "Bo"]}), columns={"winner": 1, "loser": 2}
        )


def test_side_tables():
    header = "Grades\nJeu;Chance (0-5);Durée;Difficulté;lowest_wins;plays\n"
    text = header + "'-Go;5;3,0;;Oui;9\nAzul;;;;;2\n"
    assert read_games(upload(text)) == [Title("-Go", 5, 3, None, True), Title("Azul")]
    book = workbook(
        Notes=[["Hello"]], Ratings=[["Player", "Rating", "born"], ["007", 1650.5, "2012-03-01"]]
    )
    assert read_start(upload(book)) == [StartRating("007", 1650.5, born=2012)]


@pytest.mark.parametrize(
    ("reader", "text", "words"),
    [
        (read_games, "game,luck\nGo,7\n", "row 2: .*luck grade of 7"),
        (read_games, "game,luck\nGo,2.5\n", "row 2: .*not a whole number"),
        (read_games, "game,luck\nGo,2\ngo,3\n", "row 3: .*listed twice"),
        (read_games, "game,lowest_wins\nGo,maybe\n", "row 2: .*neither yes nor no"),
        (read_start, "player,rating\nAna,NaN\n", "row 2: .*not a number"),
        (read_start, "player,rating,deviation\nAna,1500,0\n", "row 2: .*deviation"),
        (read_start, "player,points\nAna,1500\n", "needs a header like player,rating"),
    ],
)
def test_wrong_side_tables(reader, text, words):
    with pytest.raises(InputError, match=words):
        reader(upload(text))


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
def test_the_table_of_titles_reads_back(kind, tmp_path):
    (log := tmp_path / "plays.csv").write_text("game,winner,loser\n=Go,Ana,Bo\n1830,Bo,Ana\n")
    assert palmares("games", log, "-o", tmp_path / f"games.{kind}").code == 0
    titles = read_games(tmp_path / f"games.{kind}")
    assert sorted((title.name, title.grades) for title in titles) == [("1830", None), ("=Go", None)]


def test_preview():
    file = upload(
        workbook(Notes=[["Hello"]], Plays=[["Date", "Top", "Flop"], ["2025-01-09", "Ana", "Bo"]])
    )
    seen = preview(file)
    assert (seen.headers, seen.rows) == (["Date", "Top", "Flop"], [["2025-01-09", "Ana", "Bo"]])
    assert (seen.sheets, seen.sheet, seen.roles, seen.shape) == (
        ["Notes", "Plays"],
        "Plays",
        {"date": [1], "winner": [2], "loser": [3]},
        None,
    )
    assert preview(file, columns={"winner": 2, "loser": 3}).shape == "winner and loser"
    assert preview(upload(PGN)) is None


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


BOOK = workbook(Plays=[["winner", "loser"], ["Ana", "Bo"]])
UNREADABLE = {
    "empty": (b" \n", "is empty"),
    "a picture": (b"\x89PNG\r\n\x1a\n\0\0", "not a kind of file"),
    "a web page": (b"<!DOCTYPE html><html></html>", "not a kind of file"),
    "a letter": (zipped("word/document.xml", ""), "not a kind of file"),
    "other JSON": (b'{"name": "x"}', "not a kind of file"),
    "cut gzip": (gzip.compress(b"winner,loser\nAna,Bo\n")[:-5], "cut short"),
    "cut workbook": (BOOK[:-100], "cut short"),
    "cut JSON": (b'{"plays": [{"uuid": "a', "cut short"),
    "cut XML": (b'<plays><play id="1"/><play ', "cut short"),
    "deep JSON": (b"[" * 100_000, "64 levels"),
    "deep XML": (b"<plays>" + b"<a>" * 100_000, "64 levels"),
    "large gzip": (gzip.compress(b"a,b\n" * 600_000), "more than 2 MB"),
    "large workbook": (zipped("xl/worksheets/sheet1.xml", b" " * 3_000_000), "more than 2 MB"),
    "a far cell": (workbook(lambda sheet: sheet.write("XFD1048576", 1), Plays=[[1]]), "stray cell"),
    "a long row": (b"a," * 5000, "4096 columns"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_unreadable_files(case):
    content, words = UNREADABLE[case]
    message = refusal(content, max_bytes=2 << 20)
    assert message.startswith("plays.csv")
    assert words in message


def test_missing_files(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "plays.csv")
    with pytest.raises(InputError, match="cannot be read"):
        read(tmp_path)


def test_a_thousand_sides():
    numbers = range(1, 1001)
    text = ",".join(f"Place {n}" for n in numbers) + "\n" + ",".join(f"Runner {n}" for n in numbers)
    assert log_of(text).place.tolist() == list(numbers)


HEADERS = (
    "play,date,game,player,place,score,p1,p2,result,winner,loser,1st,2nd,score1,score2,Ana,Bo,"
)
CELLS = "Ana,Bo,Ana & Cy,1,2,0,1-0,2025-01-09,1/2,W,-,,,"


@given(
    st.lists(st.sampled_from(HEADERS.split(",")), min_size=1, max_size=8),
    st.lists(st.lists(st.sampled_from(CELLS.split(",")), max_size=8), max_size=5),
)
def test_any_sheet_is_read_or_refused_and_no_row_is_counted_twice(headers, rows):
    try:
        log = log_of("".join(",".join(row) + "\n" for row in [headers, *rows]), skip_invalid=True)
    except InputError:
        return
    assert 0 < len(log) + len(log.rejected) <= len(rows)
