"""Leaderboards, and their starting ratings."""

from django.db import models

from palmares.rules.loading import stored_rules
from palmares.rules.rule_set import RuleSet
from palmares.web.models.club import Tracked
from palmares.web.models.facts import Facts, with_defaults
from palmares.web.models.names import Player, Title


class Board(Tracked):
    """A rule set, and the plays that it is applied to."""

    class Sides(models.TextChoices):
        ANY = "any"
        SINGLES = "singles"
        TEAMS = "teams"

    OCCASIONS = ("location", "pace", "event")
    """The fields of a play that a board can choose by. Each holds names, and none means all."""
    FACTS = ("name", "preset", "values", "sides", *OCCASIONS, "position", "removed")
    ABSENT = {"removed": True}  # noqa: RUF012

    slug = models.TextField(unique=True)
    """Set once, so that links and scripts outlive a new name."""
    name = models.TextField()
    preset = models.TextField()
    values = models.JSONField(default=dict)
    """The parameters that differ from the preset's."""
    sides = models.CharField(max_length=16, choices=Sides, default=Sides.ANY)
    titles = models.ManyToManyField(Title, related_name="boards")
    """None means all."""
    location = models.JSONField(default=list)
    pace = models.JSONField(default=list)
    event = models.JSONField(default=list)
    position = models.IntegerField(default=0)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ("position", "id")

    def rules(self) -> RuleSet:
        return stored_rules(self.preset, self.values | {"name": self.name})

    def title_ids(self) -> list[int]:
        return sorted(title.id for title in self.titles.all())

    def occasions(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        """Each field that the board chooses by, with its names."""
        return tuple((key, tuple(names)) for key in self.OCCASIONS if (names := getattr(self, key)))

    def settings(self) -> Facts:
        """What its form edits."""
        keys = ("name", "preset", "values", "sides", *self.OCCASIONS)
        return {key: getattr(self, key) for key in keys} | {"titles": self.title_ids()}

    @classmethod
    def completed(cls, facts: Facts) -> Facts:
        start = [with_defaults(StartRating, StartRating.FIGURES, row) for row in facts["start"]]
        return super().completed(facts) | {"start": start}

    def facts(self) -> Facts:
        start = StartRating.objects.filter(board=self).order_by("player")
        rows = list(start.values("player_id", *StartRating.FIGURES))
        return super().facts() | {"titles": self.title_ids(), "start": rows}

    def set_facts(self, facts: Facts) -> None:
        super().set_facts(facts)
        self.titles.set(Title.objects.filter(id__in=facts["titles"]))
        StartRating.objects.filter(board=self).delete()
        known = set(Player.objects.values_list("id", flat=True))
        rows = [row for row in facts["start"] if row["player_id"] in known]
        StartRating.objects.bulk_create(StartRating(board=self, **row) for row in rows)


class StartRating(models.Model):
    """A rating brought from elsewhere. What is null takes the system's default."""

    FIGURES = ("rating", "deviation", "volatility", "plays", "born", "peak")

    board = models.ForeignKey(Board, models.DO_NOTHING, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="+")
    rating = models.FloatField(null=True)
    deviation = models.FloatField(null=True)
    volatility = models.FloatField(null=True)
    plays = models.IntegerField(null=True)
    born = models.IntegerField(null=True)
    peak = models.FloatField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["board", "player"], name="one_start"),)
