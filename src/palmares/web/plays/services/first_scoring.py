"""Whoever first records a title chooses how it is scored. That never turns another play."""

from django.db.models import QuerySet

from palmares.web.core.actors import Actor, Forbidden
from palmares.web.core.changes import Conflict, changing, revise
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.models import Action, Change, Kind, Play, Role, Scoring, Title


def _other_plays(title: Title, play: int | None) -> QuerySet[Play]:
    group = Names.load(Title).group(title.id)
    return Play.objects.filter(title__in=group).exclude(id=play or 0)


def is_first(title: Title, play: int | None) -> bool:
    """Whether the title has no play but this one, and no organiser has worked on it."""
    worked_on = Change.objects.filter(kind=Kind.TITLE, subject=title.id).exists()
    return not worked_on and not _other_plays(title, play).exists()


def may_choose(title: Title, scoring: Scoring, play: int | None) -> bool:
    """`play` is the one that is being saved, if it has a number yet."""
    if title.stated_scoring:
        return play is not None and is_first(title, play)
    by_score = _other_plays(title, play).filter(entries__place=None, entries__score__isnull=False)
    return scoring != Scoring.LOWEST or not by_score.exists()


def choose(actor: Actor, play: Play, scoring: Scoring) -> None:
    """Give this scoring to the title of a play that the actor has just saved."""
    with changing(actor, Role.MEMBER):
        if not actor.organises and play.added.member != actor.member:
            raise Forbidden
        title = Title.objects.get(id=Names.load(Title).main[play.title_id or 0])
        if not may_choose(title, scoring, play.id):
            raise Conflict(_("The scoring of {title} has just been set.", title=title.name))
        if is_first(title, play.id):
            title.set_facts(title.facts() | scoring.facts)
        else:
            revise(actor, Action.EDIT, title, scoring.facts)
