"""What the lab shows of two rule sets: their tables, the back-test and the audits."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.contrib import messages

from palmares.analysis.audit.audit import audit
from palmares.analysis.audit.findings import seat_words
from palmares.analysis.backtest.backtest import backtest
from palmares.analysis.backtest.tune import tune
from palmares.analysis.compare import side_by_side
from palmares.errors import InputError
from palmares.plays.reasons import Reason
from palmares.rules.rule_set import RuleSet
from palmares.standings.filters import set_aside_unrateable
from palmares.standings.seasons import Season
from palmares.web.boards.queries.board_view import BoardView, digits_for
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.differences import rules_differences
from palmares.web.boards.queries.tables import Scope, count_set_aside, lists_of, ranking
from palmares.web.core import jobs
from palmares.web.core.access import Request
from palmares.web.core.jobs import NotReady, result_of
from palmares.web.core.pages import page_of
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _
from palmares.web.models import Board
from palmares.web.names.services.titles import find_title

# Few, so that the back-test and the audit below the tables are found.
_ROWS_PER_PAGE = 20


class Trial(NamedTuple):
    """Each side is on the season that is asked for, or else on the one that it opens on."""

    present: Scope
    proposed: Scope
    seasons: tuple[Season | None, Season | None]

    @classmethod
    def of(cls, view: BoardView, board: Board, rules: RuleSet, asked: str) -> "Trial":
        # Sentences put these names after the word for rules, so their translations leave it out.
        present = Scope.of(board, replace(board.rules(), name=_("Present rules")))
        proposed = Scope.of(board, replace(rules, name=_("New rules")))
        opening = (
            view.calendar.default(view.club.log),
            Calendar.of(proposed).default(view.club.log),
        )
        return cls(present, proposed, (view.season, view.season) if asked else opening)

    def sides(self) -> list[tuple[Scope, Season | None]]:
        return list(zip((self.present, self.proposed), self.seasons, strict=True))


def tuned(request: Request, club: Snapshot, trial: Trial) -> RuleSet:
    scope = trial.proposed
    rules: RuleSet = result_of(
        ("tuning", scope.rules.system_name),
        scope,
        club,
        lambda club: tune(scope.log(club), scope.rules, start=scope.start(club)),
    )
    if request.freshness.outdated:
        messages.warning(request, _("The tuning did not count the latest changes."))
    return rules


def period_words(season: Season | None) -> str:
    return season.name if season else _("All time")


def tables(request: Request, club: Snapshot, trial: Trial) -> dict[str, Any]:
    try:
        new = ranking(club, trial.proposed, trial.seasons[1])
    except InputError as error:
        return {"refusal": for_the_site(error)}
    try:
        old = ranking(club, trial.present, trial.seasons[0])
    except InputError:  # Rules that give no table can still be replaced.
        old = replace(new, standings=[], inactive=[], unranked=[])
    rows = side_by_side([old, new]).standings
    return {
        "page": page_of(request, rows, _ROWS_PER_PAGE),
        "digits": [digits_for(lists_of(each)) for each in (old, new)],
        "periods": list(map(period_words, trial.seasons)),
        "movers": sum(row.ranks[0] != row.ranks[1] for row in rows),
        "changed": rules_differences(trial.present.rules, trial.proposed.rules),
        "waiting": count_set_aside(new.unrated, Reason.UNGRADED),
        "not_duels": count_set_aside(new.unrated, Reason.NOT_A_DUEL),
        "emptied": not new.plays and len(new.unrated) > len(old.unrated),
    }


def evidence(request: Request, club: Snapshot, trial: Trial) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, work in (("backtest", _backtest), ("audits", _audits)):
        try:
            found[name] = result_of(
                (name, trial.present.rules.system_name, trial.proposed.rules.system_name),
                trial,
                club,
                lambda club, work=work: work(club, trial),  # type: ignore[misc]
                timeout=jobs.SECTION_TIMEOUT_SECONDS,
            )
        except NotReady:
            found[f"{name}_pending"] = True
        except InputError as error:
            found[f"{name}_refused"] = for_the_site(error)
    games = found["audits"][0].games if "audits" in found else []
    found["handicaps"] = [
        (find_title(game.title.name, club.titles), seat_words(game.seat), game.handicap)
        for game in games
        if game.title.name and game.handicap != 1
    ]
    return found


def _backtest(club: Snapshot, trial: Trial) -> dict[str, Any]:
    """On the plays that both rule sets can rate, and from starting ratings if both take them."""
    log = set_aside_unrateable(trial.present.log(club), trial.proposed.rules)
    start = trial.present.start(club) and trial.proposed.start(club)
    found = backtest(log, [trial.present.rules, trial.proposed.rules], start=start)
    rows = [(result, found.verdict(result)) for result in found.results]
    return {"rows": [*rows, (found.coin, "")], "words": found.recommendation}


def _audits(club: Snapshot, trial: Trial) -> list[Any]:
    return [
        audit(scope.log(club), scope.rules, season=season, start=scope.start(club))
        for scope, season in trial.sides()
    ]
