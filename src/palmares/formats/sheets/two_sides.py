"""A row per duel: two sides and a result, or a winner and a loser."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from palmares.arrays import Bools, Floats, constant
from palmares.errors import InputError
from palmares.formats.sheets.cells import Cells
from palmares.formats.sheets.column import Column
from palmares.formats.sheets.lineup import Lineup, Side
from palmares.formats.sheets.names import members, named_in
from palmares.formats.sheets.sheet import loose_key
from palmares.formats.sheets.vocabulary import meaning
from palmares.formats.values.numbers import read_score
from palmares.formats.values.results import Result, read_result
from palmares.formats.values.words import word
from palmares.language import _
from palmares.plays.texts import Texts

# Letters mean different things in different sets, so a column must fit one set as a whole.
_LETTERS: Sequence[dict[str, float]] = (
    {"1": 1, "x": 0.5, "n": 0.5, "2": 0, "0": 0.5},
    {"w": 1, "d": 0.5, "t": 0.5, "l": 0},
    {"h": 1, "d": 0.5, "a": 0},
    {"a": 1, "d": 0.5, "b": 0},
    {"w": 1, "d": 0.5, "b": 0},
    {"v": 1, "n": 0.5, "d": 0},
    {"g": 1, "n": 0.5, "p": 0},
    {"s": 1, "u": 0.5, "n": 0},
    {"в": 1, "н": 0.5, "п": 0},
)


@dataclass
class _Duels:
    """Per row. None is a column that the sheet does not have, and NaN a blank."""

    share: Floats | None = None
    """The first side's: 1, 0.5 or 0. Where it is not known, the scores decide."""
    scores: tuple[Floats, Floats] | None = None
    unrated: Texts | None = None

    def overrule(self, share: Floats) -> None:
        self.share = share if self.share is None else np.where(np.isnan(share), self.share, share)

    def lineup(self, names: list[list[Column]]) -> Lineup:
        sides = [Side(side, present=True) for side in names]
        if self.share is not None:
            sides[0].facts["place"], sides[1].facts["place"] = 2 - self.share, 1 + self.share
        if self.scores is not None:
            sides[0].facts["score"], sides[1].facts["score"] = self.scores
        return Lineup(sides, unrated=self.unrated)


def read_two_sides(cells: Cells) -> Lineup:
    names = members(cells, [cells.columns("side1"), cells.columns("side2")])
    duels = _from_scores(cells)
    if len(cells.columns("result")) > 1:
        duels = _from_set_cells(cells)
    elif column := cells.column("result"):
        _add_result(duels, cells, column, _Verdicts(cells, column, names, "result"))
    if column := cells.column("winner"):
        verdicts = _Verdicts(cells, column, names, "winner")
        cells.refuse(column, verdicts.unread, _not_a_winner)
        duels.overrule(verdicts.share)
    _add_draws(duels, cells)
    lineup = duels.lineup(names)
    for seat, side in enumerate(lineup.sides, 1):
        side.facts["seat"] = constant(seat, len(cells.sheet), np.float64)
    return lineup


def read_winner_loser(cells: Cells) -> Lineup:
    """The winner's column beats any score. There are no seats: seat 1 would always win."""
    duels = _from_scores(cells) if "score2" in cells.roles else _Duels()
    duels.share = constant(1, len(cells.sheet), np.float64)
    if column := cells.column("result"):
        texts = column.texts()
        results = [read_result(text) or Result() for text in texts.values]
        drawn = [result.share == 0.5 or result.first == result.second == 0.5 for result in results]
        duels.share = np.where(drawn, 0.5, 1)[texts.codes]
        duels.unrated = Texts(texts.codes, [result.unrated for result in results])
    _add_draws(duels, cells)
    return duels.lineup(members(cells, [cells.columns("winner"), cells.columns("loser")]))


def _add_draws(duels: _Duels, cells: Cells) -> None:
    if column := cells.column("draw"):
        duels.overrule(np.where(cells.flags(column, "draw") == 1, 0.5, np.nan))


def _from_scores(cells: Cells) -> _Duels:
    columns = cells.columns("score1"), cells.columns("score2")
    first, second = ([cells.numbers(column, "score") for column in side] for side in columns)
    if len(first) == 1 and not second:
        wrong = ~np.isin(first[0], (1, 0.5, 0)) & ~np.isnan(first[0])
        cells.refuse(columns[0][0], wrong, _not_a_share)
        return _Duels(np.where(wrong, np.nan, first[0]))
    if len(first) != len(second):
        message = _("{file}: give score1 and score2 as many columns each.", file=cells.sheet.name)
        raise InputError(message)
    if "winner" not in cells.roles:
        for column, own, other in zip(columns[0], first, second, strict=True):
            cells.refuse(column, np.isnan(own) != np.isnan(other), _one_score_missing)
    if len(first) > 1:
        return _count_sets(first, second)
    return _Duels(scores=(first[0], second[0]) if first else None)


def _count_sets(first: Sequence[Floats], second: Sequence[Floats]) -> _Duels:
    """Most sets wins, whatever the points. A set that is blank or 0-0 was not played."""
    won, lost = np.greater(first, second).sum(axis=0), np.less(first, second).sum(axis=0)
    level = (np.equal(first, second) & np.not_equal(first, 0)).any(axis=0)
    unplayed = np.where((won + lost > 0) | level, 0, np.nan)
    return _Duels(np.sign(won - lost) / 2 + 0.5 + unplayed, (won + unplayed, lost + unplayed))


def _from_set_cells(cells: Cells) -> _Duels:
    first, second, unrated = [], [], Texts.same("", len(cells.sheet))
    for column in cells.columns("result"):
        texts = column.texts()
        results = [read_result(text) for text in texts.values]
        cells.refuse(column, np.array([not result for result in results])[texts.codes], _no_result)
        table = np.array([(result or Result())[1:3] for result in results])[texts.codes]
        first.append(table[:, 0])
        second.append(table[:, 1])
        marks = Texts(texts.codes, [(result or Result()).unrated for result in results])
        for reason in sorted(set(marks.values) - {""}):
            unrated = unrated.with_text(marks.map(reason.__eq__, np.bool_), reason)
    duels = _count_sets(first, second)
    duels.unrated = unrated
    return duels


def _add_result(duels: _Duels, cells: Cells, column: Column, verdicts: "_Verdicts") -> None:
    cells.refuse(column, verdicts.unread, _no_result)
    results, codes = verdicts.results, verdicts.codes
    first, second = np.array([result[1:3] for result in results]).T
    scored = ~np.isnan(first)
    duels.unrated = Texts(codes, [result.unrated for result in results])
    if duels.scores is None and (first + second != 1)[scored].any():
        duels.scores = first[codes], second[codes]
    elif scored.any():
        # 1-0 and ½-½ say who won. They are not scores, which `lowest_wins` could turn round.
        duels.overrule((np.sign(first - second) / 2 + 0.5)[codes])
    if not np.isnan(verdicts.share).all():
        duels.overrule(verdicts.share)


class _Verdicts:
    """A column that says who won: by a result, a side's number, letter or header, or a name."""

    def __init__(self, cells: Cells, column: Column, names: list[list[Column]], role: str) -> None:
        texts = column.texts()
        written = [word(text) for text in texts.values]
        known = _codes(cells, written, role) | _side_words(cells)
        found = [
            Result(known[key]) if (key := _code(text)) in known else read_result(text)
            for text in written
        ]
        self.codes = texts.codes
        self.results = [result or Result() for result in found]
        self.share: Floats = np.array([result.share for result in self.results])[texts.codes]
        self.unread: Bools = np.array([not result for result in found])[texts.codes]
        if role == "winner" or self.unread.any():
            (first, second), understood = named_in(column, names)
            # Where players are numbered, a 1 or a 2 is a name only if the rest are names too.
            named = understood & (self.unread | (understood | ~texts.filled()).all())
            self.share = np.where(named, first / 2 - second / 2 + 0.5, self.share)
            self.unread &= ~named


def _code(text: str) -> str:
    number = read_score(text) if text else None
    return loose_key(text) if number is None else f"{number:g}"


def _codes(cells: Cells, written: list[str], role: str) -> dict[str, float]:
    """What single digits and letters stand for in this column."""
    codes = {code for code in map(_code, written) if len(code) == 1 or code == "0.5"}
    if "0.5" in codes and "2" not in codes:
        return {"1": 1, "0.5": 0.5, "0": 0}
    if role == "result" and codes in ({"0"}, {"0", "1"}):
        message = _(
            '{file}: a 0 under "{header}" could be a draw or a loss for the first side. Give '
            "--column winner={header} if it is a draw, --column score1={header} if it is a loss.",
            file=cells.sheet.name,
            header=cells.sheet.label(cells.roles[role][0]),
        )
        raise InputError(message)
    return max(_LETTERS, key=lambda letters: len(codes & letters.keys()))


def _side_words(cells: Cells) -> dict[str, float]:
    """A side may be called by its header, as in "red", "White" or "team 1"."""
    known: dict[str, float] = {}
    for role, share in (("side1", 1.0), ("side2", 0.0)):
        for header in cells.headers(role):
            found = meaning(header)
            side = found.side if found else ""
            labels = [header, *(f"{start}{side}" for start in ("team", "player", "p") if side)]
            known |= {loose_key(label): share for label in (*labels, side) if len(label) > 1}
    return known


def _no_result(text: str) -> tuple[str, str]:
    remedy = _(
        "Write it like 1-0, 1/2-1/2 or 11-7 9-11 11-4, or as the winning side's number. "
        "In a spreadsheet, format the column as text, or 2-1 turns into a date."
    )
    return _('"{text}" is not a result', text=text), remedy


def _not_a_winner(text: str) -> tuple[str, str]:
    cause = _('the winner "{text}" is neither side', text=text)
    return cause, _("Write a player's name, 1 or 2, or 0 for a draw.")


def _not_a_share(text: str) -> tuple[str, str]:
    remedy = _("Without score2, score1 is 1 for a win, 0.5 for a draw and 0 for a loss.")
    return _('"{text}" is not a result', text=text), remedy


def _one_score_missing(_text: str) -> tuple[str, str]:
    return _("only one side has a score"), _("Fill in both scores, or neither.")
