"""What several exports say together: their latest plays, their players' names, their pages."""

from collections import defaultdict
from collections.abc import Sequence

from palmares.formats.parts import Part, already_present
from palmares.formats.people import rename
from palmares.language import ngettext
from palmares.plays.draft import Draft
from palmares.plays.origins import Version, latest_versions
from palmares.plays.reconciling.versions import Export, latest_copies


def follow_latest(parts: Sequence[Part], *, all_new: bool = False) -> dict[str, Version]:
    """Keep each play that has an id once, and each player under their latest name.

    Returns the version that is believed of each such play. With `all_new`, each file keeps its own.
    """
    own = [Version(part.name, part.written, account=part.account) for part in parts]
    _use_latest_names(parts, own)
    _note_missing_pages(parts)
    exports = [
        Export(part.draft, version, part.deleted, part.other_ids)
        for part, version in zip(parts, own, strict=True)
    ]
    groups = [[export] for export in exports] if all_new else [exports]
    found = [latest_copies(group) for group in groups]
    for part, draft in zip(parts, (d for drafts, _versions in found for d in drafts), strict=True):
        _keep(part, draft)
    return latest_versions(pair for _drafts, versions in found for pair in versions.items())


def _use_latest_names(parts: Sequence[Part], own: Sequence[Version]) -> None:
    exports = list(zip(parts, own, strict=True))
    namer = latest_versions((one, version) for part, version in exports for one in part.people)
    names = {
        person: name
        for part, version in exports
        for person, name in part.people.items()
        if namer[person] is version
    }
    for part in parts:
        key = part.draft.player_key
        rename(part.draft, {key(name): names[person] for person, name in part.people.items()})


def _keep(part: Part, draft: Draft) -> None:
    if repeats := len(part.draft.row) - len(draft.row):
        part.notices.append(already_present(part.name, repeats, len(draft.row)))
    part.draft = draft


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
