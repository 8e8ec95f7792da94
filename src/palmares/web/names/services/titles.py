"""Grade titles."""

from collections.abc import Iterable
from dataclasses import replace

from palmares.plays import titles
from palmares.web.core.actors import Actor
from palmares.web.core.changes import changing, revise
from palmares.web.core.names import Names
from palmares.web.models import Action, Title
from palmares.web.names.services.names import rows_for


def grade(actor: Actor, number: int, grades: titles.Title) -> None:
    with changing(actor):
        facts = {name: getattr(grades, name) for name in Title.GRADES}
        revise(actor, Action.EDIT, Title.objects.get(id=number), facts)


def grade_all(actor: Actor, table: Iterable[titles.Title]) -> None:
    """From a table of titles, in which a blank leaves the club's grade as it is."""
    stated = {title.name: title for title in table if title.name}
    with changing(actor):
        numbers, _added = rows_for(Title, stated)
        names = Names.load(Title)
        for name, grades in stated.items():
            row = Title.objects.get(id=names.main[numbers[name]])
            grade(actor, row.id, row.graded().updated(grades))


def learn(actor: Actor, row: Title, known: titles.Title, *, new: bool) -> None:
    """Take what an export knows of a title, where the club has said nothing."""
    merged = replace(known, name=row.name).updated(row.graded())
    if merged == row.graded():
        return
    if new:
        row.set_facts(row.facts() | {name: getattr(merged, name) for name in Title.GRADES})
    elif merged != replace(row.graded(), lowest_wins=False, minutes=merged.minutes):
        grade(actor, row.id, merged)
    Title.objects.filter(id=row.id).update(minutes=merged.minutes)
