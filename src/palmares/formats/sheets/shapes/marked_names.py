"""A remark after a name, as in "Hugh (sub)", makes no second player."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from palmares.arrays import Ints
from palmares.formats.parts import abbreviate
from palmares.formats.people import guest_matcher
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.names import remark_on_names
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.plays.texts import Texts, intern

# Other words may tell namesakes apart, as "(B)" does, and a star may mark a changed deck.
_OF_THAT_PLAY = (
    r"sub\.?|substitute|stand-in|(sub(bing|bed)?|standing in|playing|in) for \w.*|"
    r"((came|arrived|joined) )?late|left early|injured|captain|capt\.?|host|dealer|"
    r"remplaçante?|capitaine|en retard|ersatz|kapitän|замена|капитан|опоздала?"
)
_OF_A_NEWCOMER = (
    r"new( player| member)?|debut|first (time|game|night)|guest|visitor|"
    r"nouveau|nouvelle|invitée?|neu|gast|новичок|гость"
)
_MARKED = re.compile(
    rf"(?P<name>.*?\S)\s*[(\[]"
    rf"((?P<role>{_OF_THAT_PLAY})|(?P<newcomer>{_OF_A_NEWCOMER})|for \w.*)[)\]]",
    re.IGNORECASE,
)
_LONGEST = 120


def without_marks(cells: Cells, draft: Draft) -> Draft:
    """A name that the user has given an alias, or made a guest, stays as it is written."""
    names, layout = draft.player.values, cells.layout
    if layout.team_separator == "":
        return draft
    key, is_guest = layout.player_key, guest_matcher(layout.guests)
    stated = {key(name) for alias in layout.aliases.items() for name in alias}
    marked = [
        found
        for name in dict.fromkeys(name for name in names if name.endswith((")", "]")))
        if len(name) <= _LONGEST and (found := _MARKED.fullmatch(name))
        if key(name) not in stated and not is_guest(name)
    ]
    if not marked:
        return draft
    turns, bare = _turns_by_player(draft), {}
    for found in marked:
        own, others = turns[key(found[0])], turns[key(found["name"])]
        if len(own) and _is_one_player(found, own, others):
            bare[found[0]] = found["name"]
            turns[key(found["name"])] = np.union1d(own, others)
    if not bare:
        return draft
    pairs = abbreviate([f'"{written}" = "{name}"' for written, name in bare.items()])
    remark_on_names(cells, _("A mark after a name was left out: {pairs}.", pairs=pairs))
    return replace(draft, player=Texts(draft.player.codes, [bare.get(n, n) for n in names]))


def _turns_by_player(draft: Draft) -> defaultdict[str, Ints]:
    """Each player's plays, numbered in the order in which they were played."""
    moment = np.zeros(len(draft.row)) if draft.moment is None else draft.moment
    turn = np.argsort(np.argsort(moment, kind="stable"))[draft.play]
    (of_value,), keys = intern([draft.player_key(name) for name in draft.player.values])
    player = of_value[draft.player.codes]
    ends = np.cumsum(np.bincount(player, minlength=len(keys)))[:-1]
    turns = np.split(turn[np.argsort(player, kind="stable")], ends)
    return defaultdict(lambda: turn[:0], zip(keys, turns, strict=True))


def _is_one_player(found: re.Match[str], marked: Ints, bare: Ints) -> bool:
    """Two who have met are two people. So are a newcomer and someone who had played before."""
    if not len(bare):
        return bool(found["role"])
    if np.isin(marked, bare).any():
        return False
    return not found["newcomer"] or bool(marked.max() < bare.min())
