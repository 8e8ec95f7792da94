"""Four columns of names or more: which of them make the first side, and which the second."""

from itertools import pairwise

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.hints import (
    distinguishing_words,
)
from palmares.formats.sheets.detect.winner_columns import scores_called_by_winners
from palmares.formats.sheets.vocabulary import english_words, written_words


def own_words(contents: Contents, *sides: list[int]) -> tuple[str, str] | None:
    first, second = ([contents.headers[at] for at in side] for side in sides)
    return distinguishing_words(first, second)


def halves(contents: Contents, group: list[int]) -> tuple[list[int], list[int], bool]:
    """Two sides, and whether the sheet shows who is with whom."""
    half = len(group) // 2
    if half == 1:
        return group[:1], group[1:], True
    splits = [(group[:half], group[half:]), (group[::2], group[1::2])]
    # "NS" and "EW" are the initials of the seats on each side.
    written = {each for header in contents.headers for each in written_words(header)}
    for split in splits:
        if len(written.intersection(_initials(contents, side) for side in split)) == 2:
            return *split, True
    # The sides' words come again beside the scores, or in the winner's cells.
    elsewhere = {
        each
        for at in contents.free
        if at not in group
        for text in (contents.headers[at], *set(contents.cells(at)[:20]))
        if text is contents.headers[at] or contents.kind(at) is Kind.NAMES
        for each in english_words(text)
    }
    again = [len(elsewhere.intersection(own_words(contents, *split) or ())) for split in splits]
    if max(again) == 2 or again[0] != again[1] == 0:
        return *splits[again.index(max(again))], True
    gaps = [after - before for before, after in pairwise(group)]
    set_apart = all(gap < gaps[half - 1] for at, gap in enumerate(gaps) if at != half - 1)
    words = [english_words(header) for header in contents.headers[: contents.width]]
    team_scores = sum("team" in each for at, each in enumerate(words) if at not in group) > 1
    team_scores |= bool(scores_called_by_winners(contents))
    team_wins = any({"team", "winner"} <= set(each) for each in words) or any(
        contents.share(at, lambda cell: english_words(cell) in (("team", "1"), ("team", "2"))) > 0.5
        for at in contents.of_kind(Kind.NAMES)
    )
    return *splits[0], set_apart or team_scores or team_wins or _scores_for_halves(contents, group)


def _initials(contents: Contents, side: list[int]) -> str:
    return "".join(contents.headers[at][:1] for at in side).lower()


def _scores_for_halves(contents: Contents, group: list[int]) -> bool:
    """Two scores make two sides. Partners stand together, unless the headers alternate."""
    numbers = [
        at for at in contents.of_kind(Kind.NUMBERS) if contents.could_be_scores(at, group[0])
    ]
    if len(numbers) != 2 and len(contents.of_kind(Kind.RESULTS)) != 1:
        return False
    if own_words(contents, group[::2], group[1::2]):
        return False
    # The sides' letters may be joined to a word, as in "DA, DB, FA, FB".
    for end in (slice(1), slice(-1, None)):
        letters = [contents.headers[at][end].lower() for at in group]
        if letters[0] != letters[1] and letters == letters[:2] * (len(group) // 2):
            return False
    return True
