"""The chances and the stakes of a play to come, under a leaderboard's ratings of today."""

from collections.abc import Iterable

from palmares.analysis.predict.predict import Prediction, predict
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.core.jobs import result_of
from palmares.web.core.snapshot import Snapshot


def prediction(
    club: Snapshot,
    calendar: Calendar,
    sides: Iterable[Iterable[str]],
    game: str | None = None,
    seated: bool = False,
    timeout: float | None = None,
) -> Prediction:
    """Former names are followed. Raises NotReady if it takes long."""
    scope, season = calendar.scope, calendar.default(club.log)
    names = tuple(tuple(map(club.players.current, side)) for side in sides)
    title = club.titles.current(game) if game else None

    def predicted(club: Snapshot) -> Prediction:
        log, start = scope.current_log(club, season), scope.start(club)
        return predict(log, names, scope.rules, game=title, seated=seated, start=start)

    group, key = ("predict", scope.rules.system_name), (scope, season, names, title, seated)
    return result_of(group, key, club, predicted, timeout=timeout, not_before=club.revision)
