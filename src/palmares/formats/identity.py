"""Plays that keep one id wherever they are exported, so that overlapping files count them once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from palmares.formats.parts import Part
from palmares.formats.people import rename
from palmares.language import ngettext
from palmares.plays.origins import Version, is_global, latest_versions
from palmares.plays.reasons import Reason
from palmares.plays.texts import Texts


def reconcile(parts: Sequence[Part]) -> dict[str, Version]:
    """Keep each play once, as the latest export has it, and each player under their latest name.

    Returns the version that is believed of each play that has a global id.
    """
    # Two files may have the same name and time, so each part is known by its own object.
    own = [Version(part.name, part.written) for part in parts]
    held, mentioned, named = [], [], []
    for part, version in zip(parts, own, strict=True):
        plays = [(label, version) for label in _labels(part) if is_global(label)]
        held += plays
        mentioned += plays + [(label, version._replace(deleted=True)) for label in part.deleted]
        named += [(person, version) for person in part.people]
    holder, versions, namer = map(latest_versions, (held, mentioned, named))
    names = {
        person: name
        for part, version in zip(parts, own, strict=True)
        for person, name in part.people.items()
        if namer[person] is version
    }
    for part, version in zip(parts, own, strict=True):
        rename(
            part.draft,
            {part.draft.player_key(name): names[person] for person, name in part.people.items()},
        )
        if versions and _labels(part):
            _drop_repeats(part, {id for id in holder if holder[id] is version}, versions)
    _note_missing_pages(parts)
    return versions


def _labels(part: Part) -> list[str]:
    """Nothing for ids that are numbers, as none of them is global."""
    labels = part.draft.label
    return labels.tolist() if labels is not None and labels.dtype == object else []


def _note_missing_pages(parts: Sequence[Part]) -> None:
    """An account's pages may be spread over several files."""
    accounts = defaultdict(list)
    for part in parts:
        for page in part.pages:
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


def _drop_repeats(part: Part, wanted: set[str], versions: Mapping[str, Version]) -> None:
    """`wanted` holds the global ids of which this part has the latest copy."""
    draft, labels = part.draft, _labels(part)
    keep = np.ones(len(labels), np.bool_)
    deleted = np.zeros(len(labels), np.bool_)
    for play, label in enumerate(labels):
        if is_global(label):
            keep[play], deleted[play] = label in wanted, versions[label].deleted
            wanted.discard(label)
    stated = draft.unrated or Texts.same("", len(labels))
    draft.unrated = stated.with_text(deleted, Reason.DELETED.words)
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
