"""What the report shows, section by section. One with nothing to show is None."""

from collections.abc import Iterable, Sequence
from math import isnan
from typing import Any, NamedTuple

from palmares.analysis.audit.findings import Audit
from palmares.analysis.compare import Comparison
from palmares.charts.curves import curve_chart, extent_of
from palmares.charts.markup import Content, Markup, markup, tag
from palmares.language import _, ngettext, number
from palmares.plays.log import Log
from palmares.standings.head_to_head import Record, head_to_head
from palmares.standings.lists import Standing
from palmares.standings.ranking import Ranking, rate

# A page is for reading: a large pool shows its top in all but the standings.
_LINES, _CARDS, _RIVALS, _TITLES, _TITLE_ROWS = 6, 24, 16, 60, 12
_ESTIMATOR = "shared-skill"


class Section(NamedTuple):
    anchor: str
    heading: str
    content: Markup


def _note(text: str) -> Markup:
    return tag("p", text, class_="note")


def _table(label: str, headings: Sequence[Content], rows: Iterable[Content]) -> Markup:
    """The first column names the row. A wide table scrolls, by keyboard too."""
    head = tag("thead", tag("tr", [tag("th", heading, scope="col") for heading in headings]))
    table = tag("table", head, tag("tbody", [tag("tr", row) for row in rows]))
    return tag("div", table, class_="scroll", role="region", aria_label=label, tabindex=0)


def _player(name: str, rank: int | None, mark: Content = None) -> Markup:
    return tag("th", tag("span", rank, class_=f"rank rank-{rank}"), name, mark, scope="row")


def _figure(value: float | None, ranking: Ranking) -> str:
    return "–" if value is None or isnan(value) else number(value, ranking.rules.system.digits)


def _standings_table(ranking: Ranking, rows: Sequence[Standing], label: str) -> Markup:
    def cells(row: Standing) -> Content:
        mark = tag("abbr", "\xa0?", title=_("provisional")) if row.provisional else None
        spread = row.deviation and tag("small", " ± ", _figure(row.deviation, ranking))
        value = tag("td", _figure(row.value, ranking), spread or None)
        return _player(row.player, row.rank, mark), value, tag("td", row.plays)

    measure = _("Points") if ranking.rules.system.abilities.points else _("Rating")
    return _table(label, [_("Player"), measure, _("Plays")], map(cells, rows))


def standings(ranking: Ranking) -> Section:
    parts = [_standings_table(ranking, ranking.standings, _("Standings"))]
    for heading, rows in (
        (_("Inactive"), ranking.inactive),
        (_("Not ranked yet"), ranking.unranked),
    ):
        if rows:
            parts += [tag("h3", heading), _standings_table(ranking, rows, heading)]
    if ranking.rules.policy.provisional_plays or ranking.rules.policy.provisional_deviation:
        parts.append(_note(_("A question mark shows that a rating is still provisional.")))
    parts += map(_note, ranking.notices)
    if skipped := len(ranking.skipped):
        parts.append(
            _note(
                ngettext("{n} other play is not rated.", "{n} other plays are not rated.", skipped)
            )
        )
    return Section("standings", _("Standings"), markup(parts))


def curves(ranking: Ranking) -> Section | None:
    leaders = {row.player: ranking.curve(row.player) for row in ranking.standings[:_LINES]}
    chart = curve_chart(leaders, _("The leaders through time"), dated=ranking.log.dated)
    return Section("curves", _("The leaders through time"), chart) if chart else None


def strengths(log: Log, ranking: Ranking, options: dict[str, Any]) -> Section | None:
    """A curve with its uncertainty per player. Rules that have none borrow an estimate."""
    words = [_("The band reaches one deviation either way: the narrower, the surer.")]
    players = [row.player for row in ranking.standings if row.plays][:_CARDS]
    if ranking.replay.deviation is None:
        scope = {key: value for key, value in options.items() if key != "start"}
        ranking = rate(log, _ESTIMATOR, **scope)
        borrowed = _(
            "The table's rules have no measure of uncertainty, so these curves come from {rules}.",
            rules=_ESTIMATOR,
        )
        words.insert(0, borrowed)
    if not (drawn := {player: ranking.curve(player) for player in players}):
        return None
    extent = extent_of(drawn)
    cards = [
        tag(
            "div",
            tag("h3", player),
            curve_chart({player: curve}, player, dated=log.dated, height=150, extent=extent),
        )
        for player, curve in drawn.items()
    ]
    content = markup(_note(" ".join(words)), tag("div", cards, class_="cards"))
    return Section("strengths", _("Strength and uncertainty"), content)


def titles(log: Log, ranking: Ranking, options: dict[str, Any]) -> Section | None:
    if len(played := ranking.titles()) < 2:
        return None
    cards = []
    scope = {key: value for key, value in options.items() if key != "game"}
    scope["only_games"] = ranking.selection.filters.games
    for game in played[:_TITLES]:
        table = rate(log, ranking.rules, game=game, **scope)
        heading = tag("h3", game, " ", tag("small", ngettext("{n} play", "{n} plays", table.plays)))
        rows = table.everyone[:_TITLE_ROWS]
        cards.append(tag("div", heading, _standings_table(table, rows, game)))
    note = _note(_("Only the {count} most played titles are shown.", count=_TITLES))
    content = markup(note if len(played) > _TITLES else None, tag("div", cards, class_="cards"))
    return Section("titles", _("By title"), content)


def rivalries(ranking: Ranking) -> Section | None:
    regulars = sorted(ranking.standings, key=lambda row: -row.plays)[:_RIVALS]
    if len(players := [row for row in ranking.standings if row in regulars]) < 2:
        return None
    rows = []
    for row in players:
        records = {record.opponent: record for record in head_to_head(ranking, row.player)}
        cells = [_record(records.get(other.player)) for other in players]
        rows.append([_player(row.player, row.rank), *cells])
    table = _table(_("Head to head"), [_("Player"), *(row.player for row in players)], rows)
    note = _note(
        _("Times that the row's player finished ahead of, level with and behind each other.")
    )
    return Section("rivals", _("Head to head"), markup(note, tag("div", table, class_="matrix")))


def _record(record: Record | None) -> Markup:
    if record is None:
        return tag("td", "·")
    lead = (
        "up" if record.ahead > record.behind else "down" if record.ahead < record.behind else None
    )
    return tag("td", f"{record.ahead}–{record.tied}–{record.behind}", class_=lead)


def comparison(compared: Comparison) -> Section:
    def cell(value: float | None, rank: int | None, gain: int | None, ranking: Ranking) -> Markup:
        moved = gain and tag(
            "b", f" {'▲' if gain > 0 else '▼'}{abs(gain)}", class_="up" if gain > 0 else "down"
        )
        return tag("td", _figure(value, ranking), tag("small", f" ({rank or '–'})"), moved or None)

    rows = [
        [
            _player(row.player, row.ranks[0]),
            *map(cell, row.values, row.ranks, row.gains, compared.rankings),
        ]
        for row in compared.standings
    ]
    note = _note(_("The same plays under each rule set: value, rank, and places gained or lost."))
    table = _table(_("Under other rules"), [_("Player"), *compared.rules], rows)
    return Section("comparison", _("Under other rules"), markup(note, table))


def audit(findings: Audit) -> Section:
    titles = [
        tag(
            "div", tag("h3", each.title.name or _("(no title)")), tag("p", " ".join(each.sentences))
        )
        for each in findings.games
        if each.sentences
    ]
    words = [tag("p", sentence) for sentence in findings.sentences]
    return Section(
        "audit", _("What the table rewards"), markup(words, tag("div", titles, class_="cards"))
    )
