"""How to read a club's files: the options that can be saved as TOML and passed again."""

import tomllib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    ValidationError,
)

from palmares.errors import InputError, did_you_mean
from palmares.formats.limits import MEBIBYTE
from palmares.formats.sources import Source, load, open_text
from palmares.formats.text import ENCODINGS
from palmares.language import _
from palmares.plays.fields import FIELDS
from palmares.plays.names import NameKey, name_key, player_key

ROLES = (
    *(each.name for each in FIELDS),
    *("side1", "side2", "score1", "score2", "result", "winner", "loser", "draw"),
)
DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "day-first", "month-first", "year-first"
SHEET_OPTIONS = (
    "columns",
    "header",
    "sheet",
    "places_from_zero",
    "values",
    "team_separator",
    "played_by",
)
"""The options that an app's export has no use for."""
ALL_SHEETS = "*"
"""As a sheet's name: the first that holds plays, and those like it."""
_MOST_NAMES = 50
Meant = Literal["win", "loss", "draw", "absent", "unplayed", "played"]


def _as_tuple(value: object) -> tuple[object, ...]:
    """One item may be given without a list around it."""
    return tuple(value) if isinstance(value, list | tuple | set | range) else (value,)


def _role(written: object) -> str:
    if (role := str(written).strip().lower()) not in ROLES:
        message = _('"{role}" is not a role. Use: {known}.', role=written, known=", ".join(ROLES))
        raise InputError(message + did_you_mean(role, ROLES))
    return role


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        message = _(
            '"{name}" is not an encoding. Use one like: {known}.',
            name=name,
            known=", ".join(ENCODINGS),
        )
        raise InputError(message) from None
    return name


_Texts = Annotated[tuple[str, ...], BeforeValidator(_as_tuple)]
_Columns = Annotated[tuple[StrictStr | StrictInt, ...], BeforeValidator(_as_tuple)]
_Role = Annotated[str, BeforeValidator(_role)]
_Name = Annotated[StrictStr, Field(pattern=r"\S")]

RULES_OF_A_GAME = ("lowest", "level", "shared")
"""Among `values`, these are no words of the sheet: they say how its plays are decided."""


class Layout(BaseModel):
    """The options for reading. A field's examples are shown to a user who gives a wrong value."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    header: StrictBool = Field(default=True, examples=["true", "false"])
    sheet: _Texts = Field(default=(), examples=['["A", "B"]'])
    dates: Literal["day-first", "month-first", "year-first"] | None = Field(
        default=None, examples=[DAY_FIRST, MONTH_FIRST, YEAR_FIRST]
    )
    places_from_zero: StrictBool = Field(default=False, examples=["true", "false"])
    all_new: StrictBool = Field(default=False, examples=["true", "false"])
    guests: _Texts = Field(default=(), examples=['["A", "B"]'])
    columns: dict[_Role, _Columns] = Field(default={}, examples=['player = ["Name"]'])
    """From a role to headers, or to numbers from 1. An empty list turns the role off."""
    aliases: dict[_Name, _Name] = Field(default={}, examples=['Old = "New"'])
    encoding: Annotated[_Name, AfterValidator(_encoding)] | None = Field(
        default=None, examples=['"cp1250"']
    )
    """Of the text files that are not Unicode."""
    title: _Name | None = Field(default=None, examples=['"Darts"'])
    """Of the plays that have none."""
    exact_names: StrictBool = Field(default=False, examples=["true", "false"])

    @property
    def player_key(self) -> NameKey:
        return player_key(self.exact_names)

    values: dict[Annotated[str, Field(pattern=r"\S")], Meant] = Field(
        default={}, examples=[f'WORD = "{meant}"' for meant in get_args(Meant)]
    )
    """What words in the cells mean."""
    team_separator: StrictStr | None = Field(default=None, examples=['"&"', '""'])
    """What parts team-mates in a cell. Empty for nothing, and None to work it out."""
    played_by: Annotated[
        tuple[_Name, ...], BeforeValidator(_as_tuple), Field(max_length=_MOST_NAMES)
    ] = Field(default=(), examples=['["Ana"]'])
    """The players of every play, where no column names them."""

    def meaning_of(self, written: str) -> str | None:
        """From `values`, in any letter case."""
        return next((self.values[one] for one in self.values if one.lower() == written), None)

    def lowest_wins_in(self, title: str) -> bool | None:
        """As `values` says of this title alone."""
        stated = {name_key(text.replace(": ", ":", 1)): to for text, to in self.values.items()}
        meant = stated.get(name_key(lowest_in(title)))
        return meant == "win" if meant else None

    def stated(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return self.model_dump(exclude_defaults=True)

    def to_toml(self) -> str:
        import tomlkit

        return tomlkit.dumps(self.stated())


def lowest_in(title: str) -> str:
    """The word in `values` for one title's lowest score. The site parts words with commas."""
    return f"lowest:{title.replace(',', '')}"


def layout_from(layout: Source | Layout | None = None, **options: Any) -> Layout:
    """A saved layout, or none, with these options on top."""
    if not isinstance(layout, Layout):
        layout = Layout() if layout is None else _saved(layout)
    given = _checked(options)
    merged = {
        "columns": {**layout.columns, **given.columns},
        "aliases": {**layout.aliases, **given.aliases},
        "values": {**layout.values, **given.values},
        "guests": (*layout.guests, *given.guests),
    }
    return layout.model_copy(update=given.stated() | merged)


def read_values(settings: Iterable[str]) -> dict[str, str]:
    """From texts such as "DNR=absent". The word itself may hold an equals sign."""
    values = {}
    for text in settings:
        written, _equals, meant = text.rpartition("=")
        if not written.strip() or meant.strip().lower() not in get_args(Meant):
            message = _(
                '"{text}" must be a word, "=" and one of: {known}.',
                text=text,
                known=", ".join(get_args(Meant)),
            )
            raise InputError(message)
        values[written.strip()] = meant.strip().lower()
    return values


def _saved(source: Source) -> Layout:
    file = open_text(load(source, MEBIBYTE))
    try:
        return _checked(tomllib.loads(file.text))
    except (tomllib.TOMLDecodeError, RecursionError, InputError) as error:
        message = _("{file} is not a valid layout: {cause}", file=file.name, cause=error)
        raise InputError(message) from None


def _checked(options: Mapping[str, Any]) -> Layout:
    try:
        return Layout.model_validate({k: v for k, v in options.items() if v is not None})
    except ValidationError as failure:
        raise _in_plain_words(failure) from None


def _in_plain_words(failure: ValidationError) -> InputError:
    error = failure.errors()[0]
    name = str(error["loc"][0])
    if isinstance(ours := error.get("ctx", {}).get("error"), InputError):
        return ours
    if name not in Layout.model_fields:
        message = _('"{name}" is not an option for reading.', name=name)
        return InputError(message + did_you_mean(name, Layout.model_fields))
    form = ", ".join(Layout.model_fields[name].examples or ())
    return InputError(_("{name} has a wrong value. Write it like: {form}.", name=name, form=form))
