"""Cards of golf and disc golf, on which the fewest strokes win."""

from dataclasses import replace

import numpy as np

from palmares.arrays import Bools, Floats
from palmares.formats.parts import list_rows
from palmares.formats.sheets.detect.hints import without_numbers
from palmares.formats.sheets.detect.roles import holds_numbers
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.vocabulary import english_words, is_points
from palmares.formats.values.numbers import read_score
from palmares.formats.values.words import words
from palmares.language import _
from palmares.plays.draft import Draft

_OF_GOLF = words("par, strokes, putts, schläge")
_HOLE = words("h, hole, trou, loch, hoyo, bahn")
_HOLES = (9, 18)
_MOST_EXTRA_HOLES = 3
_USUAL_STROKES = (2, 3, 4, 5, 6, 7, 8)
_STROKES = (20, 140)


def is_golf(cells: Cells) -> bool:
    """Points, as under Stableford, are no strokes. In French, "par" also says who did a thing."""
    if any(map(is_points, cells.headers("score") + cells.headers("score1"))):
        return False
    said = [english_words(header) for header in cells.sheet.headers]
    columns = list(zip(said, cells.sheet.columns, strict=False))
    if _holes(cells):
        return True
    # Disc golf's apps give the total, and how far it is from the course's par.
    lists_par = any("Par" in column.sample for column in cells.columns("player"))
    if "+/-" in cells.sheet.headers and (lists_par or any("course" in each for each in said)):
        return True
    measures = (without_numbers(each) for each, column in columns if holds_numbers(column))
    headed = {each[-1] for each in measures if each}
    # Poker has a gross and a net too, but no handicap.
    return bool(headed & _OF_GOLF or ("gross" in headed and "handicap" in headed))


def _holes(cells: Cells) -> list[Column]:
    columns = zip(map(english_words, cells.sheet.headers), cells.sheet.columns, strict=False)
    numbered = [(said, column) for said, column in columns if said and said[-1].isdecimal()]
    if len(named := [column for said, column in numbered if said[0] in _HOLE]) >= _HOLES[0]:
        return named
    # Innings and a quiz's rounds are numbered too, but have other figures.
    bare = [column for said, column in numbered if len(said) == 1]
    fit = len(bare) in _HOLES and all(column.mostly(_is_usual_for_a_hole) for column in bare)
    return bare if fit else []


def _strokes(cells: Cells, draft: Draft) -> Floats | None:
    """By hole and entry, with 0 for a hole that was not played."""
    if draft.entry_row is None or not (holes := _holes(cells)):
        return None
    per_row = (cells.interpret(hole, read_score)[0] for hole in holes)
    strokes: Floats = np.nan_to_num([cells.of_entries(each, draft) for each in per_row])
    # Holes may also be written against par, and Golf is a card game too.
    are_usual = np.isin(strokes, _USUAL_STROKES).sum() > 0.9 * np.count_nonzero(strokes)
    return strokes if are_usual else None


def as_a_card(cells: Cells, draft: Draft) -> Draft:
    """Without the course's par and whoever played no hole, and with those who left early last."""
    keep = draft.player.map(lambda name: name.lower() != "par", np.bool_)
    if (strokes := _strokes(cells, draft)) is None:
        return draft.with_entries(np.flatnonzero(keep))
    if (absent := keep & ~strokes.any(axis=0) & (draft.details["score"] == 0)).any():
        remark = _(
            "Those who played no hole were left out: rows {rows}.", rows=_rows(draft, absent)
        )
        cells.remarks.append(remark)
    kept = np.flatnonzero(keep & ~absent)
    draft = draft.with_entries(kept)
    assert draft.place is not None
    left_early = _did_not_finish(cells, draft, strokes[:, kept])
    return replace(draft, place=np.where(left_early, np.nan, draft.place))


def _rows(draft: Draft, entries: Bools) -> str:
    assert draft.entry_row is not None
    return list_rows(draft.entry_row[entries])


def _did_not_finish(cells: Cells, draft: Draft, strokes: Floats) -> Bools:
    """Per entry. Whoever left after a few holes has the fewest strokes, and has not won."""
    played, most = np.count_nonzero(strokes, axis=0), np.zeros(len(draft.row), np.int64)
    np.maximum.at(most, draft.play, played)
    missed = most[draft.play] - played
    before_a_play_off = np.isin(played, _HOLES) & (missed <= _MOST_EXTRA_HOLES)
    # A higher total includes holes that were not written down.
    is_partial = draft.details["score"] <= strokes.sum(axis=0)
    found: Bools = (played > 0) & (missed > 0) & is_partial & ~before_a_play_off
    if found.any():
        listed = _rows(draft, found)
        remark = _(
            "Those who played fewer holes than the others are last: rows {rows}.", rows=listed
        )
        cells.remarks.append(remark)
    return found


def may_be_golf(cells: Cells, score: Floats) -> bool:
    """Scores that could be the strokes of nine or eighteen holes, beside a course."""
    said = [english_words(header) for header in cells.sheet.headers]
    if not any(each in (("course",), ("course", "name"), ("golf", "course")) for each in said):
        return False
    are_points = any(map(is_points, cells.headers("score") + cells.headers("score1")))
    rounds = max(1, len(cells.roles.get("score", ()))) if "player" in cells.roles else 1
    low, high = np.nanpercentile(np.append(score[score != 0], score[:1]), [5, 95]) / rounds
    return bool(not are_points and _STROKES[0] <= low and high <= min(_STROKES[1], 2 * low))


def has_no_strokes(cells: Cells, score: Floats) -> bool:
    """A 0 among the strokes of whole rounds would win, but nobody can have played it."""
    if not (score == 0).any() or np.nanmin(score[score != 0], initial=np.inf) < _STROKES[0]:
        return False
    return may_be_golf(cells, score) or is_golf(cells)


def _is_usual_for_a_hole(cell: str) -> bool:
    return cell in ("2", "3", "4", "5", "6")
