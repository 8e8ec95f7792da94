"""An organiser's slips between two imports: a wrong option, a wrong date. All is invented."""

import io
import json

import openpyxl
import pytest
from formats.test_each_play_once import ROUND, phone, sheet
from uploads import outline
from web.phones import sqlite_only

from palmares.cli.duplicates import Answers, Duplicates
from palmares.cli.importing import import_files
from palmares.cli.log_options import Dates, LogOptions
from palmares.errors import InputError
from palmares.web.core.snapshot import snapshot
from palmares.web.models import Change, Entry

HEADER = "date,player1,player2,score1,score2"
NIGHT = [f"2025-09-14,{pair},11,{at}" for at, pair in enumerate(ROUND[:4])]
LATER = [f"2025-09-21,{pair},11,{at + 5}" for at, pair in enumerate(ROUND[3:])]


@pytest.fixture
def run(club, tmp_path, capsys):
    """`club import` from a script. Returns the plays that were added, changed and held back."""

    def run(*contents, name="plays.csv", duplicates=None, later_copy=False, void=False, **options):
        paths = [tmp_path / f"{at or ''}{name}" for at in range(len(contents))]
        for path, data in zip(paths, contents, strict=True):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        options = LogOptions(logs=paths, **options)
        done = import_files(options, Answers(duplicates, later_copy, void), list, exists=True)
        run.told = capsys.readouterr().err
        return done.added, done.updated, done.held

    return run


def players():
    return {name for _number, name in snapshot().people}


def workbook(**sheets):
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row.split(","))
    book.save(data)
    return data.getvalue()


TOP_WINS, FLOP_WINS = ({"column": [f"winner={a}", f"loser={b}"]} for a, b in ("12", "21"))
POLISH = ["17.05.2026;Łukasz;Michał", "18.05.2026;Paweł;Łukasz", "19.05.2026;Jan;Ewa"]
SLIPS = {
    "encoding": (
        ["Data;Zwycięzca;Przegrany", *POLISH, "20.05.2026;Ewa;Michał"],
        *(TOP_WINS | {"encoding": "cp1252"}, TOP_WINS | {"encoding": "cp1250"}, 2),
    ),
    "dates": (
        [
            "Date,Winner,Loser",
            *(f"{day}/09/2025,{ROUND[at]}" for at, day in enumerate(["03", "03", "10", "11"])),
        ],
        *({"dates": Dates.MONTH_FIRST}, {"dates": Dates.DAY_FIRST}, 3),
    ),
    "columns": (["Top,Flop", *ROUND[:4]], TOP_WINS, FLOP_WINS, 3),
    "teams": (
        ["Winner,Loser", "Ana/Bo,Cy/Di", "Ana/Cy,Bo/Di", "Bo/Cy,Ana/Di", "Ed/Bo,Ana/Di"],
        *({"team_separator": ""}, {"team_separator": "/"}, 3),
    ),
    "guests": (["Winner,Loser", "Ana,Guest", "Guest,Bo", *ROUND[:2]], {}, {"guests": ["Guest"]}, 2),
    "title": ([HEADER, *NIGHT], {"title": "Chess"}, {"title": "Go"}, 3),
}


@pytest.mark.parametrize("slip", SLIPS)
@sqlite_only
def test_a_corrected_option_changes_the_plays_of_a_file_that_has_grown(club, run, slip):
    rows, wrong, right, changed = SLIPS[slip]
    first, grown = (sheet(*some).encode("cp1250") for some in (rows[:-1], rows))
    run(first, **wrong)
    before = list(snapshot().log), players()
    assert run(grown, **right) == (1, changed, 0)
    assert players() == set(
        Entry.objects.exclude(player=None).values_list("player__name", flat=True)
    )
    assert run(grown) == (0, 0, 0)
    club.undo(Change.objects.filter(kind="import", after__added=1).get())
    assert (list(snapshot().log), players()) == before


@pytest.mark.parametrize("slip", ["encoding", "dates", "columns", "teams"])
@sqlite_only
def test_a_corrected_option_doubles_nothing_in_a_file_that_has_grown_at_its_top(run, slip):
    (header, *rows, last), wrong, right, _changed = SLIPS[slip]
    run(sheet(header, *rows).encode("cp1250"), **wrong)
    grown = sheet(header, last, *rows).encode("cp1250")
    assert run(grown, **right)[0] == 1
    assert run(grown, duplicates="replace")[0] == 0
    assert run(grown) == (0, 0, 0)


@sqlite_only
def test_the_preview_shows_a_corrected_option_as_changes(club):
    file = sheet(*SLIPS["dates"][0])
    club.import_file(file, dates="month-first")
    page = club.send(club.upload(file, "other.csv").url, dates="day-first")
    assert "New plays 0 Already here 0" in page
    assert "Changed 4 Gone from the file 0 Probable duplicates 0" in page


def test_an_export_can_be_read_again_with_guests(run):
    run(phone("a", "20:31"), name="a.json")
    assert run(phone("a", "20:31"), name="a.json", guests=["Cy"]) == (0, 1, 0)
    assert players() == {"Ana", "Bo"}


@sqlite_only
def test_other_sheets_and_columns_of_the_same_bytes_are_other_plays(run):
    book = workbook(May=["winner,loser", *ROUND[:2]], June=["winner,loser", "Bo,Ana", "Di,Cy"])
    assert [run(book, name="a.xlsx", sheet=[one]) for one in ("May", "June")] == [(2, 0, 0)] * 2
    tables = sheet("day,w,x,y,z", "2025-01-09,Ana,Bo,Ed,Flo", "2025-01-10,Bo,Cy,Flo,Gil")
    run(tables, column=["date=day", "winner=w", "loser=x"])
    second = {"column": ["date=day", "winner=y", "loser=z"]}
    assert run(tables, **second) == (0, 0, 2)
    assert run(tables, duplicates="new", **second) == (2, 0, 0)


@sqlite_only
def test_two_lists_of_one_json_file_are_other_plays(run):
    def duels(*rows):
        return [dict(zip(("winner", "loser"), row.split(","), strict=True)) for row in rows]

    file = json.dumps({"May": duels(*ROUND[:2]), "June": duels("Bo,Ana", "Di,Cy")})
    assert [run(file, name="a.json", sheet=[one]) for one in ("May", "June")] == [(2, 0, 0)] * 2
    assert run(file, name="a.json", sheet=["June", "May"]) == (0, 0, 0)


def test_files_together_are_imported_in_turn_and_undone_at_once(club, run):
    ours = sheet(HEADER, *NIGHT, *LATER[:2])
    theirs = sheet(HEADER, LATER[0], LATER[1].replace("11,6", "6,11"), LATER[2])
    assert run(ours, theirs) == (7, 0, 1)
    assert run(ours, theirs, duplicates="same") == (0, 0, 0)
    assert run(ours, theirs) == (0, 0, 0)
    first = Change.objects.filter(kind="import").earliest("id")
    assert "plays.csv, 1plays.csv?" in club.page(f"/organise/history/{first.id}/undo/")
    assert "7 deleted" in club.undo(first)
    with pytest.raises(InputError):
        run(ours, sheet(HEADER, "2025-13-45,Ana,Ana,1,2"))
    assert not len(snapshot().log)


@sqlite_only
def test_three_phones_together_hold_one_play(run):
    files = phone("a", "20:31"), phone("b", "20:33", scores=(120, 102, 80))
    assert run(*files, phone("c", "20:34", names=("Ana", "Bo", "Mum")), name="a.json") == (1, 0, 2)


WINNERS = [f"2025-09-14,{pair}" for pair in ROUND[:4]]


@pytest.mark.parametrize(
    ("file", "name"),
    [(sheet(HEADER, *NIGHT), "b.csv"), (sheet("date,winner,loser", *WINNERS), "plays.csv")],
)
@sqlite_only
def test_the_same_results_on_another_date_are_asked_about(run, file, name):
    run(file)
    corrected = file.replace("2025", "2024")
    assert [run(corrected, name=name), run(corrected, name=name)] == [(0, 0, 4)] * 2
    assert run(corrected, name=name, duplicates="replace") == (0, 4, 0)
    assert "Ana beat Bo" in run.told.partition("It was")[2]
    assert run(corrected.replace("Cy,Di", "Di,Cy"), name=name) == (0, 1, 0)
    assert [play.date for play in snapshot().log] == ["2024-09-14"] * 4


@sqlite_only
def test_a_schedule_with_another_winner_on_another_date_is_new(run):
    file = sheet("date,winner,loser", *WINNERS)
    run(file)
    assert run(file.replace("-14", "-21").replace("Cy,Di", "Di,Cy")) == (4, 0, 0)


@sqlite_only
def test_dates_that_were_written_once_a_night_are_filled_in(run):
    rows = [*NIGHT[:3], *LATER]
    run(sheet(HEADER, *(row[10 * bool(at % 3) :] for at, row in enumerate(rows))))
    assert run(sheet(HEADER, *rows), name="filled.csv")[::2] == (0, 0)
    assert [play.date for play in snapshot().log] == [row[:10] for row in rows]


@sqlite_only
def test_a_row_that_moves_to_another_day_in_a_reversed_sheet_is_asked_about(run):
    run(sheet(HEADER, *NIGHT, *LATER))
    moved = LATER[0].replace("-21", "-22")
    assert run(sheet(HEADER, *[*NIGHT[1:], moved, *LATER[1:]][::-1])) == (0, 0, 1)
    assert "gone from the file, and still counts:\n  Ana beat Bo, 11–0 on 14 Sep" in run.told


ONE_NIGHT, TITLED = (
    sheet(HEADER, *NIGHT),
    sheet("date,winner,loser,game", *(f"{row},Blitz" for row in WINNERS)),
)
CORRECTIONS = {
    "the year and a score": (ONE_NIGHT, ONE_NIGHT.replace("2025", "2024").replace("11,3", "11,9")),
    "the year and the order": (ONE_NIGHT, sheet(HEADER, *NIGHT[::-1]).replace("2025", "2024")),
    "a night alone": (sheet(HEADER, *LATER, *NIGHT), ONE_NIGHT.replace("-14", "-15")),
    "two names": (ONE_NIGHT, ONE_NIGHT.replace("Ana", "Anna").replace("Di", "Diana")),
    "the title": (TITLED, TITLED.replace("Blitz", "Rapid")),
}


@pytest.mark.parametrize("kind", CORRECTIONS)
@sqlite_only
def test_a_correction_throughout_is_asked_about_under_any_name(run, kind):
    first, second = CORRECTIONS[kind]
    run(first)
    assert run(second, name="other.csv") == (0, 0, 4)


@sqlite_only
def test_the_same_pairings_in_another_title_are_new(run):
    run(TITLED)
    assert run(TITLED.replace("Blitz", "Rapid").replace("Cy,Di", "Di,Cy"), name="b.csv") == (
        4,
        0,
        0,
    )


@sqlite_only
def test_an_undated_schedule_with_one_other_winner_is_not_taken_for_a_correction(run):
    run(sheet("winner,loser", *ROUND))
    assert run(sheet("winner,loser", *ROUND[:5], "Cy,Bo")) == (0, 0, 6)


@sqlite_only
def test_a_copy_without_dates_takes_none_away(run):
    run(ONE_NIGHT)
    assert run(ONE_NIGHT.replace("2025-09-14,Cy", ",Cy")) == (0, 0, 0)


@sqlite_only
def test_a_script_is_told_how_to_answer_about_a_file(run):
    run(sheet("winner,loser", *ROUND))
    later = sheet("winner,loser", *sorted([*ROUND, "Ed,Bo"]))
    assert run(later) == (1, 0, 6)
    assert "Is plays.csv a new sheet" in run.told
    assert "--later-copy" in run.told
    assert [run(later, later_copy=True), run(later)] == [(0, 0, 0)] * 2


@pytest.mark.parametrize(("choice", "plays"), [(0, 13), (1, 7)], ids=["new sheet", "later copy"])
@sqlite_only
def test_a_terminal_asks_once_about_a_file(run, monkeypatch, choice, plays):
    run(sheet("winner,loser", *ROUND))
    choices = [choice]
    monkeypatch.setattr("palmares.cli.importing.can_ask", lambda: True)
    monkeypatch.setattr("palmares.cli.duplicates.choose", lambda *_asked: choices.pop())
    assert run(sheet("winner,loser", *sorted([*ROUND, "Ed,Bo"])))[2] == 0
    assert len(snapshot().log) == plays


@pytest.mark.parametrize(
    ("void", "choices", "plays"),
    [(False, [], 4), (True, [], 3), (False, [0], 3), (False, [None], 4)],
    ids=["script", "option", "void them", "keep them"],
)
@sqlite_only
def test_the_command_can_void_a_play_that_is_gone(run, monkeypatch, void, choices, plays):
    run(sheet(HEADER, *NIGHT))
    monkeypatch.setattr("palmares.cli.importing.can_ask", lambda: bool(choices))
    monkeypatch.setattr("palmares.cli.duplicates.choose", lambda *_asked: choices[0])
    run(sheet(HEADER, NIGHT[0], *NIGHT[2:]), void=void)
    assert len(snapshot().log) == plays
    assert ("gone from the file, and still counts" in run.told) == (plays == 4)
    with pytest.raises(InputError, match="wrong rows"):
        run(sheet(HEADER, *NIGHT[:3], "2025-09-14,Ana,,11,3"), void=True, skip_invalid=True)
    run(sheet(HEADER, NIGHT[0], *NIGHT[2:]), void=True)
    assert len(snapshot().log) == 3


RUMMY = sheet("date,Ana,Bo", "2025-05-01,82,90", "2025-05-08,85,79")
DARTS = sheet("date,Ana,Bo", "2025-06-01,140,100")


@sqlite_only
def test_a_script_must_say_who_wins_in_another_sheet_of_the_same_name(run):
    run(RUMMY, value=["lowest=win"])
    assert run(RUMMY + "2025-05-15,12,30\n") == (1, 0, 0)
    with pytest.raises(InputError, match="the lowest score wins"):
        run(DARTS, value=["DNR=absent"])
    run(DARTS, value=["lowest=loss"])
    assert outline(snapshot().log) == ["Ana > Bo", "Bo > Ana", "Ana > Bo", "Ana > Bo"]


@pytest.mark.parametrize(("choice", "play"), [(0, "Bo > Ana"), (None, "Ana > Bo")])
@sqlite_only
def test_a_terminal_asks_who_wins_in_another_sheet(run, monkeypatch, choice, play):
    run(RUMMY, value=["lowest=win"])
    monkeypatch.setattr("palmares.cli.importing.can_ask", lambda: True)
    monkeypatch.setattr("palmares.cli.importing.choose", lambda *_asked: choice)
    run(DARTS, name="darts.csv")
    assert outline(snapshot().log)[-1] == play


@pytest.mark.parametrize(("answer", "plays"), [(Duplicates.NEW, 5), (Duplicates.REPLACE, 3)])
@sqlite_only
def test_a_script_answers_for_a_namesake_with_other_scores_in_a_second_run(run, answer, plays):
    other = sheet("date,Ana,Bo", "2025-05-01,27,31", "2025-05-08,66,41")
    run(RUMMY)
    assert run(other) == (0, 0, 2)
    run(other, duplicates=answer)
    first = RUMMY if answer is Duplicates.NEW else other
    assert run(first + "2025-05-15,12,30\n") == (1, 0, 0)
    assert len(snapshot().log) == plays


@sqlite_only
def test_a_mistyped_meaning_is_told_at_the_top_of_the_preview(club):
    page = club.send(club.upload(sheet(HEADER, *NIGHT)).url, values="rain=unplayd", do="preview")
    assert page.index("must be a word") < page.index("How it is read")
