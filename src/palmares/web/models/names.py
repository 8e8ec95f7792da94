"""Players and titles. Every spelling has a row, and a merged or former one points at another."""

from typing import Any

from django.db import models

from palmares.plays import titles
from palmares.plays.names import name_key
from palmares.web.models.club import Tracked

HIDDEN = "\x01"
"""Begins the key of a name that an import is still adding or removing. No name can hold it."""


class VisibleNames(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().exclude(key__startswith=HIDDEN)


class Named(Tracked):
    """Plays keep the row that they were entered under, so a merge is undone by one field."""

    name = models.TextField()
    key = models.TextField(unique=True)
    """The name without regard to letter case, Unicode form or spaces."""
    same_as = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    same_as_id: int | None

    objects = VisibleNames()
    with_hidden = models.Manager[Any]()

    class Meta:
        abstract = True

    def save(self, *arguments: Any, **options: Any) -> None:
        self.key = name_key(self.name)
        super().save(*arguments, **options)


class Player(Named):
    FACTS = ("name", "same_as_id")

    erased = models.BooleanField(default=False)


class Title(Named):
    GRADES = ("luck", "duration", "difficulty", "lowest_wins")
    FACTS = ("name", "same_as_id", *GRADES)

    luck = models.SmallIntegerField(null=True)
    duration = models.SmallIntegerField(null=True)
    difficulty = models.SmallIntegerField(null=True)
    lowest_wins = models.BooleanField(null=True)
    minutes = models.FloatField(null=True)
    """The usual playing time according to an import. It only suggests a grade."""

    def graded(self) -> titles.Title:
        return titles.Title(
            self.name, self.luck, self.duration, self.difficulty, self.lowest_wins, self.minutes
        )
