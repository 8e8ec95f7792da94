"""The plays that a member should look at."""

from typing import Any

from django.db.models import Q, QuerySet

from palmares.web.accounts.queries.links import own_player
from palmares.web.core.actors import Actor
from palmares.web.core.names import Names
from palmares.web.models import Club, Entry, Kind, Member, Play, Player, Title
from palmares.web.models.reviews import Review
from palmares.web.plays.services.parties import Say, is_disputed_against
from palmares.web.plays.services.reviews import LONGEST_REASON, confirmed_at


def _played_by(plays: QuerySet[Play], member: Member | None, players: Names) -> QuerySet[Play]:
    if (own := own_player(member, players)) is None:
        return plays.none()
    return plays.filter(id__in=Entry.objects.filter(player__in=players.group(own)).values("play"))


def to_answer(actor: Actor) -> list[Play]:
    """The plays that this member is asked to confirm, to correct or to settle."""
    held = Play.objects.filter(review__isnull=False, voided=False).select_related("added")
    if not (rows := list(held.order_by("-id"))):
        return []
    players, titles = Names.load(Player), Names.load(Title)
    own = set(_played_by(held, actor.member, players).values_list("id", flat=True))

    def waits(row: Play) -> bool:
        say = Say(actor, row, players, titles)
        return say.settle or is_disputed_against(actor, row) or (row.id in own and say.is_opponent)

    return list(filter(waits, rows))


def recorded_by_others(member: Member, players: Names) -> QuerySet[Play]:
    """The latest recorded first, whatever its date, so that a back-dated play is seen."""
    plays = _played_by(Play.objects.filter(voided=False), member, players)
    in_person = Q(added__token=None) | Q(added__token__personal=True)
    return plays.exclude(in_person, added__member=member, added__kind=Kind.PLAY).order_by("-id")


def review_context(actor: Actor, row: Play, club: Club) -> dict[str, Any]:
    """For the page of a play."""
    say = Say.of(actor, row)
    review = say.review
    members = Member.objects.in_bulk([each.member for each in review.disputes])
    return {
        "say": say,
        "disputes": [(members.get(member), reason) for member, reason in review.disputes],
        "confirmed_at": review.since and not review.disputes and confirmed_at(review, club),
        "longest_reason": LONGEST_REASON,
    }


def on_hold(row: Play) -> str:
    return Review.of(row.review).on_hold
