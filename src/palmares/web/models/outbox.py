"""Where the club's news goes, and what still has to go there. None of it holds a name."""

import uuid

from django.db import models
from django.utils import timezone


class Topic(models.TextChoices):
    """The values are the types of webhooks."""

    PLAY_RECORDED = "play.recorded"
    PLAY_CORRECTED = "play.corrected"
    PLAY_VOIDED = "play.voided"
    ROUND_PAIRED = "round.paired"
    EVENT_FINISHED = "event.finished"
    SEASON_CLOSED = "season.closed"
    IMPORT_FINISHED = "import.finished"
    IMPORT_UNDONE = "import.undone"


class Failure(models.TextChoices):
    """A code, because a receiver's own words may quote its address."""

    UNREACHABLE = "unreachable"
    TIMEOUT = "timeout"
    REDIRECT = "redirect"
    REFUSED = "refused"
    LOST = "lost"
    UNWRITTEN = "unwritten"
    OTHER = "other"


class Destination(models.Model):
    class Kind(models.TextChoices):
        WEBHOOK = "webhook"
        ANNOUNCEMENT = "announcement"

    id: int
    kind = models.CharField(max_length=16, choices=Kind)
    service = models.TextField(default="")
    """Such as Slack. Blank for a webhook."""
    sealed_address = models.TextField()
    sealed_secret = models.TextField(default="")
    """What a webhook is signed with."""
    added_at = models.DateTimeField(default=timezone.now)
    tried_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=16, choices=Failure, default="")
    """Of the last attempt. Blank if that worked."""
    status = models.SmallIntegerField(null=True)
    """The HTTP status of that failure."""
    given_up = models.IntegerField(default=0)
    """How many messages were never delivered."""


class Message(models.Model):
    """It holds ids. Names are looked up as it is sent, so an erased one is never sent."""

    id: int
    key = models.UUIDField(default=uuid.uuid4)
    """By which a receiver knows a message that comes twice."""
    at = models.DateTimeField(default=timezone.now)
    topic = models.CharField(max_length=32, choices=Topic)
    about = models.JSONField()
    revision = models.BigIntegerField()
    figures = models.JSONField(null=True)
    """The changes and new leaders. Null until they have been worked out."""


class Delivery(models.Model):
    """A message that a destination has yet to get. They leave in the order of their ids."""

    id: int
    message = models.ForeignKey(Message, models.CASCADE, related_name="deliveries")
    message_id: int
    destination = models.ForeignKey(Destination, models.CASCADE, related_name="deliveries")
    destination_id: int
    attempts = models.IntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    """While it is being sent, when another process may take it over."""
    sender = models.UUIDField(null=True)
    """The process that is sending it."""


class Leaders(models.Model):
    """Who led a leaderboard at the last message, so that a new leader is noticed."""

    board = models.BigIntegerField(unique=True)
    players = models.JSONField()
