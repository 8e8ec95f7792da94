"""What the titles of several files are called."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from palmares.language import _
from palmares.plays.draft import Draft
from palmares.plays.names import name_key, tidy
from palmares.plays.texts import Texts
from palmares.plays.titles import Title


def give_title(draft: Draft, title: str) -> bool:
    """Give this title to the plays that have none. Returns whether there were any."""
    written = draft.games
    draft.game = Texts(written.codes, [tidy(name) or title for name in written.values])
    return bool(written.map(lambda name: not tidy(name), bool).any())


def same_titles(titles: Iterable[Title]) -> tuple[dict[str, str], list[str]]:
    """Titles with one BoardGameGeek id take the first one's name.

    Returns the name that replaces each `name_key`, and a notice of each.
    """
    first: dict[int, str] = {}
    names: dict[str, str] = {}
    notices = []
    for title in titles:
        if not (title.name and title.bgg_id):
            continue
        if (key := name_key(title.name)) in names:
            first.setdefault(title.bgg_id, names[key])
            continue
        names[key] = first.setdefault(title.bgg_id, title.name)
        if names[key] != title.name:
            notice = _(
                '"{old}" has the same BoardGameGeek id as "{new}", and is listed under that name.',
                old=title.name,
                new=names[key],
            )
            notices.append(notice)
    return {key: name for key, name in names.items() if name_key(name) != key}, notices


def renamed(titles: Iterable[Title], names: Mapping[str, str]) -> list[Title]:
    return [replace(title, name=names.get(name_key(title.name), title.name)) for title in titles]


def rename_titles(draft: Draft, names: Mapping[str, str]) -> None:
    if names and draft.game is not None:
        written = draft.game.values
        draft.game = Texts(draft.game.codes, [names.get(name_key(name), name) for name in written])
        draft.titles = renamed(draft.titles, names)
