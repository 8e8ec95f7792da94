"""Sheets in which the lowest score wins: by the user, by a column, or by the game."""

import re
from dataclasses import replace

import numpy as np

from palmares.arrays import Bools, Floats, tally
from palmares.formats.parts import abbreviate
from palmares.formats.sheets.detect.figures import absence_question
from palmares.formats.sheets.detect.roles import Question, holds_numbers
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.golf import (
    as_a_card,
    has_no_strokes,
    is_golf,
    may_be_golf,
)
from palmares.formats.sheets.shapes.known_games import WON_BY_THE_LOWEST, is_named_after
from palmares.formats.sheets.shapes.named_entries import (
    SAYS_WON,
    are_first,
    entries_named,
    without_won,
)
from palmares.formats.sheets.vocabulary import english_words, is_points, written_words
from palmares.formats.values.numbers import LAP, read_score
from palmares.formats.values.results import MOST_GAMES
from palmares.formats.values.words import BLANK, NO, YES, word, words
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.plays.titles import Title
from palmares.remedies import Code, Options, advise, joined

_FEWER_WINS = words("penalty, time")
_LOW, _HIGH = words("low, lower, lowest"), words("high, higher, highest")
_LOWEST_WINS = re.compile(
    r"(?i)\b(low(er|est)?|fewest|least)( (score|total|points|time))? (wins?|is (better|best))\b"
)
_WINS = words("winner, wins, best, better")


def with_lowest_first(cells: Cells, draft: Draft) -> Draft:
    """With places from the scores. The user's own word on it is the value of "lowest"."""
    score, stated = _undecided(draft), cells.layout.meaning_of("lowest")
    if score is None or stated == "loss":
        return draft
    if (remark := _why_lowest(cells) or _by_other_columns(cells, draft)) or stated == "win":
        cells.remarks.append("" if stated else _with_the_way_back(remark))
        titles = draft.games
        by_highest = titles.map(lambda name: cells.layout.lowest_wins_in(name) is False, np.bool_)
        place = np.where(by_highest[draft.play], np.nan, _as_places(score))
        draft = as_a_card(cells, replace(draft, place=place))
        if has_no_strokes(cells, draft.details["score"]):
            cells.question = absence_question(cells.sheet, "0", None)
        return draft
    for at in cells.unused():
        if (rows := _stated_lowest(cells, at)) is not None and rows.any():
            remark = _(
                'The lowest score wins where "{header}" says so. Does the highest always win?',
                header=cells.sheet.label(at),
            )
            cells.remarks.append(_with_the_way_back(remark))
            lowest_wins = cells.of_plays(rows, draft)[draft.play]
            return replace(draft, place=np.where(lowest_wins, _as_places(score), np.nan))
    return draft


def with_known_titles(cells: Cells, draft: Draft) -> Draft:
    """Where nothing in the sheet says which score wins, the game's name may."""
    if (score := _undecided(draft)) is None:
        return draft
    names = {
        name or cells.layout.title or "" for name in (draft.game.values if draft.game else [""])
    }
    stated = {name: cells.layout.lowest_wins_in(name) for name in sorted(names)}
    draft = replace(
        draft, titles=[Title(name, lowest_wins=True) for name in stated if stated[name]]
    )
    are_games = "sets" in draft.details or np.nanmax(score, initial=0) <= MOST_GAMES
    if are_games or cells.layout.meaning_of("lowest") or None not in stated.values():
        return draft
    known = [name for name in stated if word(name) in WON_BY_THE_LOWEST and stated[name] is None]
    if not known:
        # Both are only hints: "Hearts" may as well be a team, and races have courses too.
        file = cells.sheet.name
        if is_named_after(cells, WON_BY_THE_LOWEST):
            cause = _("{file} is named after a game that the lowest score wins.", file=file)
            cells.question = _which_wins(cause)
        elif may_be_golf(cells, score):
            cells.question = _which_wins(_("{file} has a course, and may be golf.", file=file))
        return draft
    remark = _("In {titles}, the lowest score wins. Does the highest?", titles=abbreviate(known))
    cells.remarks.append(_with_the_way_back(remark))
    return replace(draft, titles=[*draft.titles, *(Title(one, lowest_wins=True) for one in known)])


def ask_about_ranks(cells: Cells, draft: Draft) -> Draft:
    """In sailing and angling, the first has 1 point."""
    score = _undecided(draft)
    if score is None or draft.entry_row is None or cells.layout.meaning_of("lowest"):
        return draft
    plays = len(draft.row)
    if plays < 3 or len(score) <= 2.5 * plays or not any(map(is_points, cells.headers("score"))):
        return draft
    if (score > tally(draft.play, plays).max()).any():
        return draft
    order = np.lexsort((score, draft.play))
    follows = np.append(False, np.diff(draft.play[order]) == 0)
    if np.mean(score[order] == np.where(follows, np.roll(score[order], 1) + 1, 1)) < 0.8:
        return draft
    # People list the winner first. In another order, a catch's weight may fall as points rise.
    columns = filter(holds_numbers, cells.unused().values())
    figures = [-cells.sheet.rows, *(cells.interpret(one, read_score)[0] for one in columns)]
    steps = (np.diff(cells.of_entries(each, draft)[order])[follows[1:]] for each in figures)
    falling = [np.mean(step < 0) for step in steps]
    if falling[0] > 0.1 and max(falling) >= 0.9:
        cause = _("{file}: the scores run 1, 2, 3 in each play.", file=cells.sheet.name)
        cells.question = _which_wins(cause)
    return draft


def _as_places(score: Floats) -> Floats:
    """In the same order, and none below 1."""
    places: Floats = score - np.nanmin(score, initial=0) + 1
    return places


def _undecided(draft: Draft) -> Floats | None:
    """The scores, if nothing else says who won."""
    return draft.details.get("score") if draft.place is None and draft.won is None else None


def _with_the_way_back(remark: str) -> str:
    return joined(remark, advise(Code.GIVE_OPTIONS, options=Options(values={"lowest": "loss"})))


def _which_wins(cause: str) -> Question:
    return Question(joined(cause, *_choices_of_direction(), separator="\n  "))


def _choices_of_direction() -> list[str]:
    meant = {_("The highest wins"): "loss", _("The lowest wins"): "win"}
    return [
        advise(Code.READ_AS, example=text, options=Options(values={"lowest": meant[text]}))
        for text in meant
    ]


def _why_lowest(cells: Cells) -> str:
    if is_golf(cells):
        return _("This looks like golf, so the lowest score wins. Does the highest?")
    if any(
        column.mostly(LAP.fullmatch) for column in cells.columns("score") + cells.columns("score1")
    ):
        return _("These are times, so the lowest wins. Does the highest?")
    # Above a sheet of several titles, it may speak of one of them.
    heading = "" if "game" in cells.roles else cells.sheet.heading
    for text in (heading, *cells.headers("score"), *cells.headers("score1")):
        if _LOWEST_WINS.search(text) and (_HIGH | {"most"}).isdisjoint(written_words(text)):
            return _('"{text}" says that the lowest wins. Does the highest?', text=text[:80])
    for header in cells.headers("score")[:1] if "player" in cells.roles else ():
        if not _FEWER_WINS.isdisjoint(english_words(header)):
            return _('Under "{header}", the lowest wins. Does the highest?', header=header)
    return ""


def _by_other_columns(cells: Cells, draft: Draft) -> str:
    """A remark, if the losers nearly always have most, or those who "won" have least."""
    for at, column in cells.unused().items():
        label = cells.sheet.label(at)
        if "loser" in english_words(cells.sheet.headers[at]):
            named, sign = entries_named(cells, draft, column), 1
            remark = _(
                '"{header}" names whoever has most, so the lowest wins. Does the highest?',
                header=label,
            )
        elif column.sample and column.mostly(SAYS_WON.search):
            named, sign = entries_named(cells, draft, without_won(column)), -1
            remark = _(
                '"{header}" names whoever has least, so the lowest wins. Does the highest?',
                header=label,
            )
        else:
            continue
        # A tie shows nothing, as it is first either way.
        agrees, denies = (are_first(way * draft.details["score"], draft) for way in (-sign, sign))
        if (named := named & ~(agrees & denies)).sum() > 2 and agrees[named].mean() >= 0.9:
            return remark
    return ""


def _stated_lowest(cells: Cells, at: int) -> Bools | None:
    """From a yes or no under "lowest wins" or "high score wins"."""
    said, column = set(english_words(cells.sheet.headers[at])), cells.sheet.columns[at]
    if not (said & _WINS and said & (_LOW | _HIGH)):
        return None
    lowest = YES if said & _LOW else NO - BLANK
    return column.among(lowest)
