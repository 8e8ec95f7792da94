"""The report's page: everything inline, no script, nothing fetched."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from math import isnan
from typing import Any

from palmares.analysis.audit.audit import audit as run_audit
from palmares.analysis.audit.findings import Audit
from palmares.analysis.compare import Comparison, side_by_side
from palmares.charts.templates import render
from palmares.formats.arguments import Plays, as_log
from palmares.language import _, current_language, ngettext, number
from palmares.report import sections
from palmares.rules.loading import Rules, load_each
from palmares.rules.wording import rules_caption
from palmares.standings.figures import recent_form
from palmares.standings.guide import choice_labels, how_it_works, value_name
from palmares.standings.honours.lines import groups, top_line
from palmares.standings.honours.season import is_over, season_honours
from palmares.standings.outcomes import form_text
from palmares.standings.ranking import Ranking, rate
from palmares.standings.starting import start_ratings
from palmares.standings.tables import ranges_text
from palmares.systems.replay import Progress, quiet


def report(
    log: Plays,
    rules: Rules = "elo",
    *,
    title: str = "",
    compare: Sequence[Rules] = (),
    audit: bool = False,
    progress: Progress = quiet,
    **options: Any,
) -> str:
    """The page, in the current language. `options` are those of `rate`, such as `season`."""
    log = as_log(log, options)
    options["start"] = start_ratings(options.get("start"), log)
    ranking = rate(log, rules, progress=progress, **options)
    # Other rules may cut seasons elsewhere, and all must be about the same plays.
    options["season"] = ranking.season
    others = [rate(log, other, progress=progress, **options) for other in load_each(compare)]
    return report_of(
        ranking,
        title,
        comparison=side_by_side([ranking, *others]) if others else None,
        audit=run_audit(log, rules, progress=progress, **options) if audit else None,
    )


def report_of(
    ranking: Ranking,
    title: str = "",
    *,
    closed: bool = False,
    comparison: Comparison | None = None,
    audit: Audit | None = None,
) -> str:
    """The page of a table that is already made. Every section is about that table's plays.

    A season that is `closed` has champions, even before its last day.
    """
    title_table, review = cache(ranking.for_title), None
    if ranking.season and ranking.plays:
        finished = closed or is_over(ranking, date.today())
        honours = season_honours(ranking, finished=finished, title_table=title_table)
        review = top_line(honours), groups(honours)
    title = title or _("Club standings")
    page = render(
        "report/page.html",
        language=current_language(),
        title=title,
        name=report_name(ranking, title),
        summary=_summary(ranking),
        ranking=ranking,
        measure=value_name(ranking.rules),
        form=recent_form(ranking, (row.player for row in ranking.everyone)),
        form_text=form_text,
        ranges_text=ranges_text,
        caption=rules_caption(ranking.rules),
        guide=how_it_works(ranking.rules, ranking.selection),
        leaders_chart=sections.leaders_chart(ranking),
        strengths=sections.strengths(ranking),
        titles=sections.titles(ranking, title_table),
        review=review,
        pairs=sections.pairs(ranking),
        rivals=sections.rivals(ranking),
        comparison=comparison,
        audit=audit,
        figure=_figure,
    )
    return str(page)


def report_name(ranking: Ranking, title: str) -> str:
    """The title with the choice of plays, for the browser's tab and for a file's name."""
    return " · ".join([title, *choice_labels(ranking.rules, ranking.selection)])


def _figure(value: float | None, ranking: Ranking) -> str:
    if value is None or isnan(value):
        return "–"
    digits = ranking.rules.system.digits
    # Rules that count in whole numbers may still share a point between tied sides.
    return number(value, digits or 2, trim=not digits)


def _summary(ranking: Ranking) -> str:
    facts = [
        ngettext("{n} play", "{n} plays", ranking.plays),
        _("rules: {rules}", rules=ranking.rules.name),
    ]
    if ranking.log.dated and ranking.plays:
        first, last = (ranking.log.date(ranking.counted[at])[:10] for at in (0, -1))
        if first and last:
            facts.insert(1, _("{first} to {last}", first=first, last=last))
    return " · ".join([*choice_labels(ranking.rules, ranking.selection), *facts])
