"""A row per duel: two sides and a result, or a winner and a loser."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from palmares.arrays import Floats, constant
from palmares.errors import InputError
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.lineup import Lineup, Side
from palmares.formats.sheets.shapes.names import holds_lists, members
from palmares.formats.sheets.shapes.verdicts import Verdicts, read_verdicts
from palmares.formats.values.results import Result, read_result
from palmares.formats.values.words import BYES
from palmares.language import _
from palmares.plays.reasons import Reason
from palmares.plays.texts import Texts
from palmares.remedies import Code, advise, joined


@dataclass
class _Duels:
    """Per row. None is a column that the sheet does not have, and NaN a blank."""

    share: Floats | None = None
    """The first side's: 1, 0.5 or 0. Where it is not known, the scores decide."""
    scores: tuple[Floats, Floats] | None = None
    unrated: Texts | None = None

    def set_known_shares(self, share: Floats) -> None:
        self.share = share if self.share is None else np.where(np.isnan(share), self.share, share)

    def lineup(self, names: list[list[Column]]) -> Lineup:
        byes = [
            side[0].where(side[0].values.str.to_lowercase().is_in(list(BYES))) for side in names
        ]
        sides = [
            Side([member.only(~bye) for member in side] if bye.any() else side, present=~bye)
            for side, bye in zip(names, byes, strict=True)
        ]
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
        _add_result(duels, cells, column, read_verdicts(cells, "result", column, names))
    if column := cells.column("winner"):
        verdicts = read_verdicts(cells, "winner", column, names)
        cells.refuse(column, verdicts.unread, _not_a_winner)
        duels.set_known_shares(verdicts.share)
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
    winners, losers = members(cells, [cells.columns("winner"), cells.columns("loser")])
    if len(winners) > 1 or not holds_lists(cells, cells.columns("loser")):
        return duels.lineup([winners, losers])
    # One winner and a list of losers is a free-for-all, not one against a team.
    drawn = duels.share == 0.5
    first = Side(winners, {"won": np.ones_like(drawn)}, present=True)
    others = [Side([loser], {"won": drawn}) for loser in losers]
    return Lineup([first, *others], unrated=duels.unrated)


def _add_draws(duels: _Duels, cells: Cells) -> None:
    if column := cells.column("draw"):
        duels.set_known_shares(np.where(cells.flags(column, "draw") == 1, 0.5, np.nan))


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


def _add_result(duels: _Duels, cells: Cells, column: Column, verdicts: Verdicts) -> None:
    cells.refuse(column, verdicts.unread, _no_result)
    results, codes = verdicts.results, verdicts.codes
    first, second = np.array([result[1:3] for result in results]).T
    scored = ~np.isnan(first)
    duels.unrated = Texts(codes, [result.unrated for result in results])
    total = first + second
    if (first == 0.5).any() and np.isin(total[scored], (0, 1)).all():
        # Where a draw is ½-½, 0-0 says that neither came.
        duels.unrated = duels.unrated.with_text((total == 0)[codes], Reason.FORFEIT.words)
    if duels.scores is None and (total != 1)[scored].any():
        _check_sides_in_order(cells)
        duels.scores = first[codes], second[codes]
    elif scored.any():
        # 1-0 and ½-½ say who won. They are not scores, which `lowest_wins` could reverse.
        duels.set_known_shares((np.sign(first - second) / 2 + 0.5)[codes])
    if not np.isnan(verdicts.share).all():
        duels.set_known_shares(verdicts.share)


def _check_sides_in_order(cells: Cells) -> None:
    """Under "away, home, score", 3-1 could follow the columns or give the home side first."""
    first, second = cells.roles["side1"], cells.roles["side2"]
    if second < first and "side1" not in cells.layout.columns and "winner" not in cells.roles:
        cause = _("{file}: nothing tells whose score is written first.", file=cells.sheet.name)
        columns = {"side1": cells.sheet.labels(second), "side2": cells.sheet.labels(first)}
        raise InputError(joined(cause, advise(Code.NAME_FIRST_SIDE, columns=columns)))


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
