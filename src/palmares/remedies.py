"""Remedies as data, so that Python, the command and the site can each name their own options.

A message that tells the reader to use an option holds a `Remedy`: a code with arguments. As a
string, the message is worded for Python. The command's wording is in `cli/wording.py`, and the
site's in `web/core/wording.py`. A new code needs a sentence in each of the three.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from palmares.language import N_, _, current_language, speaking

Columns = Mapping[str, Sequence[str | int]]
"""From a role to headers, or to numbers from 1."""


class Options(NamedTuple):
    """Options for reading, named as `read` takes them."""

    columns: Columns = {}  # noqa: RUF012
    values: Mapping[str, str] = {}
    header: bool = True
    played_by: Sequence[str] = ()


Argument = str | Columns | Options | list[str]
"""A list holds the names of reading options, as a layout has them."""


class Code(Enum):
    """What the reader can do. The comments list the arguments."""

    ALL_NEW = auto()
    CHOOSE_DATE_ORDER = auto()
    CHOOSE_DRAW_OR_LOSS = auto()  # as_draw, as_loss
    CHOOSE_ENCODING = auto()
    CHOOSE_PACE = auto()  # pace
    CHOOSE_PLACES_OR_SCORES = auto()  # as_places, as_scores
    CHOOSE_SHEETS = auto()
    COUNT_THEM = auto()  # options
    EXACT_NAMES = auto()
    GIVE_OPTIONS = auto()  # options
    GIVE_STARTING_RATINGS = auto()
    GRADE_TITLES = auto()
    KEEP_NAMES_WHOLE = auto()
    KEEP_TO_DUELS = auto()
    MERGE_NAMES = auto()
    NAME_COLUMNS = auto()
    NAME_FIRST_SIDE = auto()  # columns
    NAME_PLAY_COLUMNS = auto()  # columns
    NAME_THE_PLAYER = auto()
    NO_HEADER = auto()
    PLACES_FROM_ZERO = auto()
    READ_ALL_SHEETS = auto()
    READ_AS = auto()  # example, options
    SKIP_INVALID = auto()
    UNUSED_OPTIONS = auto()  # file, options
    WRITE_DATES_ONE_WAY = auto()
    CHOOSE_YEAR_ORDER = auto()


class Remedy(NamedTuple):
    code: Code
    arguments: Mapping[str, Argument]
    language: str
    """That of the message around it."""


class Message(str):
    """Text worded for Python, which keeps its remedies so that others can word them again.

    Join messages with `joined`. Adding or formatting them gives a plain string.
    """

    parts: tuple[str | Remedy, ...] = ()

    @property
    def remedies(self) -> list[Remedy]:
        return [part for part in self.parts if isinstance(part, Remedy)]


class Wording(NamedTuple):
    """How Python, the command or the site words each remedy."""

    sentences: Mapping[Code, str]
    translate: Callable[[str], str]
    options: Callable[[Options], str]
    """Writes an argument that holds options, or only the roles of columns."""
    option: Callable[[str], str] = str
    """Writes the name of a reading option."""

    def text(self, message: object) -> str:
        """A notice, a `Problem` or an `InputError` in these terms."""
        return "".join(map(self._part, _parts(getattr(message, "message", message))))

    def _part(self, part: str | Remedy) -> str:
        if isinstance(part, str):
            return part
        with speaking(part.language):
            values = {name: self._argument(value) for name, value in part.arguments.items()}
            return self.translate(self.sentences[part.code]).format(**values)

    def _argument(self, value: Argument) -> str:
        if isinstance(value, list):
            return ", ".join(map(self.option, value))
        return value if isinstance(value, str) else self.options(as_options(value))


def as_options(argument: Columns | Options) -> Options:
    return argument if isinstance(argument, Options) else Options(argument)


def advise(code: Code, **arguments: Argument) -> Message:
    return _message([Remedy(code, arguments, current_language())])


def joined(*texts: str, separator: str = " ") -> Message:
    """The texts that are not empty, as one message that keeps their remedies."""
    parts = [part for text in texts if text for part in (separator, *_parts(text))]
    return _message(parts[1:])


def _parts(text: object) -> Sequence[str | Remedy]:
    return text.parts if isinstance(text, Message) else [str(text)]


def _message(parts: Sequence[str | Remedy]) -> Message:
    message = Message("".join(map(PYTHON._part, parts)))
    message.parts = tuple(parts)
    return message


def _as_keywords(options: Options) -> str:
    columns: dict[str, Any] = {
        role: names[0] if len(names) == 1 else list(names)
        for role, names in options.columns.items()
    }
    keywords = [
        f"{name}={json.dumps(value, ensure_ascii=False)}"
        for name, value in (
            ("columns", columns),
            ("values", options.values),
            ("played_by", options.played_by),
        )
        if value
    ]
    return ", ".join(keywords if options.header else ["header=False", *keywords])


_SENTENCES = {
    Code.ALL_NEW: N_("If the files hold different plays, give all_new=True."),
    Code.CHOOSE_DATE_ORDER: N_('Give dates="day-first" or dates="month-first".'),
    Code.CHOOSE_DRAW_OR_LOSS: N_("Give {as_draw} if it is a draw, {as_loss} if it is a loss."),
    Code.CHOOSE_ENCODING: N_('If that is wrong, give the right one, as in encoding="cp1250".'),
    Code.CHOOSE_PACE: N_('Keep to one, as with pace="{pace}".'),
    Code.CHOOSE_PLACES_OR_SCORES: N_("Give {as_places} or {as_scores}."),
    Code.CHOOSE_SHEETS: N_("List the sheets to read in sheet=[...]."),
    Code.COUNT_THEM: N_("To count them, give {options}."),
    Code.EXACT_NAMES: N_("To keep them apart, read or make the log with exact_names=True."),
    Code.GIVE_OPTIONS: N_("If so, give {options}."),
    Code.GIVE_STARTING_RATINGS: N_(
        "Give starting ratings with start=[...], or start everyone with initial=1800, or "
        "choose other rules."
    ),
    Code.GRADE_TITLES: N_(
        "Pass their grades as games=[Title(...)] or as a file, or give the rule set a "
        "fallback, such as ungraded=[3, 2, 2]."
    ),
    Code.KEEP_NAMES_WHOLE: N_('To keep each cell as one name, give team_separator="".'),
    Code.KEEP_TO_DUELS: N_(
        'Keep to one title with game="...", or choose other rules, such as glicko2.'
    ),
    Code.MERGE_NAMES: N_('If two names are one person\'s, give aliases={{"OLD": "NEW"}}.'),
    Code.NAME_COLUMNS: N_(
        "Say what a column holds with columns={{ROLE: COLUMN}}, by its header or its number. "
        "The roles are side1, side2, score1, score2 and result; winner and loser; or play, "
        "player, place and score."
    ),
    Code.NAME_FIRST_SIDE: N_("Give {columns}, or the other way round."),
    Code.NAME_PLAY_COLUMNS: N_("Name the columns that tell plays apart, as in {columns}."),
    Code.NAME_THE_PLAYER: N_('Say whose record it is, as in played_by="Me".'),
    Code.NO_HEADER: N_("Give header=False."),
    Code.PLACES_FROM_ZERO: N_("If the winner's place is 0, give places_from_zero=True."),
    Code.READ_ALL_SHEETS: N_('To read all that are alike, give sheet="*".'),
    Code.READ_AS: N_("For “{example}”, give {options}"),
    Code.SKIP_INVALID: N_("To set wrong rows aside, give skip_invalid=True."),
    Code.UNUSED_OPTIONS: N_("{file} has no use for {options}, and was read without."),
    Code.WRITE_DATES_ONE_WAY: N_(
        'Write them one way, or give dates="day-first" to list the rows that differ.'
    ),
    Code.CHOOSE_YEAR_ORDER: N_(
        'Give dates="year-first" or, if the years come last, "day-first" or "month-first".'
    ),
}
PYTHON = Wording(_SENTENCES, _, _as_keywords)
