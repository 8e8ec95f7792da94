"""What a club knows about the titles that it plays."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

from palmares.errors import InputError
from palmares.language import N_, _
from palmares.plays.columns import column_words
from palmares.plays.names import name_key

GRADE_WORDS = {
    "luck": (
        N_("pure luck"),
        N_("almost all luck"),
        N_("a lot of luck"),
        N_("some luck, not too much"),
        N_("luck is there but decides little"),
        N_("no luck"),
    ),
    "duration": (
        N_("under 3 min"),
        N_("under 30 min"),
        N_("30 min to 1 h"),
        N_("1 h to 1 h 30"),
        N_("1 h 30 to 3 h"),
        N_("over 3 h"),
    ),
    "difficulty": (
        N_("none"),
        N_("very easy to pick up"),
        N_("easy, with a few rules to know"),
        N_("standard"),
        N_("complicated: takes a few plays to grasp"),
        N_("takes dozens of hours of study"),
    ),
}


@dataclass(frozen=True)
class Title:
    """A game, graded 0 to 5 on three scales. None is "not known"; untitled plays have name ""."""

    name: str
    luck: int | None = None
    duration: int | None = None
    difficulty: int | None = None
    lowest_wins: bool | None = None
    minutes: float | None = None
    """The usual playing time according to an export. It suggests a duration grade, no more."""
    bgg_id: int | None = None
    """Its number on BoardGameGeek, which is the same in every language."""

    def __post_init__(self) -> None:
        for scale in GRADE_WORDS:
            grade = getattr(self, scale)
            if grade is not None and grade not in range(6):
                raise InputError(
                    _(
                        '"{game}" has a {scale} grade of {grade}. Use a whole number from 0 to 5.',
                        game=self.name,
                        scale=column_words(scale),
                        grade=grade,
                    )
                )

    @property
    def grades(self) -> tuple[int, int, int] | None:
        if self.luck is None or self.duration is None or self.difficulty is None:
            return None
        return self.luck, self.duration, self.difficulty

    def updated(self, other: "Title") -> "Title":
        """This title, with whatever the other one knows."""
        known = {field.name: getattr(other, field.name) for field in fields(self)[1:]}
        return replace(self, **{key: fact for key, fact in known.items() if fact is not None})


def corrected(known: Iterable[Title], stated: Iterable[Title]) -> list[Title]:
    """The known titles with what is stated of them, and then those that are only stated."""
    titles = {name_key(title.name): title for title in known}
    for title in stated:
        titles[name_key(title.name)] = titles.get(name_key(title.name), title).updated(title)
    return list(titles.values())


def duration_grade(minutes: float) -> int:
    """From an hour on, a boundary goes to the lower grade."""
    return sum((minutes >= 3, minutes >= 30, minutes > 60, minutes > 90, minutes > 180))
