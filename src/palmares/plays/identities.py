"""Who is who, where rows have a `player_id`. Names are rewritten, so later steps need only them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from palmares.arrays import Ints
from palmares.language import _
from palmares.plays.checks import problem_at
from palmares.plays.draft import Draft
from palmares.plays.log import Log
from palmares.plays.names import ROUNDED_ID, made_distinct, tidy
from palmares.plays.texts import Texts

# What programs write for a player who has no id, and an id that a spreadsheet has rounded.
_NO_ID = re.compile(rf"0*|[-?]+|n/?a|nan|none|null|#.*|{ROUNDED_ID}")


class Identities(NamedTuple):
    aliases: dict[str, str]
    """From the `player_key` of an earlier spelling to the name that replaced it."""
    notices: list[str]


def identify(drafts: Sequence[Draft]) -> Identities:
    """Give each id one name: its latest spelling, with a number if another id had that first.

    A row without an id belongs to the id that has its name. If several have, it is a problem.
    """
    uses = sorted(use for number, draft in enumerate(drafts) for use in _uses(draft, number))
    if not uses:
        return Identities({}, [])
    key = drafts[0].player_key
    latest = {use.id: use.name for use in uses}
    ids_of: defaultdict[str, set[str]] = defaultdict(set)
    for use in uses:
        ids_of[key(use.name)].add(use.id)
    others = {key(name) for draft in drafts for name in draft.player.values} - ids_of.keys()
    shown = dict(zip(latest, made_distinct([*latest.values(), *others], key), strict=False))
    for draft in drafts:
        _rename(draft, shown, ids_of)
    current = set(map(key, shown.values()))
    earlier = {
        use.name: shown[use.id]
        for use in uses
        if key(use.name) not in current and len(ids_of[key(use.name)]) == 1
    }
    notices = [
        _('"{old}" has the same id as "{new}", and is listed under that name.', old=old, new=new)
        for old, new in earlier.items()
    ]
    notices += [
        _(
            '"{name}" with the id {id} is another player, and is listed as "{other}".',
            name=name,
            id=id,
            other=shown[id],
        )
        for id, name in latest.items()
        if shown[id] != name
    ]
    return Identities({key(old): new for old, new in earlier.items()}, notices)


class _Use(NamedTuple):
    """The first or the last time that an id goes with a spelling. They sort by time."""

    moment: int
    file: int
    entry: int
    id: str
    name: str


def _id_key(text: str) -> str:
    """Spreadsheets turn 007 into 7 or 7.0. Blank for no id."""
    key = re.sub(r"^0*(\d+?)(\.0+)?$", r"\1", text.strip().lower())
    return "" if _NO_ID.fullmatch(key) else key


def _ids(draft: Draft) -> Texts:
    """Per entry. A guest has none, as each appearance is a player of its own."""
    written = draft.details.get("player_id") or Texts.same("", len(draft.play))
    ids = Texts(written.codes, [_id_key(text) for text in written.values])
    return ids if draft.guest is None or not any(ids.values) else ids.with_text(draft.guest, "")


def _uses(draft: Draft, file: int) -> Iterator[_Use]:
    ids = _ids(draft)
    if not any(ids.values):
        return
    moment = np.zeros(len(draft.row), np.int64) if draft.moment is None else draft.moment
    entries = np.flatnonzero(ids.filled() & draft.player.filled())
    entries = entries[np.argsort(moment[draft.play[entries]], kind="stable")]
    pair = _pairs(ids.codes[entries], draft.player.codes[entries])
    first = np.unique(pair, return_index=True)[1]
    last = len(pair) - 1 - np.unique(pair[::-1], return_index=True)[1]
    for entry in entries[np.union1d(first, last)].tolist():
        yield _Use(
            int(moment[draft.play[entry]]), file, entry, ids[entry], tidy(draft.player[entry])
        )


def _pairs(first: Ints, second: Ints) -> Ints:
    return first.astype(np.int64) << 32 | second


def _rename(draft: Draft, shown: dict[str, str], ids_of: dict[str, set[str]]) -> None:
    ids = _ids(draft)
    pair = _pairs(ids.codes, draft.player.codes)
    _pair, examples, codes = np.unique(pair, return_index=True, return_inverse=True)
    names, unclear = [], []
    for entry in examples.tolist():
        name = draft.player[entry]
        owners = {ids[entry]} if ids[entry] in shown else ids_of.get(draft.player_key(name), set())
        names.append(shown[min(owners)] if len(owners) == 1 else name)
        unclear.append(len(owners) > 1)
    member = True if draft.guest is None else ~draft.guest
    for entry in np.flatnonzero(np.array(unclear, np.bool_)[codes] & member).tolist():
        cause = _('several players are called "{name}"', name=draft.player[entry])
        draft.problems.append(problem_at(draft, entry, cause, _("Give this row its player_id.")))
    codes = np.where(member, codes, draft.player.codes + len(names)).astype(np.int32)
    draft.player = Texts(codes, [*names, *draft.player.values])


def agreeing_ids(log: Log) -> Texts:
    """The log's ids, changed as little as needed to be read back as the same players.

    Merged namesakes keep their latest id. An id that two players have stays with the later one.
    """
    if not any(log.player_id.values):
        return log.player_id
    ids = Texts(log.player_id.codes, [_id_key(text) for text in log.player_id.values])
    entries = np.flatnonzero(ids.filled() & ~log.guests[log.player])[::-1]
    last = np.unique(_pairs(ids.codes[entries], log.player[entries]), return_index=True)[1]
    codes = np.full(len(log.players), len(ids.values), np.int32)
    taken: set[str] = set()
    for entry in entries[np.sort(last)].tolist():
        if ids[entry] not in taken and codes[log.player[entry]] == len(ids.values):
            taken.add(ids[entry])
            codes[log.player[entry]] = ids.codes[entry]
    written = ids.codes.copy()
    written[entries] = codes[log.player[entries]]
    return Texts(written, [*log.player_id.values, ""])
