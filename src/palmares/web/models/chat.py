"""The chat services that may call the club, and who their users are. No name is stored."""

from django.db import models
from django.utils import timezone

from palmares.web.models.accounts import Member


class ChatService(models.Model):
    class Name(models.TextChoices):
        SLACK = "slack"
        DISCORD = "discord"

    name = models.CharField(max_length=16, choices=Name, unique=True)
    sealed = models.TextField()
    """Slack's signing secret, or Discord's public key."""


class ChatUser(models.Model):
    id: int
    service = models.CharField(max_length=16, choices=ChatService.Name)
    workspace = models.TextField()
    """Blank for Discord, whose ids are the same on every server."""
    user = models.TextField()
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    """Null once it is unlinked."""
    times_linked = models.IntegerField(default=0)
    """A private link holds this count, and so works only once."""
    linked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["service", "workspace", "user"], name="one_chat_user"),
        )


class ChatUndo(models.Model):
    """A recent `undo`. If its request comes again, it must not void a later play."""

    request = models.CharField(max_length=64, unique=True)
    play = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now)
