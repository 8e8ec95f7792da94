"""Which leaderboards count an event's games, and what an event needs for one to count them."""

from collections import Counter

from palmares.plays.names import name_key
from palmares.remedies import joined
from palmares.web.boards.queries.differences import occasion_label, occasion_words
from palmares.web.boards.queries.tables import boards, counts_title
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.words import _
from palmares.web.models import Board, Facts

_RECENT_PLAYS = 100


def board_numbered(number: object) -> Board | None:
    return next((board for board in boards() if str(board.id) == str(number)), None)


def usual_title(club: Snapshot, board: Board | None) -> str:
    """The leaderboard's only title or the club's, or else the one that was most played of late."""
    titles = _titles(board, club) if board else []
    titles = titles or [name for _number, name in club.titles.listed()]
    if len(titles) == 1:
        return titles[0]
    latest = (club.log.titles[game].name for game in club.log.game[::-1][:_RECENT_PLAYS])
    played = Counter(name for name in latest if name in titles)
    return max(played, key=played.__getitem__, default="")


def usual_occasion(board: Board | None) -> Facts:
    """The pace and the location, where the leaderboard counts only one."""
    chosen = board.occasions() if board else ()
    return {key: names[0] for key, names in chosen if len(names) == 1 and key != "event"}


def not_counted(facts: Facts, game: str, club: Snapshot, board: Board | None) -> str:
    """A warning if `board` leaves the event's games out, or if every leaderboard does."""
    text, counting = "", counted_in(facts, game, club)
    if board and (unmet := _unmet(board, facts, game, club)):
        text = _(
            "{board} will not count this event's games. It takes only: {plays}.",
            board=board.name,
            plays="; ".join(unmet),
        )
    if not counting:
        return joined(text, _("This event's games count in no leaderboard."))
    return text and joined(text, _("They count in: {boards}.", boards=", ".join(counting)))


def counted_in(facts: Facts, game: str, club: Snapshot) -> list[str]:
    return [board.name for board in boards() if not _unmet(board, facts, game, club)]


def _titles(board: Board, club: Snapshot) -> list[str]:
    return list(dict.fromkeys(map(club.titles.name, board.title_ids())))


def _unmet(board: Board, facts: Facts, game: str, club: Snapshot) -> list[str]:
    """In words, each of the leaderboard's choices that the event's plays would not pass."""
    own = facts | {"event": facts["name"]}
    unmet = [
        (occasion_label(key), [occasion_words(key, name) for name in names])
        for key, names in board.occasions()
        if name_key(own[key]) not in map(name_key, names)
    ]
    if not counts_title(board, club, club.titles.find(game)):
        unmet.insert(0, (_("Title"), _titles(board, club)))
    return [f"{label} ({', '.join(words)})" for label, words in unmet]
