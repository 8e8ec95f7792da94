"""When two spellings are one name."""

import unicodedata
from collections.abc import Callable, Sequence

import numpy as np

from palmares.arrays import take, tally
from palmares.plays.texts import Texts, intern

# Zero-width spaces, direction marks and soft hyphens arrive by copy and paste, unseen.
_INVISIBLE = dict.fromkeys([0x00AD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])


def tidy(name: str) -> str:
    """The name as it is shown: composed, without stray spaces."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name.translate(_INVISIBLE))
    return " ".join(name.split())


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, Unicode form or spaces. Accents count."""
    if name.isascii():
        return " ".join(name.lower().split())
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold().replace("’", "'")
    return unicodedata.normalize("NFKC", folded)


def made_distinct(names: Sequence[str], key: Callable[[str], str] = name_key) -> list[str]:
    """The names in order, where a repeated one gets the first free number: "Ana", "Ana (2)"."""
    taken = set(map(key, names))
    copies: dict[str, int] = {}
    distinct = []
    for name in names:
        shown, own = name, key(name)
        while own in copies and key(shown) in taken:
            copies[own] += 1
            shown = f"{name} ({copies[own]})"
        copies.setdefault(own, 1)
        taken.add(key(shown))
        distinct.append(shown)
    return distinct


def unify(names: Texts) -> Texts:
    """One code per name in use, shown in its most frequent spelling."""
    uses = tally(names.codes, len(names.values))
    used = np.flatnonzero(uses)
    spellings = [tidy(names.values[code]) for code in used.tolist()]
    (codes,), keys = intern([name_key(spelling) for spelling in spellings])
    if len(keys) == len(names.values):
        return Texts(names.codes, spellings)
    votes: dict[tuple[int, str], int] = {}
    for code, spelling, times in zip(codes.tolist(), spellings, uses[used].tolist(), strict=True):
        votes[code, spelling] = votes.get((code, spelling), 0) + times
    shown: dict[int, str] = {}
    for code, spelling in sorted(votes, key=lambda pair: (-votes[pair], pair[1])):
        shown.setdefault(code, spelling)
    recode = np.zeros(len(names.values), np.int32)
    recode[used] = codes
    return Texts(take(recode, names.codes), [shown[code] for code in range(len(keys))])
