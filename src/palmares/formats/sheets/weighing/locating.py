"""Find the table in a file, and decide the role of each column."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from palmares.errors import InputError
from palmares.formats.layout import Layout
from palmares.formats.parts import no_plays
from palmares.formats.sheets.detect.blocks import (
    are_plays,
    with_block_numbers,
    with_one_line_each,
)
from palmares.formats.sheets.detect.compass import with_seats_in_full
from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.context import context_roles
from palmares.formats.sheets.detect.details import with_details
from palmares.formats.sheets.detect.evidence import Reading, Weight
from palmares.formats.sheets.detect.full_names import with_full_names
from palmares.formats.sheets.detect.headers import Headers
from palmares.formats.sheets.detect.headings import with_dates_of_headings
from palmares.formats.sheets.detect.hints import hint
from palmares.formats.sheets.detect.other_tables import without_standings
from palmares.formats.sheets.detect.roles import DUELS, TABLES, Question, Roles, Shape
from palmares.formats.sheets.detect.scored_names import with_a_row_each
from palmares.formats.sheets.detect.sheet import Sheet, cut, find_header, loose_key
from palmares.formats.sheets.detect.spanning import with_spanning_headers
from palmares.formats.sheets.detect.struck_out import with_void_plays_numbered
from palmares.formats.sheets.detect.told_duels import with_a_column_each
from palmares.formats.sheets.load.grid import Grid
from palmares.formats.sheets.vocabulary import is_header
from palmares.formats.sheets.weighing.not_players import why_not_players
from palmares.formats.sheets.weighing.readings import Readings
from palmares.formats.sheets.weighing.refusals import by_order, question, what_is_missing
from palmares.formats.sheets.weighing.unnamed import who_always_plays, with_players
from palmares.formats.values.dates import is_full_date
from palmares.formats.values.numbers import is_fault, read_score
from palmares.formats.values.words import BLANK, DRAWN, word
from palmares.language import _
from palmares.plays.names import name_key
from palmares.remedies import Code, advise, joined

# A reading is chosen on this many rows, so that a long sheet takes no longer than a short one.
_ROWS = 10_000


class Located(NamedTuple):
    sheet: Sheet
    roles: Roles
    """Without a reading, those of the likeliest, or what is known."""
    reading: Reading | None
    error: InputError | None = None
    """Why there is no reading."""
    by_headers: bool = False
    mostly_wrong: bool = False
    """Whether most rows make no play, although the headers fit."""

    @property
    def shape(self) -> Shape | None:
        return self.reading.shape if self.reading else None


def locate(grid: Grid, layout: Layout, *, among_others: bool = False) -> Located:
    """`among_others` lets a sheet with none of the given headers be recognised by its own."""
    found = _by_rows(grid, layout, among_others)
    # The names in one cell may each have a score, which is no part of them.
    if found.shape is Shape.LISTED and not layout.columns and len(found.sheet) <= _ROWS:
        entries = with_a_row_each(found.sheet)
        return assign_roles(entries, layout) if entries else found
    return found if found.shape or layout.played_by else _rearranged(found, layout) or found


def _rearranged(refused: Located, layout: Layout) -> Located | None:
    """Cells may hold more than one thing each. Rows may go together, as a player's or a play's."""
    duels = with_a_column_each(refused.sheet) if refused.sheet.width > 1 else None
    if duels and (found := assign_roles(duels, layout)).shape in DUELS:
        return found
    if len(refused.sheet) > _ROWS:
        return None
    players = with_one_line_each(refused.sheet)
    if players and (found := assign_roles(players, layout)).shape is Shape.SWISS:
        return found
    entries = with_a_row_each(refused.sheet)
    if entries and ((found := assign_roles(entries, layout)).shape or not layout.columns):
        return found
    if isinstance(refused.error, Question) or not (plays := with_block_numbers(refused.sheet)):
        return None
    columns = {"play": (plays.width,), **layout.columns}
    found = assign_roles(plays, layout.model_copy(update={"columns": columns}))
    asks = isinstance(found.error, Question)
    fits = (asks or found.shape is Shape.PARTICIPANTS) and are_plays(plays, found.roles)
    return found if fits else None


def _by_rows(grid: Grid, layout: Layout, among_others: bool) -> Located:
    named = [name for names in layout.columns.values() for name in names if isinstance(name, str)]
    keys = {loose_key(name) for name in named if not name.isdecimal()}

    def weight(cell: str) -> int:
        return 2 if loose_key(cell) in keys else is_header(cell)

    header = find_header(grid, weight) if layout.header else None
    sheet = cut(grid, header)
    stated = stated_columns(sheet, layout)
    sheet = with_seats_in_full(with_full_names(without_standings(sheet, stated), stated))
    sheet = with_void_plays_numbered(with_dates_of_headings(sheet, layout.columns))
    foreign = among_others and keys and all(sheet.find(name) is None for name in named)
    if foreign and (own := assign_roles(sheet, Layout())).shape:
        return own
    found = _with_spans(sheet, layout) or assign_roles(sheet, layout)
    if header and (not found.shape or found.mostly_wrong):
        # The row may be the subheadings of the one above.
        found = _with_spans(cut(grid, header - 1), layout) or found
    if header is not None and not found.shape and _dates_follow(grid, header):
        dated = assign_roles(cut(grid, header + 1), layout)
        found = dated if dated.shape is Shape.PER_NIGHT else found
    if header is None or found.by_headers or layout.columns or not _starts_with_a_play(sheet):
        return found
    # The rows above may be plays of fewer players. A title has fewer cells still.
    while header and sum(map(bool, grid.top[header - 1])) > 2:
        header -= 1
    sheet = cut(grid, None, first=header)
    return assign_roles(with_dates_of_headings(sheet, layout.columns), layout)


def _dates_follow(grid: Grid, header: int) -> bool:
    """Where each column is a play, its date may stand below its number."""
    return any(2 * sum(map(is_full_date, row)) > len(row) for row in grid.top[header + 1 :][:1])


def stated_columns(sheet: Sheet, layout: Layout) -> set[int]:
    found = (sheet.find(name) for names in layout.columns.values() for name in names)
    return {at for at in found if at is not None}


def _starts_with_a_play(sheet: Sheet) -> bool:
    """Whether the first row holds what its columns hold: a number, a date, a name seen again."""
    contents, alike = Contents(sheet, {}), 0
    if any(_calls_columns(contents, at) for at in contents.of_kind(Kind.NAMES)):
        return False
    for at, header in enumerate(sheet.headers[: min(contents.width, sheet.width - sheet.added)]):
        kind = contents.kind(at)
        if word(header) in BLANK or is_fault(header) or kind is Kind.BLANK:
            continue
        again = any(name_key(header) == name_key(cell) for cell in set(contents.cells(at)))
        # A name such as "W. Roe" is no header of winners.
        of_winners = hint(header) == "winner" and not _is_a_player(contents, header)
        is_figure = is_full_date(header) or read_score(header) is not None
        if not again and (
            (is_header(header) and word(header) not in DRAWN) or of_winners
            if kind is Kind.NAMES
            else not any(map(str.isdigit, header))
        ):
            return False
        if (kind is Kind.NUMBERS and read_score(header) is None) or (
            kind is Kind.NAMES and is_figure
        ):
            return False
        alike += again or is_figure or kind is Kind.RESULTS or _is_a_player(contents, header)
    # Over the columns of a crosstable stand 1, 2, 3.
    rounds = ("1", "2", "3") in zip(*(sheet.headers[start:] for start in range(3)), strict=False)
    return alike > 0 and not (rounds and contents.of_kind(Kind.NAMES))


def _calls_columns(contents: Contents, at: int) -> bool:
    """Whether its cells are the first cells of other columns, which never hold them again."""
    tops = {
        header
        for other, header in enumerate(contents.headers[: contents.width])
        if other != at and not any(header in contents.cells(n) for n in contents.free if n != at)
    }
    cells = set(contents.cells(at))
    return len(tops & cells) > max(1, len(cells) - 3) and len(contents) > len(cells)


def _is_a_player(contents: Contents, header: str) -> bool:
    names = contents.of_kind(Kind.NAMES)
    return any(name_key(header) in row for at in names for row in contents.names(at))


def _with_spans(sheet: Sheet, layout: Layout) -> Located | None:
    spanned = with_spanning_headers(sheet)
    if spanned is sheet:
        return None
    found, had_subheadings = assign_roles(spanned, layout), len(spanned) < len(sheet)
    return found if found.shape in DUELS or (found.shape and had_subheadings) else None


def assign_roles(sheet: Sheet, layout: Layout) -> Located:
    found = _as_it_stands(sheet, layout)
    if not layout.played_by or found.by_headers:
        return found
    return _as_it_stands(with_players(sheet, layout.played_by), layout)


def _as_it_stands(sheet: Sheet, layout: Layout) -> Located:
    try:
        given = {role: list(_find(sheet, names)) for role, names in layout.columns.items()}
        readings = Readings(sheet.head(_ROWS), given, layout)
        if not len(sheet) and (readings.ways.named or sum(map(is_header, sheet.headers)) > 1):
            return Located(sheet, what_is_missing(readings)[0], None, no_plays(sheet.name))
        best = readings.weigh()
    except InputError as error:
        return Located(sheet, {}, None, error)
    verdict = best.verdict if best else None
    fault = why_not_players(readings, best.trial) if best else None
    if best and best.verdict.settled and not fault:
        found = _checked(sheet, best.trial.reading, given)
        return found._replace(by_headers=best.named, mostly_wrong=best.trial.mostly_wrong)
    doubts = [one for one in readings.ways.doubts[:1] if not verdict or isinstance(one, Question)]
    if cause := who_always_plays(readings, layout) or fault or next(iter(doubts), None):
        context = context_roles(readings.ways.headers)
        return Located(sheet, {role: at for role, at in context.items() if at}, None, cause)
    if trials := verdict.trials if verdict else list(by_order(readings)):
        if verdict and verdict.support <= Weight.POSSIBLE:
            trials = [*trials, *by_order(readings)]
        roles = _with_context(sheet, trials[0].reading, given)
        return Located(sheet, roles, None, question(readings, trials, verdict))
    roles, missing = what_is_missing(readings)
    return Located(sheet, roles, None, missing)


def _with_context(sheet: Sheet, reading: Reading, given: Roles) -> Roles:
    """The site marks these roles, and to confirm them must not turn off the date or the event."""
    used = {at for columns in reading.roles.values() for at in columns}
    context = {
        role: columns
        for role, columns in context_roles(Headers(sheet, given)).items()
        if columns
        and role in reading.shape.roles
        and role not in given
        and used.isdisjoint(columns)
    }
    return with_details(sheet, context | reading.roles, reading.shape, given)


def _checked(sheet: Sheet, reading: Reading, given: Roles) -> Located:
    shape = reading.shape
    roles = {role: reading.roles[role] for role in shape.roles if role in reading.roles}
    if unused := [role for role, columns in given.items() if columns and role not in roles]:
        message = _(
            "{file} has {shape}, where the role {role} has no use. Leave it out.",
            file=sheet.name,
            shape=_(shape.words),
            role=unused[0],
        )
        return Located(sheet, roles, None, InputError(message))
    if shape not in (Shape.PER_PLACE, Shape.PER_PLAYER, *TABLES) and _header_is_a_play(
        sheet, given
    ):
        message = _("{file} starts with a play, not a header.", file=sheet.name)
        return Located(sheet, roles, None, InputError(joined(message, advise(Code.NO_HEADER))))
    roles = with_details(sheet, roles, shape, given)
    return Located(sheet, roles, reading._replace(roles=roles))


def _find(sheet: Sheet, names: Sequence[str | int]) -> Iterator[int]:
    for name in names:
        if (column := sheet.find(name)) is None:
            raise sheet.missing(name)
        yield column


def _header_is_a_play(sheet: Sheet, given: Roles) -> bool:
    """Whether a column that was asked for is headed by a number, or by one of the players."""
    if any(map(is_header, sheet.headers)):
        return False
    asked = [at for columns in given.values() for at in columns if sheet.headers[at]]
    # A winner may be called by a side's header.
    verdicts = [*given.get("winner", ()), *given.get("result", ())] if "side1" in given else []
    below = {cell for at in asked if at not in verdicts for cell in sheet.columns[at].sample}
    headers = [sheet.headers[at] for at in asked]
    return any(header in below or not any(map(str.isalpha, header)) for header in headers)
