"""Who a name stands for: another spelling of a member, or a guest."""

import re
from collections.abc import Callable, Mapping, Sequence
from fnmatch import translate

import numpy as np

from palmares.errors import InputError
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.plays.names import NameKey, name_key
from palmares.plays.texts import Texts


def rename(draft: Draft, names: Mapping[str, str]) -> None:
    """`names` goes from a `player_key` to the name that replaces it."""
    if names:
        values = [names.get(draft.player_key(name), name) for name in draft.player.values]
        draft.player = Texts(draft.player.codes, values)


def resolve_aliases(aliases: Mapping[str, str], key_of: NameKey) -> dict[str, str]:
    """Each old name's key, with the name at the end of its chain of aliases."""
    steps = {key_of(old): new for old, new in aliases.items()}
    resolved = {}
    for start, name in steps.items():
        seen = {start}
        while (key := key_of(name)) in steps and steps[key] != name:
            if key in seen:
                message = _('The aliases of "{name}" go round in a circle. Remove one.', name=name)
                raise InputError(message)
            seen.add(key)
            name = steps[key]
        resolved[start] = name
    return resolved


def guest_matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """In a pattern, * is any text and ? any character; brackets are themselves, as in "[bot]"."""
    literal = (name_key(pattern).replace("[", "[[]") for pattern in patterns)
    matches = re.compile("|".join(map(translate, literal))).match
    return lambda name: bool(patterns and name and matches(name_key(name)))


def mark_guests(draft: Draft, patterns: Sequence[str]) -> None:
    if patterns:
        guest = draft.player.map(guest_matcher(patterns), np.bool_)
        draft.guest = guest if draft.guest is None else guest | draft.guest
