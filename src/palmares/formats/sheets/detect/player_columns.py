"""Tell a sheet with a column per player from any other table of figures."""

from collections import Counter, defaultdict

import polars as pl

from palmares.formats.sheets.detect.attendance import (
    attendance_columns,
    say_what_they_chose,
    say_who_played,
    scores_of_teams,
    two_teams,
)
from palmares.formats.sheets.detect.context import context_roles
from palmares.formats.sheets.detect.crosstables import square_in
from palmares.formats.sheets.detect.figures import absence_question, role_of_figures
from palmares.formats.sheets.detect.headers import Headers
from palmares.formats.sheets.detect.hints import hint, is_context, is_nobody
from palmares.formats.sheets.detect.other_figures import (
    among_the_players,
    other_figures_question,
    repeats_a_number,
    without_derived,
    without_other_figures,
    without_other_sizes,
    without_summaries,
)
from palmares.formats.sheets.detect.roles import (
    Roles,
    Shape,
    holds_marks,
    holds_names,
    holds_numbers,
    is_figure,
    name_columns,
)
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import Meaning, english_words, is_remark, name_and_measure
from palmares.formats.values.numbers import is_fault
from palmares.formats.values.words import BLANK, DRAWN, MARKS, WON, word
from palmares.plays.names import name_key

_MOST_TALLIES = 50


def player_columns(headers: Headers, first_place: int) -> Roles:
    """Every column that is not known is a player's, provided that they all hold results."""
    sheet = headers.sheet
    if headers.given.keys() & {"place", "score"}:
        return {}
    if _names_players_elsewhere(headers):
        return {}
    known = {
        at
        for columns in headers.kinds.values()
        for at, found in columns.items()
        if not _could_be_a_name(sheet.headers[at], found)
    }
    known.update(dates := context_roles(headers)["date"])
    if present := attendance_columns(headers, known):
        return {"score": present}
    groups = defaultdict(list)
    for at in headers.free:
        if at not in known and not is_remark(sheet.headers[at]):
            groups[name_and_measure(sheet.headers[at])[1]].append(at)
    varied = _are_variations([sheet.headers[at] for at in groups[""]])
    groups[""] = _without_tallies(sheet, _without_texts(sheet, groups[""]))
    groups["score"] = without_derived(sheet, _headed_alike(sheet, groups["score"]))
    # "Ana score" is a player's column, but beside a plain "Ana", "high score" is not.
    owners = {
        name_key(name_and_measure(sheet.headers[at])[0]) for at in groups["place"] + groups["score"]
    }
    plain = {name_key(sheet.headers[at]) for at in groups[""]}
    if len(owners) > 1 and any(name.startswith(tuple(owners)) for name in plain - owners):
        groups[""] = []
    # Whatever else has a column, those who win are the players.
    if len(owners) > 1 and _have_won(headers, owners) and not _have_won(headers, plain):
        groups[""] = []
    fitting = (one for one in ("", "place", "score") if len(groups[one]) > 1)
    measure = next((one for one in fitting if _hold_results(sheet, groups[one])), "")
    # A count of the plays starts at 1, or stands before their date. Any other is asked about.
    counting = [at for at in groups[measure] if _counts_rows(sheet.columns[at])]
    counts = [at for at in counting if sheet.columns[at][0] in ("0", "1") or [at] < dates]
    players = without_derived(sheet, [at for at in groups[measure] if at not in counts])
    names = {name_key(sheet.headers[at]) for at in players}
    unlabelled = [at for at, header in enumerate(sheet.headers) if not header]
    # A winner has one of the names too, but in more than a few plays someone wins twice.
    once_each = len(set(sheet.columns[0].sample)) == len(sheet) > 4 if sheet.columns else False
    down_side = [0, *unlabelled] if once_each else unlabelled
    if (
        not len(sheet)
        or len(players) < 2
        or len(names) < len(players)
        or not all(any(map(str.isalpha, name)) for name in names)
        or not _hold_results(sheet, players)
        or (varied and not measure and not _come_and_go(sheet, players))
        or (not measure and repeats_a_number(sheet, players))
        # A crosstable lists the same names down its side.
        or any(headers.cells(at).mostly(lambda cell: name_key(cell) in names) for at in down_side)
        or (headers.naming(unlabelled) and square_in(sheet, players))
        or any(is_nobody(name_and_measure(sheet.headers[at])[0]) for at in players)
        or (measure and _beside_sides(headers, players, owners))
    ):
        return {}
    if doubtful := [at for at in counting if at not in counts]:
        raise other_figures_question(sheet, players, doubtful)
    if not measure:
        players = without_other_sizes(sheet, players, _winners_among(headers, players))
        players = without_other_figures(sheet, without_summaries(sheet, players), first_place)
        context = {at for columns in context_roles(headers).values() for at in columns}
        left_out = [at for at in headers.free if at not in {*groups[""], *context}]
        if odd := among_the_players(sheet, players, left_out):
            raise other_figures_question(sheet, sorted(players + odd), odd)
    role = role_of_figures(sheet, players, first_place, measure=measure)
    return {role: players}


def _counts_rows(column: Column) -> bool:
    start = column.take(slice(20)).series().cast(pl.Int64, strict=False)
    return len(start) > 3 and not start.has_nulls() and bool((start.diff() == 1).all())


def _are_variations(headers: list[str]) -> bool:
    """Whether most combine the same few words, as "goals 1, goals 2, shots 1, shots 2" do."""
    said = [words for words in map(english_words, headers) if len(words) > 1]
    firsts, lasts = (Counter(words[end] for words in said) for end in (0, -1))
    varied = sum(
        firsts[words[0]] > 1 and (lasts[words[-1]] > 1 or words[-1].isdecimal()) for words in said
    )
    return 2 * varied > len(headers)


def _names_players_elsewhere(headers: Headers) -> bool:
    """Beside a column of names, the others hold rounds or totals. "Players" may be a count."""
    kinds = headers.kinds
    of_players = [headers.sheet.headers[at] for at in kinds["player"]]
    return bool(
        any(len(set(headers.cells(at).sample)) > 1 for at in kinds["nth player"])
        or kinds["member"]
        or headers.in_order("nth score")
        or not all(is_remark(header) or len(header) == 1 for header in of_players)
        or headers.naming([*kinds["player"], *kinds["team"]])
        or any(len(headers.sheet.headers[at]) > 2 for at in kinds["team"])
        or len(headers.naming(list(kinds["nth team"]))) > 1
    )


def absences(sheet: Sheet, roles: Roles) -> dict[str, str]:
    """A word of the club's own that stands where players have no result.

    It is an absence if it fills their other columns too. Otherwise it might mean "did not finish".
    """
    players = name_columns(roles, Shape.PER_PLAYER)
    if not (text := _common_word(sheet, players)):
        return {}
    columns = [sheet.columns[at] for at in players]
    if "winner" in roles and (say_who_played(columns) or say_what_they_chose(columns)):
        return {}
    written = {word(cell) for at in players for cell in sheet.columns[at].sample}
    if say_what_they_chose(columns) and scores_of_teams(sheet, two_teams(columns)):
        return {}
    if written - WON == {"x"} and not all(sheet.columns[at].filled().all() for at in players):
        return {text: "loss"}  # The blanks are the absences.
    others = [column for at, column in enumerate(sheet.columns) if at not in players]
    if word(text) == "x" or sum(text in column.sample for column in others) > 1:
        return {text: "absent"}
    raise absence_question(sheet, text, None)


def _common_word(sheet: Sheet, players: list[int]) -> str:
    """The word that is no result and stands in the most columns, if it is in two."""
    cells = (cell for at in players for cell in set(sheet.columns[at].sample))
    found = Counter(cell for cell in cells if not (_is_result(cell) or cell[0].isdecimal()))
    return next((text for text, count in found.most_common(1) if count > 1), "")


def _is_result(cell: str) -> bool:
    return is_figure(cell) or word(cell) in MARKS | {"unplayed"} or is_fault(cell)


def _hold_results(sheet: Sheet, players: list[int]) -> bool:
    absent = _common_word(sheet, players)
    if absent and {cell for at in players for cell in sheet.columns[at].sample} == {absent}:
        return False

    def holds_results(cells: Column) -> bool:
        written = set(cells.sample)
        if absent and (written == {absent} or any(map(_is_result, written))):
            return cells.mostly(lambda cell: cell == absent or _is_result(cell))
        return holds_numbers(cells) or holds_marks(cells)

    return all(holds_results(sheet.columns[at]) for at in players)


def _without_texts(sheet: Sheet, columns: list[int]) -> list[int]:
    """A map or a host may stand beside the players. Their absences show which columns they have."""
    texts = [
        at
        for at in columns
        if holds_names(sheet.columns[at])
        and not holds_marks(sheet.columns[at])
        and not any(_is_result(c) and word(c) not in DRAWN for c in set(sheet.columns[at].sample))
    ]
    # Someone who never won has only the word that the others have when they lose.
    theirs = {cell for at in columns if at not in texts for cell in sheet.columns[at].sample}
    texts = [at for at in texts if not theirs.issuperset(sheet.columns[at].sample)]
    rest = [at for at in columns if at not in texts]
    players = {name_key(sheet.headers[at]) for at in rest}
    names_one = any(
        sheet.columns[at].mostly(lambda cell: name_key(cell) in players) for at in texts
    )
    one_per_row = any(len(set(sheet.columns[at].sample)) == len(sheet) for at in texts)
    if names_one and not one_per_row:
        return rest
    return rest if _come_and_go(sheet, rest) and not one_per_row else columns


def _come_and_go(sheet: Sheet, players: list[int]) -> bool:
    """Most players miss some plays, while a measure is in every row."""
    absent = sum(
        not column.filled().all() or not BLANK.isdisjoint(map(word, set(column.sample)))
        for column in (sheet.columns[at] for at in players)
    )
    return 2 * absent > len(players) > 2


def _headed_alike(sheet: Sheet, columns: list[int]) -> list[int]:
    """Among "Points Ana" and "Points Bo", "Hand points" is nobody's."""

    def begins_with_name(header: str) -> bool:
        name = name_and_measure(header)[0]
        return header.startswith(name) and not header.rstrip(")]").endswith(name)

    name_first = [at for at in columns if begins_with_name(sheet.headers[at])]
    odd = name_first if len(name_first) == 1 < len(columns) - 1 else []
    return [at for at in columns if at not in odd]


def _without_tallies(sheet: Sheet, columns: list[int]) -> list[int]:
    """Beside "Ana", "Ana wins so far" is about her. "Ana B" is someone else."""
    names = {sheet.headers[at] for at in columns[:_MOST_TALLIES]}

    def is_about_one(header: str) -> bool:
        rests = (header.removeprefix(f"{name} ") for name in names)
        return any(rest != header and len(rest) > 2 and hint(rest) for rest in rests)

    return [at for at in columns if not is_about_one(sheet.headers[at])]


def _beside_sides(headers: Headers, players: list[int], owners: set[str]) -> bool:
    """Whether other columns say whose the scores are, as "host" does for "host score"."""
    sheet = headers.sheet
    texts = [sheet.headers[at] for at in headers.naming(headers.free) if at not in players]
    unknown = [
        header
        for header in texts
        if not is_context(header) and not name_key(header).startswith(tuple(owners))
    ]
    of_sides = {
        tuple(each for each in english_words(header) if each not in ("player", "team", "name"))
        for header in texts
    }
    if not of_sides.isdisjoint(map(english_words, owners)):
        return True
    always_there = all(sheet.columns[at].filled().mean() > 0.95 for at in players)
    return always_there and len(unknown) > 1 and not _have_won(headers, owners)


def _winners_among(headers: Headers, columns: list[int]) -> list[int]:
    won = {name_key(cell) for at in headers.best("winner") for cell in headers.cells(at).sample}
    return [at for at in columns if name_key(headers.sheet.headers[at]) in won]


def _have_won(headers: Headers, names: set[str]) -> bool:
    winners = (headers.cells(at) for at in headers.best("winner"))
    return any(cells.mostly(lambda cell: name_key(cell) in names) for cells in winners)


def _could_be_a_name(header: str, found: Meaning) -> bool:
    """Players called "A", "TB", "Black" or "Guest" have columns too."""
    if header.endswith("]") and found.kind in ("place", "score"):
        return True
    short = len(header) <= 2 and found.kind != "play"
    return header.isalpha() and (short or found.kind in ("nth team", "guest"))
