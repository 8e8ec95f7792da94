"""What can be wrong with a play. Kernels check no bounds, so nothing unchecked gets past here."""

from collections.abc import Iterator

import numpy as np

from palmares.arrays import Floats, Ints, owners, reduce_runs
from palmares.errors import InputError, Problem
from palmares.language import N_, _
from palmares.plays.columns import column_words
from palmares.plays.draft import Draft
from palmares.plays.places import repeats
from palmares.plays.texts import Texts

MAX_ENTRIES = 200_000_000
MAX_PLAYERS_PER_PLAY = 20_000

Found = Iterator[tuple[int, Problem]]

# Column: lowest, highest, whole numbers only, remedy.
_RANGES = {
    "place": (1, 1e9, False, N_("Places start at 1; leave the cell empty for an unplaced side.")),
    "score": (-1e100, 1e100, False, N_("Write a number, or leave the cell empty.")),
    "seat": (1, 1e6, True, N_("Seats are whole numbers from 1.")),
    "handicap": (0, 100, False, N_("A handicap is a factor from 0 to 100, such as 0.8.")),
    "experience": (1, 1e9, True, N_("Count the player's plays of this title, this one included.")),
}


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


def _at(draft: Draft, entry: int, cause: str, remedy: str) -> tuple[int, Problem]:
    return int(draft.play[entry]), Problem(draft.where(entry), cause, remedy)


def wrong_numbers(draft: Draft) -> Found:
    for column, (lowest, highest, whole, remedy) in _RANGES.items():
        values: Floats | None = getattr(draft, column)
        if values is None:
            continue
        wrong = values < lowest
        if float(np.fmax.reduce(values, initial=0)) > highest:
            wrong |= values > highest
        if whole and values.dtype.kind == "f":
            wrong |= values > np.floor(values)
        for entry in np.flatnonzero(wrong).tolist():
            cause = _(
                "{player} has a {column} of {value}",
                player=draft.player[entry],
                column=column_words(column),
                value=f"{values[entry]:g}",
            )
            yield _at(draft, entry, cause, _(remedy))


def wrong_players(draft: Draft, player: Texts, offsets: Ints) -> Found:
    """`offsets` delimits each play's entries."""
    wrong = repeats(player.codes, offsets)
    if "" in player.values:
        wrong |= ~player.filled()
    for entry in np.flatnonzero(wrong).tolist():
        if not player[entry]:
            yield _at(draft, entry, _("a player's name is missing"), _("Fill it in."))
            continue
        cause = _(
            "{player} appears twice in play {play}",
            player=player[entry],
            play=draft.play_name(draft.play[entry]),
        )
        remedy = _("Correct the name, or give each play its own id.")
        yield _at(draft, entry, cause, remedy)


def wrong_teams(draft: Draft, entries: Ints) -> Found:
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
        yield _at(draft, entry, cause, remedy)
