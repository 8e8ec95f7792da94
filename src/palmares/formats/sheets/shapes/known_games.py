"""Games whose sheets run the other way: the lowest score wins, or only the loser is marked."""

from pathlib import PurePath

from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.vocabulary import written_words
from palmares.formats.values.words import words

WON_BY_THE_LOWEST = words(
    "hearts, dame de pique, 6 nimmt, 6 qui prend, take 5, no thanks, geschenkt, non merci, skyjo, "
    "cabo, mexican train, five crowns, phase 10, minigolf, mini golf, disc golf"
)
WITH_ONE_LOSER = words("durak, дурак, old maid, shithead, schwarzer peter, pouilleux")


def is_named_after(cells: Cells, games: frozenset[str]) -> bool:
    """Whether the file is named after one of these games, if its plays have no title."""
    if "game" in cells.roles:
        return False
    names = [cells.layout.title or PurePath(cells.sheet.name).name, cells.sheet.heading]
    written = f" {' '.join(each for name in names for each in written_words(name))} "
    return any(f" {game} " in written for game in games)
