"""Plays that keep one id wherever they are exported, so that overlapping files count them once."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from palmares.formats.parts import Part
from palmares.formats.people import rename
from palmares.language import N_, ngettext
from palmares.plays.names import name_key
from palmares.plays.texts import Texts

BG_STATS, BOARDGAMEGEEK = "bgstats:", "bgg:"
DELETED = N_("deleted in the app")


def is_global(label: str) -> bool:
    """Whether this id means the same play in every file. A sheet's own ids do not."""
    return isinstance(label, str) and label.startswith((BG_STATS, BOARDGAMEGEEK))


def reconcile(parts: Sequence[Part]) -> None:
    """Keep each play once, as the latest export has it, and each player under their latest name."""
    seen: set[str] = set()
    deleted: set[str] = set()
    names: dict[str, str] = {}
    for part in sorted(parts, key=lambda part: part.written)[::-1]:
        latest = {name_key(name): names.setdefault(id, name) for id, name in part.people.items()}
        rename(part.draft, latest)
        if part.draft.label is not None and part.draft.label.dtype == object:
            _drop_repeats(part, part.draft.label.tolist(), seen, deleted)
        deleted.update(part.deleted)
    _note_missing_pages(parts)


def _note_missing_pages(parts: Sequence[Part]) -> None:
    """An account's pages may be spread over several files."""
    accounts = defaultdict(list)
    for part in parts:
        for page in part.listings:
            accounts[page.account].append((part, page))
    for pages in accounts.values():
        total = max(page.total for _part, page in pages)
        found = len(set().union(*(page.plays for _part, page in pages)))
        if found < total:
            notice = ngettext(
                "{file}: this is one page, with {found} of {total} plays. Add the other pages.",
                "{file}: these are {n} pages, with {found} of {total} plays. Add the other pages.",
                len(pages),
                file=pages[0][0].name,
                found=found,
                total=total,
            )
            pages[0][0].notices.append(notice)


def _drop_repeats(part: Part, labels: list[str], seen: set[str], deleted: set[str]) -> None:
    draft = part.draft
    keep = np.ones(len(labels), np.bool_)
    gone = np.zeros(len(labels), np.bool_)
    for play, label in enumerate(labels):
        if is_global(label):
            keep[play], gone[play] = label not in seen, label in deleted
            seen.add(label)
    draft.unrated = (draft.unrated or Texts.same("", len(labels))).with_text(gone, DELETED)
    if repeats := len(labels) - int(keep.sum()):
        part.draft = draft.with_plays(keep)
        notice = ngettext(
            "{file}: {n} play was already present and counts once; {added} added.",
            "{file}: {n} plays were already present and count once; {added} added.",
            repeats,
            file=part.name,
            added=len(labels) - repeats,
        )
        part.notices.append(notice)
