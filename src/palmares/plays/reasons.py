"""Why a play is not rated: a code, or else the user's own text."""

from enum import StrEnum

from palmares.language import N_


class Reason(StrEnum):
    """The site stores these codes, so changing one needs a migration."""

    SOLO = "solo"
    COOPERATIVE = "cooperative"
    NO_RESULT = "no_result"
    NO_PLAYERS = "no_players"
    UNFINISHED = "unfinished"
    FORFEIT = "forfeit"
    IGNORED = "ignored"
    DELETED = "deleted"
    UNGRADED = "ungraded"
    NOT_A_DUEL = "not_a_duel"
    DISPUTED = "disputed"
    UNCONFIRMED = "unconfirmed"
    OTHER_PACE = "other_pace"
    OTHER = "other"
    """The user's own text says why."""

    @property
    def words(self) -> str:
        """As the plain form, JSON and `Play.unrated` have it. Translate it to show it."""
        return _WORDS[self]


_WORDS = {
    Reason.SOLO: N_("solo"),
    Reason.COOPERATIVE: N_("co-operative"),
    Reason.NO_RESULT: N_("no result"),
    Reason.NO_PLAYERS: N_("no players"),
    Reason.UNFINISHED: N_("unfinished"),
    Reason.FORFEIT: N_("forfeit"),
    Reason.IGNORED: N_("marked as not counting"),
    Reason.DELETED: N_("deleted in the app"),
    Reason.UNGRADED: N_("waiting for the title's grades"),
    Reason.NOT_A_DUEL: N_("these rules rate only duels"),
    Reason.DISPUTED: N_("disputed"),
    Reason.UNCONFIRMED: N_("unconfirmed"),
    Reason.OTHER_PACE: N_("these rules rate one pace at a time"),
}
_CODES = {words: reason for reason, words in _WORDS.items()}


def split_reason(words: str) -> tuple[str, str]:
    """The code and the user's own text. Both are blank for a rated play."""
    if words in _CODES:
        return _CODES[words], ""
    return (Reason.OTHER, words) if words else ("", "")


def reason_words(code: str, text: str) -> str:
    """The reverse of `split_reason`."""
    return text if code in ("", Reason.OTHER) else Reason(code).words
