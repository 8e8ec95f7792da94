"""The screens that show the club."""

from django.db import models
from django.utils import timezone

from palmares.web.models.accounts import Member


class Display(models.Model):
    """A read-only link to the wall, and what it shows. Only the link's digest is stored."""

    id: int
    digest = models.CharField(max_length=64, unique=True)
    name = models.TextField()
    boards = models.JSONField(default=list)
    """The ids of its leaderboards."""
    results = models.BooleanField(default=False)
    pairings = models.BooleanField(default=False)
    qr = models.BooleanField(default=False)
    issuer = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    issued_at = models.DateTimeField(default=timezone.now)
