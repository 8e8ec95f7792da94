"""Players and titles. Every spelling has a row, and a merged or former one points at another."""

from enum import StrEnum
from typing import Any

from django.db import models

from palmares.plays import titles
from palmares.plays.names import name_key
from palmares.web.models.club import Tracked
from palmares.web.models.facts import Facts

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
    dropped = models.BooleanField(default=False, db_default=False)
    """A correction took it out of a play. While nothing else uses it, it is in no list."""

    objects = VisibleNames()
    with_hidden = models.Manager[Any]()

    class Meta:
        abstract = True

    def save(self, *arguments: Any, **options: Any) -> None:
        self.key = name_key(self.name)
        super().save(*arguments, **options)

    @classmethod
    def unused_ids(cls) -> list[int]:
        """The dropped rows that no other row refers to. They stay, for the history and for undo."""
        rows = cls._default_manager.filter(dropped=True, same_as=None)
        for link in cls._meta.get_fields(include_hidden=True):
            if isinstance(link, models.ManyToOneRel):
                referring = {link.field.name: models.OuterRef("id")}
                rows = rows.exclude(
                    models.Exists(link.field.model._base_manager.filter(**referring))
                )
        return list(rows.values_list("id", flat=True))


class Player(Named):
    FACTS = ("name", "same_as_id", "left")

    erased = models.BooleanField(default=False)
    left = models.BooleanField(default=False)
    """Whether they have left the club. Of merged rows, the main one says."""


class ErasedName(models.Model):
    """A keyed digest of something that erasing removed, to know it if it arrives again."""

    class Of(models.TextChoices):
        NAME = "name"
        OUTSIDE_ID = "id"
        PART = "part"
        """A word of a name. It is only looked for in a text that was replaced."""
        REPLACED = "replaced"
        """A whole text in which the organiser chose to replace the name."""
        KEPT = "kept"

    of = models.CharField(max_length=8, choices=Of)
    digest = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="+")


class Scoring(StrEnum):
    """How a result is given."""

    ORDER = "order"
    WINNER = "winner"
    HIGHEST = "highest"
    LOWEST = "lowest"
    SETS = "sets"
    TOGETHER = "together"

    @property
    def by_score(self) -> bool:
        return self in (Scoring.HIGHEST, Scoring.LOWEST)

    @property
    def facts(self) -> Facts:
        """What a title holds. Files set `lowest_wins` too, so it alone says which score wins."""
        if self.by_score:
            return {"scoring": _SCORES, "lowest_wins": self == Scoring.LOWEST}
        return {"scoring": self.value}


_SCORES = "scores"


class Title(Named):
    GRADES = ("luck", "duration", "difficulty", "lowest_wins")
    FACTS = ("name", "same_as_id", *GRADES, "scoring", "handicap")

    luck = models.SmallIntegerField(null=True)
    duration = models.SmallIntegerField(null=True)
    difficulty = models.SmallIntegerField(null=True)
    lowest_wins = models.BooleanField(null=True)
    minutes = models.FloatField(null=True)
    """The usual playing time according to an import. It only suggests a grade."""
    bgg_id = models.IntegerField(null=True)
    """Its number on BoardGameGeek, by which an import knows it under another name."""
    scoring = models.CharField(max_length=8, default="", db_default="")
    """As in `Scoring.facts`. Blank until someone says."""
    handicap = models.FloatField(null=True)
    """Given to the first seat when a play is recorded."""

    @property
    def stated_scoring(self) -> Scoring | None:
        if self.scoring == _SCORES or (self.lowest_wins and not self.scoring):
            return Scoring.LOWEST if self.lowest_wins else Scoring.HIGHEST
        return Scoring(self.scoring) if self.scoring else None

    def graded(self) -> titles.Title:
        return titles.Title(
            self.name,
            self.luck,
            self.duration,
            self.difficulty,
            self.lowest_wins,
            self.minutes,
            self.bgg_id,
        )
