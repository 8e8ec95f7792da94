"""A row per participant, of which the plain form is one."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl

from palmares.arrays import Bools, Floats, Ints, is_sorted
from palmares.formats.sheets.detect.full_names import full_name
from palmares.formats.sheets.detect.lists import parts_of
from palmares.formats.sheets.detect.named_players import list_each_other
from palmares.formats.sheets.detect.roles import holds_numbers, places_or_scores
from palmares.formats.sheets.detect.runs import is_once_for_each_play, places_start_again
from palmares.formats.sheets.detect.stakes import is_a_stake, pay_for
from palmares.formats.sheets.load.column import Column, own_categories
from palmares.formats.sheets.shapes.cells import Cells, not_a_number
from palmares.formats.sheets.shapes.duels import are_byes
from palmares.formats.sheets.shapes.empty_scores import mark_empty_plays
from palmares.formats.sheets.shapes.lineup import Lineup, Side
from palmares.formats.sheets.shapes.names import joiner_of_pairs, named_in, stated_joiner
from palmares.formats.sheets.shapes.not_counted import require_whole_void_plays
from palmares.formats.sheets.vocabulary import is_given_name, kind_of
from palmares.formats.values.dates import is_full_date
from palmares.formats.values.marks import read_marks
from palmares.formats.values.numbers import is_fault, read_place, read_score
from palmares.formats.values.results import read_result
from palmares.formats.values.words import DRAWN, LOST, NO_ID, WON, word
from palmares.language import _
from palmares.plays.fields import ENTRY_DETAILS
from palmares.plays.texts import Texts


def read_participants(cells: Cells) -> Lineup:
    play, players = _number_plays(cells), _players(cells)
    require_whole_void_plays(cells, play)
    facts: dict[str, Any] = {}
    if column := cells.column("place"):
        facts["place"] = _without_unranked(cells.numbers(column, "place"), play)
    if column := cells.column("team"):
        facts["team"] = column.texts()
    elif pairs := _pairs(cells):
        facts["team"] = pairs.texts()
    # Scores are read below: whether text may stand for one depends on the other columns.
    for name in (field.name for field in ENTRY_DETAILS if field.name != "score"):
        if (values := cells.detail(name)) is not None:
            facts[name] = values
    if "seat" in facts and not cells.sheet.is_plain_form:
        facts["seat"] = _from_one(facts["seat"], play)
    if "team" in facts and set(facts["team"].values) == {"NA"}:
        del facts["team"]  # How R writes an empty column.
    if column := cells.column("guest"):
        facts["guest"] = cells.flags(column, "guest") == 1
    if column := cells.column("winner") or cells.column("result"):
        facts |= _outcomes(cells, column, play, players)
    if (column := cells.column("draw")) and "won" in facts:
        # Beside a winner, it is a tie for a lower place.
        drawn = (cells.flags(column, "draw") == 1) & ~_in_plays_with(facts["won"], play)
        facts["won"] = facts["won"] | drawn
    present = np.ones(len(play), np.bool_)
    if column := cells.column("unrated"):
        # The plain form holds a play without players as one row that gives only the reason.
        present = ~column.filled() | (np.bincount(play)[play] > 1)
    if column := cells.column("score"):
        is_sum = len(cells.roles["score"]) > 1
        facts |= _sums(cells) if is_sum else _scores(cells, column, play, facts, present)
        if facts.keys().isdisjoint(("place", "won")):
            mark_empty_plays(cells, facts["score"], play, has_teams="team" in facts)
    if (column := cells.column("by_score")) and facts.keys() >= {"place", "score"}:
        derived = cells.flags(column, "by_score") == 1
        derived &= ~_against_scores(facts["place"], facts["score"], play)
        facts["place"] = np.where(derived, np.nan, facts["place"])
    return Lineup([Side(players, facts, present)], play)


def _players(cells: Cells) -> list[Column]:
    """Several columns make a team, except for a given name and a family name."""
    columns, given = cells.columns("player"), list(map(is_given_name, cells.headers("player")))
    if joiner := stated_joiner(cells, columns) or joiner_of_pairs(cells, columns):
        return [part for column in columns for part in parts_of(column, joiner, cells.sheet.name)]
    if sorted(given) != [False, True]:
        return columns
    return [full_name(*(columns if given[0] else columns[::-1]))]


def _pairs(cells: Cells) -> Column | None:
    """Where partners have a row each and name each other, the first of their names is the team."""
    plays, (own, *more) = cells.columns("play")[0], cells.columns("player")
    for at, column in cells.unused().items():
        is_partner = kind_of(cells.sheet.headers[at]) == "partner"
        if is_partner and not more and list_each_other(plays, own, column):
            cells.consulted.add(at)
            names = pl.DataFrame({"own": own.series(), "partner": column.series()})
            return Column.split(names.select(pl.min_horizontal(pl.all().str.to_lowercase())))[0]
    return None


def _number_plays(cells: Cells) -> Ints:
    if cells.parts_plays_by_place:
        return _number_by_places(cells)
    ids = cells.column("play") or Column.blank(len(cells.sheet))
    whole = ids.values.cast(pl.Float64, strict=False)
    counted = (whole.abs() < 2**53) & ids.values.str.contains(r"^\d+(\.0+)?$")
    if (counted | (ids.values == "")).filter(ids.in_use()).fill_null(False).all():
        key = ids.spread(whole.fill_null(-1).to_numpy())
    else:
        # Taken as an id, "NaN" would silently cut its row off from the rest of the play.
        cells.refuse(ids, ids.matching(NO_ID), _missing_id)
        alike = ids.values.str.normalize("NFKC").str.to_lowercase().cast(own_categories())
        key = ids.spread(alike.to_physical().to_numpy())
    filled = ids.filled()
    if not filled.all():
        written = key[filled]
        # Ids written once, beside each play's first player, hold for the rows below.
        by_date = any(column.mostly(is_full_date) for column in cells.columns("play"))
        once_each = by_date and is_once_for_each_play(filled)
        if filled[0] and (once_each or not (written[1:] == written[:-1]).any()):
            return np.cumsum(filled, dtype=np.int32) - 1
        cells.refuse(ids, ~filled, _missing_id)
    opens = np.append(True, key[1:] != key[:-1])
    run = np.cumsum(opens, dtype=np.int32) - 1
    if is_sorted(key):
        return run
    _ids, first, inverse = np.unique(key[opens], return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first)).astype(np.int32)[inverse][run]


def _number_by_places(cells: Cells) -> Ints:
    """A play begins where the places start again, or where the rest of its id changes."""
    (place,) = cells.roles["place"]
    opens = places_start_again(cells.interpret(cells.sheet.columns[place], read_place)[0])
    for column in (cells.sheet.columns[at] for at in cells.roles["play"] if at != place):
        codes = column.texts().codes
        opens[1:] |= (codes[1:] != codes[:-1]) & column.filled()[1:]
    return np.cumsum(opens, dtype=np.int32) - 1


def _missing_id(_text: str) -> tuple[str, str]:
    return _("the play id is missing"), _("Fill it in.")


def _in_plays_with(marked: Bools, play: Ints) -> Bools:
    found = np.zeros(len(play), np.bool_)
    found[play[marked]] = True
    return found[play]


def _without_unranked(place: Floats, play: Ints) -> Floats:
    """Where places start at 1, a play in which everyone has 0 has no result."""
    if not (zero := place == 0).any() or (zero & _in_plays_with(place > 0, play)).any():
        return place
    return place if zero.all() else np.where(zero, np.nan, place)


def _from_one(seat: Floats, play: Ints) -> Floats:
    """Programs count seats from 0, or give 0 to everyone whose seat they do not know."""
    if not (zero := seat == 0).any():
        return seat
    zeros = np.bincount(play, zero)[play]
    if np.count_nonzero(zeros[seat > 0] == 1) > np.count_nonzero(seat > 0) / 2:
        return np.where(zeros > 1, np.nan, seat + 1)
    return np.where(zero, np.nan, seat)


def _against_scores(place: Floats, score: Floats, play: Ints) -> Bools:
    """The rows of plays where the highest score does not win, as after a correction by hand."""
    order = np.lexsort((-score, play))
    places, scores = np.nan_to_num(place[order], nan=1e300), np.nan_to_num(score[order], nan=-1e300)
    differs = np.zeros(len(play), np.bool_)
    differs[order[1:]] = np.sign(np.diff(places)) != np.sign(-np.diff(scores))
    differs[order[1:]] &= np.diff(play[order]) == 0
    return _in_plays_with(differs, play)


def _outcomes(cells: Cells, column: Column, play: Ints, players: list[Column]) -> dict[str, Any]:
    """A mark beside each winner, a word for each player, or the winning player or team."""
    if "winner" not in cells.roles and holds_numbers(column) and not column.mostly(_is_word):
        return _numeric_result(cells, column)
    texts = column.texts()
    named, _understood = named_in(cells, column, [players + cells.columns("team")])
    marks = read_marks(texts.values)
    shares = texts.map(lambda text: marks.get(text, _share_beside_scores(text)), np.float64)
    marked, known = shares > 0, ~np.isnan(shares)
    # Teams may be called 0 and 1. A play whose rows say both has marks.
    says_both = _in_plays_with(marked, play) & _in_plays_with((shares == 0) & texts.filled(), play)
    by_name = _in_plays_with(named[0], play) & ~says_both
    cells.leave_unplayed(~_in_plays_with(~are_byes(column), play))
    remedy = _("Write win, draw or loss, or yes beside each winner.")
    cells.refuse(
        column, ~known & ~by_name, lambda text: (_('"{text}" is not a result', text=text), remedy)
    )
    return {"won": np.where(by_name, named[0], marked)}


def _share_beside_scores(text: str) -> float | None:
    """As in "Win (21-15)"."""
    result = read_result(text) if text[:1].isalpha() else None
    return result.share if result and not (result.unrated or np.isnan(result.first)) else None


def _is_word(text: str) -> bool:
    return word(text) in WON | DRAWN | LOST


def _numeric_result(cells: Cells, column: Column) -> dict[str, Any]:
    """1, 0.5 and 0 are shares of a win. Other numbers could be places as well as scores."""
    values = cells.numbers(column, "score")
    if (values > 1).any() and (values < 0).any():
        return {"score": values}
    if (values > 1).any():
        raise places_or_scores(cells.sheet, cells.roles["result"])
    return {"won": values > 0}


def _sums(cells: Cells) -> dict[str, Floats]:
    parts = np.array([cells.numbers(column, "score") for column in cells.columns("score")])
    cells.remarks.append(_("The score is the sum of these columns."))
    return {"score": np.where(np.isnan(parts).all(axis=0), np.nan, np.nansum(parts, 0).round(9))}


def _scores(
    cells: Cells, column: Column, play: Ints, facts: dict[str, Any], counts: Bools
) -> dict[str, Floats | Texts]:
    """Text in place of a score is kept as a note, unless the play's order depends on it."""
    read = partial(read_score, decimal=cells.decimal_mark(column))
    score, unread = cells.interpret(column, read)
    score = _less_stakes(cells, score)
    if not unread.any():
        return {"score": score}
    note = column.only(unread).texts()
    decided = facts.get("won", False) | ~np.isnan(facts.get("place", np.full(len(play), np.nan)))
    needed = _in_plays_with(~np.isnan(score), play) & ~_in_plays_with(decided, play)
    if np.isnan(score).all() and not decided.any():
        needed = counts
    faulty = note.map(is_fault, np.bool_)
    cells.refuse(column, unread & (needed | faulty), partial(not_a_number, "score"))
    return {"score": score, "note": facts.get("note", note)}


def _less_stakes(cells: Cells, takings: Floats) -> Floats:
    for at, column in cells.unused().items():
        if is_a_stake(cells.sheet.headers[at]):
            stakes = cells.interpret(column, read_score)[0]
            if pay_for(stakes, takings):
                remark = _('"{header}" was taken off each score.', header=cells.sheet.label(at))
                cells.remarks.append(remark)
                return np.round(takings - np.nan_to_num(stakes), 9)
    return takings
