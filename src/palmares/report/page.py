"""The report's page: everything inline, no script, nothing fetched."""

from collections.abc import Sequence
from math import isnan
from typing import Any

from palmares.analysis.audit.audit import audit as run_audit
from palmares.analysis.compare import side_by_side
from palmares.charts.templates import render
from palmares.language import _, current_language, ngettext, number
from palmares.plays.log import Log
from palmares.report import sections
from palmares.rules.loading import Rules
from palmares.standings.ranking import Ranking, rate
from palmares.standings.selection import start_ratings
from palmares.systems.replay import Progress, quiet


def report(
    log: Log,
    rules: Rules = "elo",
    *,
    title: str = "",
    compare: Sequence[Rules] = (),
    audit: bool = False,
    progress: Progress = quiet,
    **options: Any,
) -> str:
    """The page, in the current language. `options` are those of `rate`, such as `season`."""
    options["start"] = start_ratings(options.get("start"), log)
    ranking = rate(log, rules, progress=progress, **options)
    others = [rate(log, other, progress=progress, **options) for other in compare]
    page = render(
        "report/page.html",
        language=current_language(),
        title=title or _("Club standings"),
        summary=_summary(ranking),
        ranking=ranking,
        leaders_chart=sections.leaders_chart(ranking),
        strengths=sections.strengths(log, ranking, options),
        titles=sections.titles(log, ranking, options),
        rivals=sections.rivals(ranking),
        comparison=side_by_side([ranking, *others]) if others else None,
        audit=run_audit(log, rules, progress=progress, **options) if audit else None,
        figure=_figure,
    )
    return str(page)


def _figure(value: float | None, ranking: Ranking) -> str:
    return "–" if value is None or isnan(value) else number(value, ranking.rules.system.digits)


def _summary(ranking: Ranking) -> str:
    facts = [
        ngettext("{n} play", "{n} plays", ranking.plays),
        _("rules: {rules}", rules=ranking.rules.name),
    ]
    if ranking.log.dated and ranking.plays:
        first, last = (ranking.log.date(ranking.counted[at])[:10] for at in (0, -1))
        if first and last:
            facts.insert(1, _("{first} to {last}", first=first, last=last))
    if ranking.season:
        facts.insert(0, _("Season {season}", season=ranking.season.name))
    return " · ".join([*ranking.selection.labels(), *facts])
