"""A player's name inside other text, such as a note."""

import re
from collections.abc import Callable, Iterable

# Letters and digits. An underscore parts words, as in a file's name.
_LETTER = r"[^\W_]"


def replacer(names: Iterable[str], replacement: str) -> Callable[[str], str]:
    """Replaces whole words only, in any letter case, so that Ann is not found in Anne."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!{_LETTER})(?:{longest_first})(?!{_LETTER})", re.IGNORECASE)
    return lambda text: pattern.sub(lambda _match: replacement, text)


def phrases(text: str, most_words: int) -> set[str]:
    """Every run of a few words that `replacer` could find in this text."""
    words = list(re.finditer(f"{_LETTER}+", text))
    return {
        text[first.start() : last.end()]
        for at, first in enumerate(words)
        for last in words[at : at + most_words]
    }
