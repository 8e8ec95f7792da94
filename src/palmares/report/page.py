"""The report's page: everything inline, no script, nothing fetched."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from palmares import charts
from palmares.analysis.audit.audit import audit as run_audit
from palmares.analysis.compare import side_by_side
from palmares.charts.markup import Markup, markup, tag
from palmares.language import _, current_language, ngettext
from palmares.plays.log import Log
from palmares.report import sections
from palmares.rules.loading import Rules
from palmares.standings.ranking import Ranking, rate
from palmares.standings.seasons import season_name
from palmares.standings.selection import start_ratings
from palmares.systems.replay import Progress, quiet

_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">"
    '<link rel="icon" href="data:,">'
)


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
    options["start"] = start_ratings(options.get("start"))
    ranking = rate(log, rules, progress=progress, **options)
    parts = [
        sections.standings(ranking),
        sections.curves(ranking),
        sections.strengths(log, ranking, options),
        sections.titles(log, ranking, options),
        sections.rivalries(ranking),
    ]
    if compare:
        others = [rate(log, other, progress=progress, **options) for other in compare]
        parts.append(sections.comparison(side_by_side([ranking, *others])))
    if audit:
        parts.append(sections.audit(run_audit(log, rules, progress=progress, **options)))
    title = title or _("Club standings")
    shown = [part for part in parts if part is not None]
    links = [tag("a", part.heading, href=f"#{part.anchor}") for part in shown]
    body = tag(
        "body",
        tag("header", tag("h1", title), tag("p", _summary(ranking, options)), tag("nav", links)),
        tag("main", [tag("section", tag("h2", p.heading), p.content, id=p.anchor) for p in shown]),
        tag("footer", _("Made with Palmares.")),
    )
    sheets = (Path(__file__).parent / "report.css", charts.STYLESHEET)
    style = tag("style", [Markup(sheet.read_text("utf-8")) for sheet in sheets])
    page = tag(
        "html", tag("head", _HEAD, tag("title", title), style), body, lang=current_language()
    )
    return markup(Markup("<!doctype html>\n"), page, "\n")


def _summary(ranking: Ranking, options: dict[str, Any]) -> str:
    facts = [
        ngettext("{n} play", "{n} plays", ranking.plays),
        _("rules: {rules}", rules=ranking.rules.name),
    ]
    if ranking.log.dated and ranking.plays:
        first, last = (ranking.log.date(ranking.counted[at])[:10] for at in (0, -1))
        if first and last:
            facts.insert(1, _("{first} to {last}", first=first, last=last))
    if (season := options.get("season")) is not None:
        name = season_name(season, ranking.rules.policy.season_start)
        facts.insert(0, _("Season {season}", season=name))
    return " · ".join([*ranking.selection.labels(), *facts])
