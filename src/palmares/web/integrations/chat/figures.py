"""The answers to `table`, `me` and `odds`."""

from collections.abc import Iterator
from math import isnan

from palmares import language
from palmares.errors import InputError
from palmares.plays.names import name_key
from palmares.standings.lists import Lists, Standing
from palmares.web.boards.queries.board_view import BoardView, digits_for, standing_of
from palmares.web.boards.queries.predictions import prediction
from palmares.web.boards.queries.tables import boards, counts_title
from palmares.web.core.jobs import NotReady
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _
from palmares.web.integrations.chat.deadline import Attempt
from palmares.web.integrations.chat.grammar import Command
from palmares.web.models import Board

TABLE_ROWS = 15


def _row_text(row: Standing, lists: Lists) -> str:
    rank = language.ordinal(row.rank) if row.rank else "–"
    value = "–" if isnan(row.value) else language.number(row.value, digits_for(lists))
    results = "" if row.wins is None else f" ({row.wins}–{row.draws}–{row.losses})"
    return f"{rank} {row.player} · {value}{results}"


def _boards_about(club: Snapshot, title: int | None) -> Iterator[Board]:
    """The leaderboards that count this title. For None, all."""
    return (board for board in boards() if title is None or counts_title(board, club, title))


def _rates(board: Board, sides: list[list[str]]) -> bool:
    kind = Board.Sides.TEAMS if any(len(side) > 1 for side in sides) else Board.Sides.SINGLES
    is_duel = sum(map(len, sides)) == 2
    chosen = board.sides in (Board.Sides.ANY, kind)
    return chosen and (is_duel or not board.rules().system.abilities.duels_only)


def table(asked: str, club: Snapshot, attempt: Attempt) -> str:
    """`asked` is a leaderboard's name or a title. Blank for the first leaderboard."""
    key, title = name_key(asked), None
    board = next((b for b in boards() if key in ("", name_key(b.name), b.slug)), None)
    if asked and board is None:
        title = club.titles.find(asked) or club.titles.find(key.removeprefix("at "))
        if not (title and (board := next(_boards_about(club, title), None))):
            names = " / ".join(each.name for each in boards())
            raise InputError(_("Name a title or a leaderboard: {names}", names=names))
    view = BoardView.opening(club, board).of_title(title)
    lists = view.lists(attempt.patience) if view.table.is_about(view.game) else Lists([], [], [])
    rows = [_row_text(row, lists) for row in lists.standings[:TABLE_ROWS]]
    more = ["…"] if len(lists.standings) > TABLE_ROWS else []
    return "\n".join([view.label, *(rows or [_("Nobody is ranked yet.")]), *more])


def own_standings(player: str, club: Snapshot, attempt: Attempt) -> str:
    def lines() -> Iterator[tuple[str, str]]:
        for board in boards():
            view = BoardView.opening(club, board)
            try:
                lists = view.lists(attempt.patience)
            except NotReady:
                yield view.label, _("Working it out")
            except InputError as error:
                yield view.label, for_the_site(error)
            else:
                if row := standing_of(lists, player):
                    yield view.label, _row_text(row, lists)

    text = "\n".join(_("{label}: {text}", label=label, text=text) for label, text in lines())
    return text or _("{player} is in no table yet.", player=player)


def odds(command: Command, club: Snapshot, attempt: Attempt) -> str:
    sides, game = command.sides, command.title or None
    about = _boards_about(club, club.titles.find(game) if game else None)
    board = next((each for each in about if _rates(each, sides)), None)
    if board is None:
        raise InputError(_("No leaderboard counts such plays."))
    view = BoardView.opening(club, board)
    found = prediction(club, view.calendar, sides, game, timeout=attempt.patience)
    chances = [(" + ".join(side.players), side.win) for side in found.sides]
    chances += [(_("Draw"), found.draw)] if found.draw >= 0.005 else []
    lines = [_("{label}: {text}", label=who, text=language.percent(p)) for who, p in chances]
    return "\n".join([view.label, *lines, *map(for_the_site, found.notices)])
