"""A row per duel: two sides and a result, or a winner and a loser."""

from dataclasses import replace

import numpy as np

from palmares.arrays import Bools, Floats, constant
from palmares.errors import InputError
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.duels import Duels, count_sets, from_scores
from palmares.formats.sheets.shapes.lineup import Lineup, Side
from palmares.formats.sheets.shapes.names import (
    are_parted,
    holds_lists,
    members,
    names_apart,
    remark_on_losers,
    remark_on_teams,
)
from palmares.formats.sheets.shapes.sets import Sets, read_set_cells, stated_sets
from palmares.formats.sheets.shapes.side_words import with_side_words
from palmares.formats.sheets.shapes.tie_breaks import shoot_out_columns, shoot_outs, with_komi
from palmares.formats.sheets.shapes.unplayed import mark_by_scores
from palmares.formats.sheets.shapes.verdicts import Verdicts, read_verdicts
from palmares.formats.sheets.shapes.winner_names import read_losers
from palmares.formats.values.results import Result, read_result
from palmares.formats.values.words import DRAWN, word
from palmares.language import _
from palmares.plays.reasons import Reason
from palmares.plays.texts import Texts
from palmares.remedies import Code, Options, advise, joined


def read_two_sides(cells: Cells) -> Lineup:
    names = members(cells, [cells.columns("side1"), cells.columns("side2")])
    duels = from_scores(cells)
    if duels.scores and cells.roles.keys().isdisjoint(("winner", "result")):
        duels.scores = with_komi(cells, *duels.scores)
        if (share := shoot_outs(cells, *duels.scores)) is not None:
            duels.set_known_shares(share)

    def verdicts_of(role: str, column: Column) -> Verdicts:
        verdicts = read_verdicts(cells, role, column, names)
        return with_side_words(cells, column, verdicts, duels.scores)

    if len(cells.columns("result")) > 1:
        sets, unrated = read_set_cells(cells, "result", _no_result)
        duels = replace(count_sets(sets), unrated=unrated)
    elif column := cells.column("result"):
        _add_result(duels, cells, column, verdicts_of("result", column))
    if column := cells.column("winner"):
        verdicts = verdicts_of("winner", column)
        cells.refuse(column, verdicts.unread, _not_a_winner)
        duels.set_known_shares(verdicts.share)
    elif (losers := read_losers(cells, names)) is not None:
        duels.set_known_shares((losers[0] - losers[1]) / 2 + 0.5)
    _add_draws(duels, cells)
    duels.sets = stated_sets(cells) or duels.sets
    _point_out_other_scores(duels, cells)
    lineup = duels.lineup(names)
    for seat, side in enumerate(lineup.sides, 1):
        side.facts["seat"] = constant(seat, len(cells.sheet), np.float64)
    return lineup


def read_winner_loser(cells: Cells) -> Lineup:
    """The winner's column beats any score. There are no seats: seat 1 would always win."""
    duels = from_scores(cells) if "score2" in cells.roles else Duels()
    duels.share = constant(1, len(cells.sheet), np.float64)
    if column := cells.column("result"):
        texts = column.texts()
        results = [read_result(text) or Result() for text in texts.values]
        drawn = [result.share == 0.5 or result.first == result.second == 0.5 for result in results]
        duels.share = np.where(drawn, 0.5, 1)[texts.codes]
        duels.unrated = Texts(texts.codes, [result.unrated for result in results])
    _add_draws(duels, cells)
    if len(cells.columns("result")) > 1:
        duels.sets = read_set_cells(cells, "result", None)[0]
    elif column:
        duels.sets = duels.sets or Sets.of_results(results, texts.codes)
    duels.sets = stated_sets(cells) or duels.sets
    if duels.sets and not duels.scores:
        # Some write each result from their own side, even when they lost.
        duels.sets = duels.sets.turned(np.less(*duels.sets.won()) & ~_unrated(duels, cells))
        duels.scores = duels.sets.won()
    elif column and not duels.scores and (scores := _winners_first(cells, results)):
        duels.scores = scores[0][texts.codes], scores[1][texts.codes]
    _point_out_other_scores(duels, cells, but=_settle_level_scores(duels, cells))
    written = [cells.columns("winner"), cells.columns("loser")]
    winners, losers = names = names_apart(cells, written)
    # One winner and a list of losers is a free-for-all, not one against a team.
    free_for_all = len(winners) == 1 and holds_lists(cells, written[1])
    if are_parted(names, written):
        (remark_on_losers if free_for_all else remark_on_teams)(cells)
    if not free_for_all:
        return duels.lineup(names)
    drawn = duels.share == 0.5
    first = Side(winners, {"won": np.ones_like(drawn)}, present=True)
    others = [Side([loser], {"won": drawn}) for loser in losers]
    return Lineup([first, *others], unrated=duels.unrated)


def _winners_first(cells: Cells, results: list[Result]) -> tuple[Floats, Floats] | None:
    """Scores from one cell. None for 1-0 and ½-½, and where the lowest may have won throughout."""
    first, second = np.array([result[1:3] for result in results]).T
    winner_leads = (first > second).any() or cells.roles["loser"] < cells.roles["winner"]
    if not (winner_leads and (first + second > 1).any()):
        return None
    return np.fmax(first, second), np.fmin(first, second)


def _settle_level_scores(duels: Duels, cells: Cells) -> Bools:
    """Such a sheet has no other way to write a draw. But the winner may have won a tie-break.

    Returns the rows that the user must settle, or has.
    """
    level: Bools = constant(False, len(cells.sheet), np.bool_)
    if duels.sets or "draw" in cells.roles or shoot_out_columns(cells):
        return level
    if duels.scores:
        level = np.equal(*duels.scores) & (duels.scores[0] != 0)
    elif column := cells.column("result"):
        level = column.texts().map(_is_level, np.bool_)
    level = level & (duels.share == 1) & ~_unrated(duels, cells)
    if not (stated := cells.layout.meaning_of("level")):
        cells.refuse(cells.columns("winner")[0], level, _level_score)
    elif stated == "draw":
        duels.set_known_shares(np.where(level, 0.5, np.nan))
    return level


def _is_level(text: str) -> bool:
    return bool((result := read_result(text)) and result.first == result.second != 0)


def _point_out_other_scores(duels: Duels, cells: Cells, but: Bools | np.bool_ = np.False_) -> None:
    """Where the winner never has the higher score, the lowest wins."""
    if not duels.scores or duels.share is None or "winner" not in cells.roles:
        return
    lead = np.subtract(*duels.scores) * (duels.share - 0.5)
    against = (lead <= 0) & (duels.share != 0.5) & ~_unrated(duels, cells) & ~but
    if (lead > 0).any() and against.any():
        remark = _(
            "The winner was followed, although without the higher score: rows {rows}.",
            rows=cells.listed(against),
        )
        cells.remarks.append(remark)


def _unrated(duels: Duels, cells: Cells) -> Bools:
    return cells.unplayed | duels.unrated.filled() if duels.unrated else cells.unplayed


def _add_draws(duels: Duels, cells: Cells) -> None:
    """From a yes or no, or from a word such as "draw" among other endings."""
    if column := cells.column("draw"):
        drawn = column.texts().map(lambda text: word(text) in DRAWN - {"t"}, np.bool_)
        drawn = drawn if drawn.any() else cells.flags(column, "draw") == 1
        duels.set_known_shares(np.where(drawn, 0.5, np.nan))


def _add_result(duels: Duels, cells: Cells, column: Column, verdicts: Verdicts) -> None:
    cells.refuse(column, verdicts.unread, _no_result)
    results, codes = verdicts.results, verdicts.codes
    first, second = np.array([result[1:3] for result in results]).T
    scored = ~np.isnan(first)
    duels.sets = duels.sets or Sets.of_results(results, codes)
    duels.unrated = Texts(codes, [result.unrated for result in results])
    total = first + second
    if (first == 0.5).any() and np.isin(total[scored], (0, 1)).all():
        # Where a draw is ½-½, 0-0 says that neither came.
        duels.unrated = duels.unrated.with_text((total == 0)[codes], Reason.FORFEIT.words)
    if duels.scores is None and (total != 1)[scored].any():
        _check_sides_in_order(cells)
        duels.scores = first[codes], second[codes]
        mark_by_scores(cells, *duels.scores)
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


def _level_score(text: str) -> tuple[str, str]:
    draw, win = (
        advise(Code.GIVE_OPTIONS, options=Options(values={"level": meant}))
        for meant in ("draw", "win")
    )
    remedy = joined(_("Was it a draw?"), draw, _("Did a tie-break decide?"), win)
    return _('the score is level, but "{text}" is the winner', text=text), remedy
