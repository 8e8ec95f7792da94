"""Names that may be one person's. They are pointed out, and never merged."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from palmares.arrays import Ints
from palmares.formats.values.words import fold
from palmares.plays.log import Log
from palmares.plays.names import name_key

# When more names than this are alike, they follow a pattern and are not typing mistakes.
_MAX_ALIKE = 4
# Among more names than this, many differ by one letter and are different people.
_MAX_NAMES_FOR_TYPOS = 2000
_MIN_LENGTH_FOR_TYPO = 5
_MAX_LENGTH = 80
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_COPY = re.compile(r"[\W_]+(bis|new|old|copy|2)\W*$| ?\([^\d()]+\)$")
_WORD = re.compile(r"[^\W_]+")
_DOUBLED = re.compile(r"([^\W\d])\1")


def lookalikes(names: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs that differ by accents, punctuation, word order, an initial, a remark or one typo.

    Names are grouped by their simplified forms, so the time is linear.
    """
    names = [name for name in names if len(name) <= _MAX_LENGTH]
    if not (small := len(names) <= _MAX_NAMES_FOR_TYPOS):
        # In a large log, a name that ends in a number is an id, which nobody mistypes.
        names = [name for name in names if not name[-1:].isdigit()]
    spellings = {name_key(name): name for name in names}
    buckets = defaultdict(list)
    for key, name in spellings.items():
        for form in set(_forms(key, small)):
            buckets[form].append(name)
    pairs = {
        (first, other)
        for first, *others in map(sorted, buckets.values())
        if len(others) < _MAX_ALIKE
        for other in others
    }
    return sorted(pairs | set(_by_initials(spellings)))


def _forms(key: str, small: bool) -> Iterator[str]:
    """Simplified spellings of a name. Two names that share one look alike."""
    plain = fold(key)
    if key.isascii() and key.isalnum():
        yield plain
    else:
        for spelling in {key, key.translate(_UMLAUTS), _COPY.sub("", key)}:
            parts = _WORD.findall(fold(spelling))
            if parts and not any(map(str.isdigit, parts[:-1])):
                yield from ("".join(parts), " ".join(sorted(parts)))
    if not small or any(map(str.isdigit, plain)):
        return
    yield "~" + _DOUBLED.sub(r"\1", plain)
    # Two names share one of these forms when a letter is added, dropped, changed or swapped.
    for word in _WORD.finditer(plain):
        if len(word[0]) >= _MIN_LENGTH_FOR_TYPO:
            yield "-" + plain
            yield from ("-" + plain[:at] + plain[at + 1 :] for at in range(*word.span())[1:])


def _by_initials(spellings: dict[str, str]) -> Iterator[tuple[str, str]]:
    """`Roe, A` and `Roe, Ana`, unless there is also a `Roe, Abel` that it could stand for."""
    whole = defaultdict(list)
    short = []
    for key, name in spellings.items():
        if key.isalnum() or len(parts := _WORD.findall(fold(key))) != 2:
            continue
        for kept, cut in (parts, parts[::-1]):
            if cut.isalpha() and len(kept) > 1:
                if len(cut) == 1:
                    short.append((name, (kept, cut)))
                else:
                    whole[kept, cut[0]].append(name)
    for name, form in short:
        if len(whole[form]) == 1:
            yield min(name, whole[form][0]), max(name, whole[form][0])


def lookalike_members(log: Log) -> list[tuple[str, str]]:
    """Lookalikes in a log, except those who met in a play and so are two people."""
    members = {log.players[member]: member for member in np.flatnonzero(~log.guests).tolist()}
    if not (pairs := lookalikes(members)):
        return []
    suspect = np.zeros(len(log.players), np.bool_)
    suspect[[members[name] for pair in pairs for name in pair]] = True
    entries = np.flatnonzero(suspect[log.player])
    entries = entries[np.argsort(log.player[entries], kind="stable")]
    plays = np.searchsorted(log.play_entries, entries, "right")
    bounds = np.searchsorted(log.player[entries], np.arange(len(log.players) + 1))

    def plays_of(name: str) -> Ints:
        return plays[bounds[members[name]] : bounds[members[name] + 1]]

    return [pair for pair in pairs if not np.isin(plays_of(pair[0]), plays_of(pair[1])).any()]
