"""What the templates may say beyond Django's own tags."""

from datetime import datetime
from functools import cache
from hashlib import blake2b
from math import isnan
from pathlib import Path
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from palmares import charts, language
from palmares.standings.outcomes import Outcome
from palmares.standings.tables import ranges_text
from palmares.web.core import words
from palmares.web.events.queries.rounds import calls_for
from palmares.web.hosting.settings import STATIC
from palmares.web.plays.queries.reviews import to_answer

register = template.Library()

register.simple_tag(language.current_language, name="language")
register.filter("play_date", words.date_text)
register.filter("ranges", ranges_text)
register.filter("percent", language.percent)
register.filter("ordinal", language.ordinal)


@register.simple_tag
def t(text: str, **values: object) -> str:
    return words._(text, **values)


@register.simple_tag
def tn(one: str, many: str, count: int, **values: object) -> str:
    return words.ngettext(one, many, count, **values)


@register.simple_tag
def languages() -> dict[str, str]:
    return language.LANGUAGES


@register.filter
def library(text: str) -> str:
    """Words that the library keeps in English, such as why a play is not rated."""
    return language._(text)


@register.filter
def figure(value: float | None, digits: int | None = None) -> str:
    """Without `digits`, up to two decimals."""
    if value is None or isnan(value):
        return "–"
    text = language.number(value, 2 if digits is None else digits, trim=digits is None)
    return text.replace("-", "−")


@register.filter
def change(value: float | None) -> str:
    if value is None:
        return "–"
    direction = "up" if value >= 0.005 else "down" if value <= -0.005 else "level"
    sign = "+" if direction == "up" else ""
    return format_html('<span class="{}">{}{}</span>', direction, sign, figure(value))


@register.filter
def results(row: Any) -> str:
    """Wins, draws and losses."""
    return f"{row.wins}–{row.draws}–{row.losses}"


@register.filter
def outcomes(form: list[Outcome]) -> str:
    return _outcomes(tuple(form), language.current_language()) if form else ""


@cache
def _outcomes(form: tuple[Outcome, ...], spoken: str) -> str:
    marks = format_html_join("", '<i class="{}">{}</i>', ((o.name.lower(), o.letter) for o in form))
    label = ", ".join(outcome.word for outcome in form)
    return format_html('<span class="outcomes" role="img" aria-label="{}">{}</span>', label, marks)


@register.filter
def moment(at: datetime) -> str:
    local = timezone.localtime(at)
    return f"{words.day_text(local.date())}, {local:%H:%M}"


@register.simple_tag
def icon(name: str) -> str:
    link = f"{asset('icons.svg')}#{name}"
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}"/></svg>', link)


@cache
def _version(name: str) -> str:
    path = charts.STYLESHEET if name == "charts.css" else Path(f"{STATIC}/{name}")
    return blake2b(path.read_bytes(), digest_size=4).hexdigest()


@register.simple_tag
def asset(name: str) -> str:
    """The address changes with the file, so browsers may keep it."""
    return f"/static/{name}?{_version(name)}"


@register.simple_tag
def options(offered: list[str], value: object) -> str:
    """A blank, these choices, and the present value if it is none of them."""
    chosen = str(value or "")
    return format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        (
            (each, " selected" if each == chosen else "", each or "–")
            for each in dict.fromkeys(["", *offered, chosen])
        ),
    )


@register.inclusion_tag("parts/field.html")
def field(bound: Any) -> dict[str, Any]:
    return {"field": bound}


@register.simple_tag(takes_context=True)
def turn_to(context: template.RequestContext, page: int, key: str) -> str:
    """This address at another page of a list. `key` tells apart two lists on one page."""
    query = context.request.GET.copy()
    query[key or "page"] = str(page)
    return f"?{query.urlencode()}"


@register.simple_tag(takes_context=True)
def plays_to_review(context: template.RequestContext) -> int:
    """How many plays wait for the member. Not on the pages where the line would be in the way."""
    request: Any = context.request
    page = request.resolver_match and request.resolver_match.url_name
    return (
        0 if page in ("my-plays", "record", "correct", "pairing") else len(to_answer(request.actor))
    )


@register.inclusion_tag("events/calls.html", takes_context=True)
def event_calls(context: template.RequestContext) -> dict[str, Any]:
    """The member's next game in each event. Only on the pages where an evening is spent."""
    request: Any = context.request
    page = request.resolver_match and request.resolver_match.url_name
    shown = page in ("home", "board", "events", "event", "tonight", "player", "play", "more")
    return {"calls": list(calls_for(request.member)) if shown else []}


@register.filter
def cells(texts: list[str]) -> str:
    """A row of a large table, which a template's loop would take long over."""
    return format_html_join("", "<td>{}</td>", zip(texts, strict=False))


@register.filter
def join_names(names: list[str]) -> str:
    """Unlike `join`, it leaves the escaping to the tag that takes its text."""
    return ", ".join(names)
