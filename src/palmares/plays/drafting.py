"""Drafts from Python values: duels, columns and Play objects."""

from collections.abc import Iterable, Sequence, Sized
from itertools import repeat
from operator import is_not, itemgetter
from typing import Any

import numpy as np

from palmares.arrays import Floats, Ints, is_sorted, offsets_of, owners
from palmares.errors import InputError, Problem, require, wrong_type
from palmares.language import _
from palmares.plays.cells import check_column, start_texts, to_floats, to_list, to_texts
from palmares.plays.columns import column_words
from palmares.plays.dates import DAY, Precision, on_one_clock, parse_zoned, precision_of
from palmares.plays.draft import Draft
from palmares.plays.fields import DETAILS, ENTRY_DETAILS, FIELDS, Level
from palmares.plays.names import name_key, unify
from palmares.plays.records import Entry, Play
from palmares.plays.texts import Texts, intern

_COLUMNS = tuple(field.name for field in FIELDS if field.name not in ("play", "player", "by_score"))


def _moments(column: Any) -> tuple[Ints, Ints, Floats | None]:
    if isinstance(column, np.ndarray) and column.dtype.kind == "M":
        seconds = column.astype("datetime64[s]").astype(np.int64)
        known = np.where(np.isnat(column), np.int8(Precision.NONE), precision_of(seconds))
        return seconds, known, None
    cells = to_list(column)
    try:
        (codes,), values = intern(cells)
    except TypeError:
        raise wrong_type("date", column, '"2025-01-31"') from None
    if any(getattr(value, "tzinfo", None) for value in values):
        # When clocks go back an hour comes twice, and Python takes its two times for equal.
        codes, values = np.arange(len(cells)), list(cells)
    parsed = list(map(parse_zoned, values))
    moment = np.array([each[0] for each in parsed], np.int64)
    precision, zone = np.array([each[1] for each in parsed], np.int8), None
    if zoned := [at for at, each in enumerate(parsed) if each[2] is not None]:
        moment, zone = on_one_clock(moment, np.array([each[2] for each in parsed], np.float64))
        precision[zoned] = precision_of(moment[zoned])
    return moment[codes], precision[codes], None if zone is None else zone[codes]


def _same_length(**columns: Any) -> None:
    for name, column in columns.items():
        if column is not None:
            check_column(column, name)
            require(name, column, Sized, '[...], frame["..."]')
    lengths = {name: len(column) for name, column in columns.items() if column is not None}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} {length}" for name, length in lengths.items())
        raise InputError(_("The columns must have one length, not: {found}.", found=found))


def draft_duels(first: Any, second: Any, result: Any, date: Any = None, game: Any = None) -> Draft:
    """The first player is in seat 1, as in a file of duels."""
    first, second = to_list(first), to_list(second)
    players, won = start_texts(first, second), to_floats("result", result, allow_nan=True)
    _same_length(first=first, second=second, result=won, date=date, game=game)
    first_won, second_won = won == 1, won == 0
    wrong = np.flatnonzero(~(first_won | second_won | (won == 0.5))).tolist()
    place = np.column_stack([second_won, first_won]).ravel() + np.int8(1)
    play = np.arange(2 * len(won), dtype=np.int32)
    play >>= 1
    seat = np.tile(np.array([1, 2], np.int8), len(won))
    moments = (None, None, None) if date is None else _moments(date)
    row = np.arange(1, len(won) + 1, dtype=np.int32)
    draft = Draft(
        source=_("duel"),
        row=row,
        play=play,
        player=players(),
        place=place,
        details={"seat": seat},
        game=None if game is None else to_texts(game),
    )
    draft.moment, draft.precision, draft.zone = moments
    for duel in wrong:
        cause = _("the result is {result}", result=f"{won[duel]:g}")
        remedy = _("Use 1 when the first player wins, 0 when the second does, 0.5 for a draw.")
        draft.problems.append((duel, Problem(draft.where(2 * duel), cause, remedy)))
    return draft


def _number_plays(play: Any) -> tuple[Ints, Any]:
    """Each row's play, numbered in order of appearance, and the plays' ids."""
    if isinstance(play, list) and play and type(play[0]) is int:
        play = ids if (ids := np.array(play)).dtype.kind == "i" else play
    if isinstance(play, np.ndarray) and play.dtype.kind in "iu" and is_sorted(play):
        firsts = np.append(True, play[1:] != play[:-1])[: len(play)]
        return np.cumsum(firsts, dtype=np.int32) - 1, play[firsts]
    (codes,), labels = intern(to_list(play))
    return codes, np.fromiter(labels, object, len(labels))


def draft_columns(play: Any, player: Any, **columns: Any) -> Draft:
    if unknown := columns.keys() - _COLUMNS:
        message = _("Unknown column {name}. Use: {known}.", name=min(unknown), known=_COLUMNS)
        raise InputError(message)
    given = {name: column for name, column in columns.items() if column is not None}
    if not given.keys() & {"place", "score", "sets"}:
        raise InputError(_("Give a place or a score for each player."))
    _same_length(play=play, player=player, **given)
    number, label = _number_plays(play)
    rows = np.arange(1, len(number) + 1, dtype=np.int32)
    firsts = first_rows_of(number)
    draft = Draft(
        source=_("item"),
        row=rows[firsts],
        label=label,
        play=number,
        player=to_texts(player),
        entry_row=rows,
    )
    for blank in np.flatnonzero((label != label) | np.equal(label, None)).tolist():  # type: ignore[call-overload]
        problem = Problem(draft.where(firsts[blank]), _("the play id is missing"), _("Fill it in."))
        draft.problems.append((blank, problem))
    for name, column in given.items():
        _add_column(draft, name, column)
    return draft


def _add_column(draft: Draft, name: str, values: Any) -> None:
    """`values` has one item per entry, even for a field of the play."""
    if field := DETAILS.get(name):
        column = field.kind.from_values(name, values)
        draft.put(name, one_per_play(draft, name, column) if field.level is Level.PLAY else column)
    elif name == "date":
        set_play_dates(draft, *_moments(values))
    elif name == "place":
        draft.place = to_floats(name, values)
    elif name == "team":
        draft.team = to_texts(values)
    elif name == "guest":
        draft.guest = np.array([cell in (True, "yes") for cell in to_list(values)], np.bool_)
    else:
        draft.put(name, one_per_play(draft, name, unify(to_texts(values))))


def one_per_play(draft: Draft, name: str, column: Any) -> Any:
    """From a value per entry to a value per play. A play's rows must agree, or be blank."""
    if not isinstance(column, Texts):
        return column[agreeing_rows(draft, name, column, ~np.isnan(column))]
    keys = intern([name_key(text) for text in column.values])[0][0]
    return column.take(agreeing_rows(draft, name, keys[column.codes], column.filled()))


def first_rows_of(play: Ints) -> Ints:
    """Each play's first row, where plays are numbered in order of appearance."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(play), prepend=np.int32(-1)))


def agreeing_rows(draft: Draft, column: str, values: Ints, filled: Any) -> Ints:
    """For each play, a row that states this column. Rows that contradict it are a problem."""
    chosen = np.zeros(len(draft.row), np.int32)
    for rows in (np.arange(len(draft.play), dtype=np.int32), np.flatnonzero(filled)):
        chosen[draft.play[rows[::-1]]] = rows[::-1]
    for entry in np.flatnonzero(filled & (values != values[chosen][draft.play])).tolist():
        play = int(draft.play[entry])
        cause = _(
            "the rows of play {play} differ in their {column}",
            play=draft.play_name(play),
            column=column_words(column),
        )
        remedy = _("Correct the cell, or give each play its own id.")
        draft.problems.append((play, Problem(draft.where(entry), cause, remedy)))
    return chosen


def set_play_dates(draft: Draft, moment: Ints, precision: Ints, zone: Floats | None = None) -> None:
    """Date each play from its rows, which must agree on the day."""
    rows = agreeing_rows(draft, "date", moment // DAY, precision != Precision.NONE)
    draft.moment, draft.precision = moment[rows], precision[rows]
    draft.zone = None if zone is None else zone[rows]


def draft_plays(plays: Iterable[Play], source: str = "") -> Draft:
    plays = list(plays)
    entries = [entry for play in plays for entry in play.entries]
    cells, of_plays = _by_attribute(Entry._fields, entries), _by_attribute(Play._fields, plays)
    moment, precision, zone = _moments([play.date for play in plays])
    draft = Draft(
        source=source or _("play"),
        row=np.arange(1, len(plays) + 1, dtype=np.int32),
        label=np.array([play.id or at for at, play in enumerate(plays, 1)], object),
        moment=moment,
        precision=precision,
        zone=zone,
        game=to_texts([play.game for play in plays]),
        unrated=to_texts([play.unrated for play in plays]),
        play=owners(offsets_of(np.array([len(play.entries) for play in plays], np.int32))),
        player=to_texts(cells["player"]),
        team=to_texts(cells["team"]),
        guest=np.array(cells["guest"], np.bool_),
        place=to_floats("place", cells["place"]),
    )
    for field in DETAILS.values():
        values = cells[field.attribute] if field in ENTRY_DETAILS else of_plays[field.attribute]
        blank = field.kind.value(field.kind.cell(None))
        # Compared by identity, which is quick and is safe for arrays.
        if any(map(is_not, values, repeat(blank))):
            draft.details[field.name] = field.kind.from_values(field.name, values)
    return draft


def _by_attribute(names: Sequence[str], records: Sequence[Sequence[Any]]) -> dict[str, Any]:
    return {name: list(map(itemgetter(at), records)) for at, name in enumerate(names)}
