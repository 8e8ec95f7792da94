"""The outcomes of duels, and how two columns of scores or marks give them."""

from dataclasses import dataclass

import numpy as np

from palmares.arrays import Bools, Floats, constant
from palmares.errors import InputError
from palmares.formats.sheets.detect.hints import hint
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.empty_scores import (
    mark_absent_opponents,
    mark_by_scores,
    mark_disqualified,
)
from palmares.formats.sheets.shapes.lineup import Lineup, Side
from palmares.formats.sheets.shapes.sets import Sets
from palmares.formats.sheets.shapes.unplayed import mark_by_words
from palmares.formats.values.marks import read_marks
from palmares.formats.values.numbers import read_score
from palmares.formats.values.words import BLANK, BYES, DRAWN, LOST, NO, WON, YES, word
from palmares.language import _
from palmares.plays.texts import Texts

_FORFEITS = {"walkover", "w/o", "forfeit", "forfait", "no show", "default"}
_BYE = rf"(?i)^\W*({'|'.join(sorted(BYES | _FORFEITS))})\W*\d*\W*$"


@dataclass
class Duels:
    """Per row. None is a column that the sheet does not have, and NaN a blank."""

    share: Floats | None = None
    """The first side's: 1, 0.5 or 0. Where it is not known, the scores decide."""
    scores: tuple[Floats, Floats] | None = None
    unrated: Texts | None = None
    sets: Sets | None = None

    def set_known_shares(self, share: Floats) -> None:
        self.share = share if self.share is None else np.where(np.isnan(share), self.share, share)

    def lineup(self, names: list[list[Column]]) -> Lineup:
        byes = [are_byes(side[0]) for side in names]
        sides = [
            Side([member.only(~bye) for member in side] if bye.any() else side, present=~bye)
            for side, bye in zip(names, byes, strict=True)
        ]
        if self.share is not None:
            sides[0].facts["place"], sides[1].facts["place"] = 2 - self.share, 1 + self.share
        if self.scores is not None:
            sides[0].facts["score"], sides[1].facts["score"] = self.scores
        if self.sets and self.scores:
            sides[0].facts["sets"], sides[1].facts["sets"] = self.sets.texts(self.scores)
        return Lineup(sides, unrated=self.unrated, sets_counted=True)


def are_byes(names: Column) -> Bools:
    return names.matching(_BYE)


def from_scores(cells: Cells) -> Duels:
    columns = cells.columns("score1"), cells.columns("score2")
    mark_by_words(cells, [*columns[0], *columns[1]])
    if len(columns[0]) + len(columns[1]) == 1:
        share = _shares(cells, (columns[0] or columns[1])[0])
        return Duels(share if columns[0] else 1 - share)
    if len(columns[0]) == len(columns[1]) == 1:
        return _from_one_score_each(cells, columns[0][0], columns[1][0])
    first, second = ([cells.numbers(column, "score") for column in side] for side in columns)
    if len(first) != len(second):
        message = _("{file}: give score1 and score2 as many columns each.", file=cells.sheet.name)
        raise InputError(message)
    if "winner" not in cells.roles:
        for column, own, other in zip(columns[0], first, second, strict=True):
            cells.refuse(column, np.isnan(own) != np.isnan(other), one_score_missing)
    if not first:
        return Duels()
    mark_disqualified(cells, first[0], second[0])
    return count_sets(Sets.of_points(first, second, [*columns[0], *columns[1]]))


def _from_one_score_each(cells: Cells, first: Column, second: Column) -> Duels:
    """W or L in place of a score says who won. So does yes or no, or a 1 under "won"."""
    asked = all(
        hint(text) == "winner" for text in cells.headers("score1") + cells.headers("score2")
    )
    written = {word(text) for text in {*first.sample, *second.sample}}
    if written <= YES | NO and (asked or not written & {"0", "1"}) and written - BLANK:
        own, other = _shares(cells, first), _shares(cells, second)
        share = np.nan_to_num(own) / 2 - np.nan_to_num(other) / 2 + 0.5
        undecided = (share == 0.5) if "draw" in cells.roles else np.isnan(own) & np.isnan(other)
        return Duels(np.where(undecided, np.nan, share))
    own, other = _marks(first), _marks(second)
    shares = None
    if (marked := ~(np.isnan(own) & np.isnan(other))).any():
        shares = np.where(np.isnan(own), 1 - other, own)
        # Both cannot have lost: P and P is "postponed", and L and L a double forfeit.
        cells.leave_unplayed((own == 0) & (other == 0))
        first, second = first.only(np.isnan(own)), second.only(np.isnan(other))
    scores = cells.numbers(first, "score"), cells.numbers(second, "score")
    mark_by_scores(cells, *scores)
    mark_absent_opponents(cells, *scores)
    if "winner" not in cells.roles:
        cells.refuse(
            first, (np.isnan(scores[0]) != np.isnan(scores[1])) & ~marked, one_score_missing
        )
    return Duels(shares, scores)


def _shares(cells: Cells, column: Column) -> Floats:
    """One side's results: 1, 0.5 and 0, or marks such as W and yes."""
    texts = column.texts()
    marks = read_marks(text for text in texts.values if word(text) not in BLANK)
    share = texts.map(lambda text: marks.get(text, read_score(text)), np.float64)
    blank = texts.map(lambda text: word(text) in BLANK, np.bool_)
    wrong = ~np.isin(share, (1, 0.5, 0)) & ~blank
    cells.refuse(column, wrong, _not_a_share)
    return np.where(wrong, np.nan, share)


def _marks(column: Column) -> Floats:
    if not column.values.str.contains(r"^\p{L}+$").any():
        return constant(np.nan, len(column), np.float64)
    texts = column.texts()
    shares = read_marks(text for text in texts.values if word(text) in WON | DRAWN | LOST)
    return texts.map(shares.get, np.float64)


def count_sets(sets: Sets) -> Duels:
    """Most sets wins, whatever the points."""
    won, lost = sets.won()
    return Duels(np.sign(won - lost) / 2 + 0.5, (won, lost), sets=sets)


def _not_a_share(text: str) -> tuple[str, str]:
    remedy = _("Without score2, score1 is 1 for a win, 0.5 for a draw and 0 for a loss.")
    return _('"{text}" is not a result', text=text), remedy


def one_score_missing(_text: str) -> tuple[str, str]:
    return _("only one side has a score"), _("Fill in both scores, or neither.")


def add_draws(duels: Duels, cells: Cells) -> None:
    """From a yes or no, or from a word such as "draw" among other endings."""
    if column := cells.column("draw"):
        drawn = column.texts().map(lambda text: word(text) in DRAWN - {"t"}, np.bool_)
        drawn = drawn if drawn.any() else cells.flags(column, "draw") == 1
        duels.set_known_shares(np.where(drawn, 0.5, np.nan))


def point_out_other_scores(duels: Duels, cells: Cells, but: Bools | np.bool_ = np.False_) -> None:
    """Where the winner never has the higher score, the lowest wins."""
    if not duels.scores or duels.share is None or "winner" not in cells.roles:
        return
    lead = np.subtract(*duels.scores) * (duels.share - 0.5)
    against = (lead <= 0) & (duels.share != 0.5) & ~unrated_rows(duels, cells) & ~but
    if (lead > 0).any() and against.any():
        remark = _(
            "The winner was followed, although without the higher score: rows {rows}.",
            rows=cells.listed(against),
        )
        cells.remarks.append(remark)


def unrated_rows(duels: Duels, cells: Cells) -> Bools:
    return cells.unplayed | duels.unrated.filled() if duels.unrated else cells.unplayed
