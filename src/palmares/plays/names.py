"""When two spellings are one name."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from numbers import Integral

import numpy as np

from palmares.arrays import codes_in_use, take, tally
from palmares.errors import is_list, wrong_type
from palmares.language import _
from palmares.numbering import first_free
from palmares.plays.texts import Texts, intern

# Zero-width spaces, direction marks and soft hyphens arrive by copy and paste, unseen.
_INVISIBLE = dict.fromkeys([0x00AD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])
_MOST_PIECES_IN_A_NAME = 4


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


NameKey = Callable[[str], str]


def player_key(exact_names: bool) -> NameKey:
    """What tells players' names apart. With exact names, letter case counts too."""
    return tidy if exact_names else name_key


ROUNDED_ID = r"\d([.,]\d+)?[eE]\+\d\d"


def lost_digits(written: str) -> str:
    return _(
        'The id "{id}" has lost digits, as a long number does in a spreadsheet or among floats. '
        "Keep such ids as text, from their source on.",
        id=written,
    )


def as_name(given: object, argument: str) -> str:
    """A whole number is a name too, since a log reads the id 7 as "7"."""
    if isinstance(given, bool) or not isinstance(given, str | Integral):
        raise wrong_type(f"{argument}: {given!r:.40}", given, '"Ana"')
    return str(given)


def as_names(given: object, argument: str) -> list[str]:
    """One name may be given without a list around it."""
    return [as_name(each, argument) for each in (given if is_list(given) else [given])]


def other_spellings(written: Texts, shown: Sequence[str]) -> tuple[str, ...]:
    """The spellings in use that `unify` replaced by one of `shown`."""
    if len(written.values) == len(shown):
        return ()
    kept = set(shown)
    used = codes_in_use(written.codes, len(written.values)).tolist()
    names = (written.values[code] for code in used)
    return tuple(sorted({tidy(name) for name in names if name not in kept} - kept))


def made_distinct(names: Sequence[str], key: Callable[[str], str] = name_key) -> list[str]:
    """The names in order, where a repeated one gets the first free number: "Ana", "Ana (2)"."""
    taken, seen = set(map(key, names)), set()
    # Each name goes on from its last number, so that many repeats take linear time.
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    distinct = list(names)
    for at, name in enumerate(names):
        if (own := key(name)) in seen:
            distinct[at] = first_free(name, lambda text: key(text) in taken, numbers=numbers[own])
            taken.add(key(distinct[at]))
        seen.add(own)
    return distinct


def split_names(text: str, is_known: Callable[[str], object] = lambda _name: False) -> list[str]:
    """Split at commas, except inside a known name, such as "Roe, Ana" from a chess file."""
    pieces, names = text.split(","), []
    at = 0
    while at < len(pieces):
        name, length = tidy(pieces[at]), 1
        for size in range(2, min(len(pieces) - at, _MOST_PIECES_IN_A_NAME) + 1):
            run = pieces[at : at + size]
            for spelling in (", ".join(map(tidy, run)), tidy(",".join(run))):
                if is_known(spelling):
                    name, length = spelling, size
        names.append(name)
        at += length
    return list(filter(None, names))


def _of_each(key: NameKey, names: list[str]) -> list[str]:
    """key(name) for each. One call on all of them, joined, takes a tenth of the time."""
    joined = key("\0".join(names)).replace(" \0", "\0").replace("\0 ", "\0")
    return keys if len(keys := joined.split("\0")) == len(names) else list(map(key, names))


def unify(names: Texts, key: NameKey = name_key) -> Texts:
    """One code per name in use, shown in its most frequent spelling."""
    used = codes_in_use(names.codes, len(names.values))
    spellings = _of_each(tidy, [names.values[code] for code in used.tolist()])
    keys = _of_each(key, spellings)
    if len(set(keys)) == len(names.values):
        return Texts(names.codes, spellings)
    (codes,), keys = intern(keys)
    uses = tally(names.codes, len(names.values))
    votes: dict[tuple[int, str], int] = {}
    for code, spelling, times in zip(codes.tolist(), spellings, uses[used].tolist(), strict=True):
        votes[code, spelling] = votes.get((code, spelling), 0) + times
    shown: dict[int, str] = {}
    for code, spelling in sorted(votes, key=lambda pair: (-votes[pair], pair[1])):
        shown.setdefault(code, spelling)
    recode = np.zeros(len(names.values), np.int32)
    recode[used] = codes
    return Texts(take(recode, names.codes), [shown[code] for code in range(len(keys))])
