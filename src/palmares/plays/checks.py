"""What can be wrong with a play. Compiled code checks no bounds, so it relies on these checks."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from palmares.arrays import Bools, Ints, owners, reduce_runs
from palmares.errors import InputError, Problem
from palmares.language import _
from palmares.plays.columns import column_words
from palmares.plays.draft import Draft
from palmares.plays.fields import DETAILS, PLACE, Level
from palmares.plays.kinds import Kind, Number
from palmares.plays.places import repeats
from palmares.plays.texts import Texts

MAX_ENTRIES = 200_000_000
MAX_PLAYERS_PER_PLAY = 20_000

Problems = Iterator[tuple[int, Problem]]
"""Each with the index of its play."""


def check_size(draft: Draft, sizes: Ints) -> None:
    if len(draft.play) > MAX_ENTRIES:
        message = _("A log holds at most {limit} results. Split it.", limit=MAX_ENTRIES)
        raise InputError(message)
    if sizes.max(initial=0) > MAX_PLAYERS_PER_PLAY:
        play = int(sizes.argmax())
        cause = _(
            "play {play} has {count} players, and the limit is {limit}",
            play=draft.play_name(play),
            count=sizes[play],
            limit=MAX_PLAYERS_PER_PLAY,
        )
        remedy = _("Check that each play has its own id.")
        raise InputError.listing([Problem(f"{draft.source} {draft.row[play]}", cause, remedy)])


def problem_at(draft: Draft, entry: int, cause: str, remedy: str) -> tuple[int, Problem]:
    return int(draft.play[entry]), Problem(draft.where(entry), cause, remedy)


def wrong_values(draft: Draft) -> Problems:
    """The cells that their field does not accept."""
    if draft.place is not None:
        yield from _wrong_cells(draft, "place", PLACE, draft.place, per_play=False)
    for name, field in DETAILS.items():
        if name in draft.details:
            per_play = field.level is Level.PLAY
            yield from _wrong_cells(draft, name, field.kind, draft.details[name], per_play)


def _wrong_cells(draft: Draft, name: str, kind: Kind, column: Any, per_play: bool) -> Problems:
    for at in np.flatnonzero(kind.wrong(column)).tolist():
        value = f"{column[at]:g}" if isinstance(kind, Number) else column[at][:60]
        if isinstance(kind, Number) and not per_play:
            cause = _(
                "{player} has a {column} of {value}",
                player=draft.player[at],
                column=column_words(name),
                value=value,
            )
        else:
            cause = _('"{text}" is not valid under {column}', text=value, column=column_words(name))
        if per_play:
            yield at, Problem(f"{draft.source} {draft.row[at]}", cause, _(kind.remedy))
        else:
            yield problem_at(draft, at, cause, _(kind.remedy))


def wrong_players(draft: Draft, player: Texts, offsets: Ints) -> Problems:
    """`offsets` delimits each play's entries."""
    wrong = repeats(player.codes, offsets)
    if "" in player.values:
        wrong |= ~player.filled()
    for entry in np.flatnonzero(wrong).tolist():
        if not player[entry]:
            yield problem_at(draft, entry, _("a player's name is missing"), _("Fill it in."))
            continue
        cause = _(
            "{player} appears twice in play {play}",
            player=player[entry],
            play=draft.play_name(draft.play[entry]),
        )
        remedy = _("Correct the name, or give each play its own id.")
        yield problem_at(draft, entry, cause, remedy)


def wrong_teams(draft: Draft, entries: Ints) -> Problems:
    """`entries` delimits each side's entries."""
    if draft.place is None or draft.team is None:
        return
    best = reduce_runs(np.fmin, draft.place, entries)
    for entry in np.flatnonzero(draft.place > best[owners(entries)]).tolist():
        cause = _(
            'the members of team "{team}" have different places in play {play}',
            team=draft.team[entry],
            play=draft.play_name(draft.play[entry]),
        )
        remedy = _("Give them one place, or leave the team empty if they played apart.")
        yield problem_at(draft, entry, cause, remedy)


def differing_members(draft: Draft, column: str, differs: Bools) -> Problems:
    for entry in np.flatnonzero(differs).tolist():
        cause = _(
            "{player} and a team-mate differ in their {column}",
            player=draft.player[entry],
            column=column_words(column),
        )
        yield problem_at(draft, entry, cause, _("Write it once for the team, or the same for all."))
