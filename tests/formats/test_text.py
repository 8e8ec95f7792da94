"""Encodings, and the options that hold for every kind of file."""

import io
import re

import pytest
from uploads import log_of, outline, plays_in, refusal, upload, workbook

from palmares import InputError, predict, rate, read
from palmares.cli.main import main
from palmares.cli.output import Output
from palmares.cli.wording import for_the_command
from palmares.formats.layout import layout_from
from palmares.formats.text import reading_for
from palmares.tables.table import Table

POLISH = "winner,loser\nŁukasz,Paweł\nMichał,Łukasz\nŻaneta,Paweł\n"
CASES = "winner,loser\nana,Ana\nana,Bo\n"


@pytest.mark.parametrize(
    ("reader", "encoding", "names"),
    [
        ("pl-PL,pl;q=0.9", "cp1250", "Łukasz,Paweł"),
        ("en_TR.UTF-8", "cp1254", "Barış Doğan,Ayşe Yılmaz"),
        ("tr", "cp1254", "Anıl,Ömer"),
        ("ja", "cp932", "田中さくら,鈴木ひろし"),
        ("en", "cp1251", "Анна,Борис"),
        ("ru", "cp1252", "Hélène,Zoé"),
    ],
)
def test_the_guess_follows_the_reader_and_is_shown(reader, encoding, names):
    with reading_for(reader):
        log = log_of(("winner,loser\n" + f"{names}\n" * 3).encode(encoding))
    assert set(log.players) == set(names.split(","))
    notice = for_the_command(log.notices[1])
    assert f"guessed to be {encoding}" in notice
    assert re.sub("[ ,]", ", ", names) in notice
    assert "--encoding" in notice


def test_a_stated_encoding_holds_for_side_tables_but_spares_unicode(tmp_path):
    (start := tmp_path / "start.csv").write_bytes("player,rating\nŁukasz,2000\n".encode("cp1250"))
    log = read(upload(POLISH.encode("cp1250")), upload(POLISH), encoding="cp1250")
    assert sorted(log.players) == ["Michał", "Paweł", "Łukasz", "Żaneta"]
    assert not any("guessed" in notice for notice in log.notices)
    assert rate(log, start=start).standings[0].player == "Łukasz"


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("polish", "not an encoding"), ("hex", "not an encoding"), ("utf-8", "not text in")],
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    assert cause in refusal(POLISH.encode("cp1250"), encoding=encoding)


def test_an_accent_in_the_last_row_of_a_large_file_is_read():
    rows = "winner,loser\n" + f"{'Ana' * 30},Bo\n" * 50_000 + "José,Bo\n"
    log = log_of(rows.encode("cp1252"))
    assert "José" in log.players
    assert "which gives: José." in log.notices[1]


@pytest.mark.parametrize("name", ["Léa", "Zoë", "Seán", "María"])
def test_western_is_taken_where_cyrillic_is_no_likelier(name):
    rows = f"date;winner;loser\r\n2025-01-01;{name};Bo\r\n2025-01-02;Bo;{name}\r\n"
    assert set(log_of(rows.encode("cp1252")).players) == {name, "Bo"}


def test_the_guess_for_a_side_table_is_shown_once(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plays.csv").write_text("winner,loser\nHélène,Bo\n", encoding="utf-8")
    (tmp_path / "start.csv").write_bytes("player,rating\nHélène,2000\n".encode("cp1252"))
    with pytest.warns(UserWarning, match="guessed to be cp1252.*Hélène"):
        rate("plays.csv", start="start.csv")
    with pytest.raises(SystemExit):
        main(
            ["compare", "plays.csv", "--rules", "elo", "--rules", "glicko", "--start", "start.csv"]
        )
    assert capsys.readouterr().err.count("Hélène. If that is wrong, give the right one") == 1


def test_a_title_goes_to_the_plays_that_have_none():
    log = log_of("game,winner,loser\nGo,Ana,Bo\n,Ana,Bo\n", title="Darts")
    assert [play.game for play in log] == ["Go", "Darts"]


def test_options_that_a_file_cannot_use_are_pointed_out():
    game = '[White "Ana"]\n[Black "Bo"]\n[Result "1-0"]\n'
    log = log_of(game, columns={"winner": 1}, header=False, title="Go")
    notices = " ".join(map(for_the_command, log.notices))
    assert "no use for --no-header, --column," in notices
    assert "no use for --title" in notices
    assert "no use for sheet" in log_of(POLISH, sheet="2025").notices[1]


def test_exact_names_hold_from_the_file_to_the_table(tmp_path):
    (start := tmp_path / "start.csv").write_text("player,rating\nana,1600\nAna,1400\n")
    log = read(upload(CASES), upload(CASES), exact_names=True, aliases={"ANA": "Bo"})
    assert outline(log) == ["ana > Ana", "ana > Bo"] * 2
    ranking = rate(log, start=start)
    assert [ranking.explain(name)[0].before for name in ("ana", "Ana")] == [1600, 1400]
    assert predict(log, [["ana"], ["Ana"]]).sides[0].win > 0.5


def test_exact_names_in_teams_and_winners():
    assert plays_in("w1,w2,l1,l2\nana,Ana,Bo,Cy\n", exact_names=True) == ["Ana+ana > Bo+Cy"]
    assert plays_in("player1,player2,winner\nana,Ana,Ana\n", exact_names=True) == ["Ana > ana"]


def test_the_options_are_saved_in_a_layout():
    layout = layout_from(encoding="cp1250", title="Go", exact_names=True)
    assert layout_from(upload(layout.to_toml())) == layout


def test_a_formula_that_was_never_calculated_is_not_a_blank():
    rows = [["play", "player", "score"], [1, "Ana", 3], [1, "Bo"]]
    book = workbook(lambda sheet: sheet.write_formula("C3", "=4+5", None, ""), Plays=rows)
    assert 'row 3: the score "#UNCALCULATED!"' in refusal(book)


def test_a_saved_csv_has_a_byte_order_mark_and_json_has_none(tmp_path):
    for name in ("table.csv", "table.json"):
        Output(output=tmp_path / name).emit(Table(("player",), [["Zoé"]]), dict)
    assert (tmp_path / "table.csv").read_bytes().startswith(b"\xef\xbb\xbfplayer")
    assert (tmp_path / "table.json").read_bytes() == b"{}\n"


def test_a_sheet_that_runs_newest_first_is_pointed_out_where_a_day_has_several_plays():
    def says(*days):
        rows = "".join(f"2025-01-0{day},Ana,Bo\n" for day in days)
        return any("newest first" in each for each in log_of("date,winner,loser\n" + rows).notices)

    assert says(3, 3, 2, 1)
    assert not says(3, 2, 1)
    assert not says(1, 2, 3, 3)
    assert not says(3, 3, 1, 2)


def test_an_open_file_is_not_taken_for_a_list_of_paths():
    with pytest.raises(InputError, match="DataFrame"):
        rate(io.StringIO(POLISH))
