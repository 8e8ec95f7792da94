"""The log, in the plain form: a play, and a row for each player in it.

Each detail in the table of fields has a column too, added at the end of this module.
"""

from typing import Any

from django.db import models

from palmares.plays.fields import ENTRY_DETAILS, PLAY_DETAILS, Field
from palmares.plays.kinds import Number
from palmares.web.models.club import Club, Tracked
from palmares.web.models.facts import Facts, with_defaults
from palmares.web.models.history import Change, hidden_imports
from palmares.web.models.names import Player, Title


def column_of(field: Field) -> str:
    """A detail's name in the database and in the history's facts."""
    # Django gives the name `player_id` to the column of an entry's player.
    return "external_id" if field.name == "player_id" else field.attribute


class VisiblePlays(models.Manager["Play"]):
    def get_queryset(self) -> models.QuerySet["Play"]:
        return super().get_queryset().exclude(added__in=hidden_imports())


class Play(Tracked):
    """Plays are replayed by date, then in the order of their ids."""

    FACTS = (
        *("date", "title_id", "reason", "reason_text", "voided", "review"),
        *map(column_of, PLAY_DETAILS),
    )
    ABSENT = {"voided": True}  # noqa: RUF012

    date = models.CharField(max_length=19, default="")
    """The club's wall clock, as far as known: `2025-01-09 20:30:00`, `2025-03-??`, or nothing."""
    title = models.ForeignKey(Title, models.DO_NOTHING, null=True, related_name="+")
    title_id: int | None
    reason = models.CharField(max_length=16, default="")
    """Why it is not rated: a `Reason`, or blank."""
    reason_text = models.TextField(default="")
    """The user's own words, where the reason is `Reason.OTHER`."""
    voided = models.BooleanField(default=False)
    review = models.JSONField(null=True)
    """A `Review`, while the play is disputed or unconfirmed."""
    revision = models.BigIntegerField(db_index=True)
    """The club's revision when this play last changed. An edit must quote it."""
    added = models.ForeignKey(Change, models.DO_NOTHING, related_name="+")
    """The recording or the import that it came from."""
    origin = models.CharField(max_length=32)
    """A digest of the play as it first arrived, to know it again after a correction."""
    global_id = models.TextField(null=True, unique=True)
    """Its id in BG Stats or on BoardGameGeek."""
    request = models.CharField(max_length=64, null=True, unique=True)
    """A digest of the idempotency key that it was recorded with."""

    replaces = models.BigIntegerField(null=True)
    """In a hidden row, the play of which it is the next version."""

    objects = VisiblePlays()
    with_hidden = models.Manager["Play"]()

    class Meta:
        indexes = (
            models.Index(fields=["id"], condition=models.Q(review__isnull=False), name="on_hold"),
            models.Index(
                fields=["replaces"], condition=models.Q(replaces__isnull=False), name="next_version"
            ),
        )

    @classmethod
    def completed(cls, facts: Facts) -> Facts:
        entries = [with_defaults(Entry, Entry.FACTS, entry) for entry in facts["entries"]]
        return super().completed(facts) | {"entries": entries}

    def facts(self) -> Facts:
        entries = Entry.objects.filter(play=self).order_by("position").values(*Entry.FACTS)
        return super().facts() | {"entries": list(entries)}

    def set_facts(self, facts: Facts) -> None:
        self.revision = Club.objects.get().revision
        super().set_facts(facts)
        Entry.objects.filter(play=self).delete()
        Entry.objects.bulk_create(self.entry_rows(facts))

    def entry_rows(self, facts: Facts) -> list["Entry"]:
        numbered = enumerate(facts["entries"])
        return [Entry(play_id=self.id, position=at, **entry) for at, entry in numbered]


class Entry(models.Model):
    FACTS = ("player_id", "guest", "team", "place", *map(column_of, ENTRY_DETAILS))

    play = models.ForeignKey(Play, models.CASCADE, related_name="entries", db_index=False)
    position = models.IntegerField()
    player = models.ForeignKey(Player, models.DO_NOTHING, null=True, related_name="+")
    guest = models.TextField(default="")
    """The name of a one-off guest, who has no player."""
    team = models.TextField(default="")
    place = models.IntegerField(null=True)
    """Null for an unplaced side, and throughout a play that its scores decide."""

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["play", "position"], name="one_entry_per_position"),
            models.CheckConstraint(
                condition=models.Q(player__isnull=False, guest="")
                | models.Q(player__isnull=True) & ~models.Q(guest=""),
                name="player_or_guest",
            ),
        )


def _add_details(model: type[models.Model], details: tuple[Field, ...]) -> None:
    for field in details:
        column: models.Field[Any, Any]
        if not isinstance(field.kind, Number):
            column = models.TextField(default="")
        elif field.kind.whole:
            column = models.IntegerField(null=True)
        else:
            column = models.FloatField(null=True)
        column.contribute_to_class(model, column_of(field))


_add_details(Play, PLAY_DETAILS)
_add_details(Entry, ENTRY_DETAILS)
