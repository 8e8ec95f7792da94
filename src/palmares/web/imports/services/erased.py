"""Keep erased names out of an import. Their plays go to the player's stand-in."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import chain

from palmares.plays.fingerprints import fingerprints, fingerprints_as_written
from palmares.plays.log import Log
from palmares.plays.mentions import plain_words
from palmares.plays.names import name_key
from palmares.web.core.names import Names
from palmares.web.core.snapshot import Snapshot
from palmares.web.models import Entry, ErasedName
from palmares.web.names.services.erased import ErasedInLog, Of


def erased_in_file(
    log: Log, same_as: Mapping[str, str], someone_else: Collection[str] = ()
) -> tuple[ErasedInLog, dict[str, str]]:
    """The file's erased players, and those of the aliases `same_as` that hold no erased name.

    `someone_else` holds the names that the organiser says are a newcomer's.
    """
    found = ErasedInLog.find(log)
    players = _erased_by_first_release(log, found.names) | found.players
    players = {name: row for name, row in players.items() if name not in someone_else}

    def erased_row(name: str) -> int | None:
        known = name in someone_else or found.names.find(name) is not None
        return None if known else players.get(name) or found.digests.player_called(name)

    aliases = {}
    for name, other in same_as.items():
        if (row := erased_row(other)) and found.names.find(name) is None:
            players[name] = row
        elif not (row or erased_row(name)):
            aliases[name] = other
    return replace(found, players=players), aliases


def knowing(erased: ErasedInLog, club: Snapshot) -> Snapshot:
    """The club, with the file's erased names as spellings of their stand-ins."""
    spellings = {name_key(name): row for name, row in erased.players.items()}
    return replace(club, players=replace(club.players, by_key=club.players.by_key | spellings))


def remember_spellings(erased: ErasedInLog) -> None:
    """Those that were known only by an outside id, an alias or a play."""
    for name, row in erased.players.items():
        erased.digests.remember(Of.NAME, [plain_words(name)], row)


def _erased_by_first_release(log: Log, players: Names) -> dict[str, int]:
    """0.1.0 kept no digests. But in a play that it imported, the one unknown name is theirs."""
    digested = ErasedName.objects.values_list("player", flat=True)
    known = {players.main[row] for row in digested}
    rows: dict[str, set[int]] = {}
    erased = Entry.objects.filter(player__erased=True).values_list("play__origin", "player")
    for origin, row in erased:
        if players.main[row] not in known:
            rows.setdefault(origin, set()).add(row)
    found = {}
    origins = (fingerprints(log), fingerprints_as_written(log)) if rows else ()
    for at, origin in chain.from_iterable(map(enumerate, origins)):
        if len(rows.get(origin, ())) == 1:
            members = (entry.player for entry in log.play(at).entries if not entry.guest)
            if len(unknown := [name for name in members if players.find(name) is None]) == 1:
                (found[unknown[0]],) = rows[origin]
    return found
