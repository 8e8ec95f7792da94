"""What a message calls a column. Files and options use the English names in every language."""

from palmares.language import N_, _

_NAMES = {
    N_("born"),
    N_("date"),
    N_("deviation"),
    N_("difficulty"),
    N_("draw"),
    N_("duration"),
    N_("experience"),
    N_("game"),
    N_("guest"),
    N_("handicap"),
    N_("luck"),
    N_("peak"),
    N_("place"),
    N_("plays"),
    N_("rating"),
    N_("score"),
    N_("seat"),
    N_("volatility"),
}


def column_words(column: str) -> str:
    return _(column) if column in _NAMES else column
