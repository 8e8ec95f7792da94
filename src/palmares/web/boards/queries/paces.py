"""Whether a play's pace decides where it counts."""

from collections.abc import Sequence

from palmares.plays.fields import PACES
from palmares.web.boards.queries.differences import occasion_words
from palmares.web.boards.queries.tables import boards, counts_title
from palmares.web.core.snapshot import Snapshot
from palmares.web.models import Board


def pace_choices() -> list[tuple[str, str]]:
    return [("", "–"), *((pace, occasion_words("pace", pace)) for pace in PACES)]


def depends_on_pace(club: Snapshot, game: str) -> bool:
    """Whether a leaderboard takes only some paces of this title, and so no play without one."""
    return any(
        counts_title(board, club, club.titles.find(game))
        and (board.title_ids() or _may_have_pace(club, game))
        for board in boards()
        if board.pace
    )


def is_left_out(among: Sequence[Board], club: Snapshot, game: str, pace: str) -> bool:
    """Whether this title has leaderboards, and each of them takes only other paces."""
    counting = [board for board in among if counts_title(board, club, club.titles.find(game))]
    return bool(counting) and all(board.pace and pace not in board.pace for board in counting)


def _may_have_pace(club: Snapshot, game: str) -> bool:
    """Azul has no pace, even where a leaderboard takes the blitz plays of every title."""
    log = club.log
    paced = {log.titles[each].name for each in set(log.game[log.pace.filled()].tolist())}
    return not paced or club.titles.current(game) in paced
