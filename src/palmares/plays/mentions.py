"""A player's name inside other text, such as a note."""

import re
import unicodedata
from collections.abc import Callable, Iterable

# Letters and digits. An underscore parts words, as in a file's name.
_LETTER = r"[^\W_]"
_WORD = re.compile(f"{_LETTER}+")
# Unicode does not part these letters from their marks.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def plain_words(text: str) -> str:
    """Without letter case, accents and punctuation: "zoe marie" for "Zoé-Marie"."""
    plain = text.casefold()
    if not plain.isascii():
        letters = unicodedata.normalize("NFKD", plain).casefold().translate(_PLAIN_LETTERS)
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(_WORD.findall(plain)) or text.strip()


def replacer(names: Iterable[str], replacement: str) -> Callable[[str], str]:
    """Replaces whole words only, in any letter case, so that Ann is not found in Anne."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!{_LETTER})(?:{longest_first})(?!{_LETTER})", re.IGNORECASE)
    return lambda text: pattern.sub(lambda _match: replacement, text)


def phrases(text: str, most_words: int) -> set[str]:
    """Every run of a few words that `replacer` could find in this text."""
    words = list(_WORD.finditer(text))
    return {
        text[first.start() : last.end()]
        for at, first in enumerate(words)
        for last in words[at : at + most_words]
    }


def replace_phrases(text: str, replacement: Callable[[str], str | None], most_words: int) -> str:
    """From left to right, replace the longest run of words for which there is a `replacement`.

    A run that is replaced by itself is protected: no shorter run is looked for in it.
    """
    composed = unicodedata.normalize("NFC", text)
    words, pieces, done = list(_WORD.finditer(composed)), [], 0
    for at, first in enumerate(words):
        if first.start() < done:
            continue
        for last in reversed(words[at : at + most_words]):
            if (new := replacement(composed[first.start() : last.end()])) is not None:
                pieces += [composed[done : first.start()], new]
                done = last.end()
                break
    replaced = "".join([*pieces, composed[done:]])
    return text if replaced == composed else replaced
