"""Python's arguments as a log and as titles, whatever form they are given in."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeGuard

from palmares.errors import is_list, wrong_type
from palmares.plays.log import Log
from palmares.plays.records import Play
from palmares.plays.titles import Title

if TYPE_CHECKING:
    from palmares.formats.sources import Source


class Frame(Protocol):
    """A pandas or Polars table."""

    @property
    def columns(self) -> Any: ...


Plays: TypeAlias = (
    "Log | Frame | Source | Sequence[Source | Frame] | Sequence[Log] | Sequence[Play]"
)
Games: TypeAlias = "Iterable[Title] | Frame | Source | None"


def is_frame(given: object) -> TypeGuard[Frame]:
    """Asks the class, so that neither library is loaded and a lazy frame does no work."""
    return hasattr(type(given), "columns") and (
        hasattr(given, "iloc") or hasattr(given, "with_columns")
    )


def is_table(given: object) -> "TypeGuard[Source | Frame]":
    """Whether it is a file or a frame."""
    from palmares.formats.sources import Upload

    return isinstance(given, str | PathLike | Upload) or is_frame(given)


def as_log(given: Plays, options: dict[str, Any] | None = None, games: Games = None) -> Log:
    """The log, with the grades in `games`, which is by default the one in `options`.

    Where there is something to read, the options for reading are taken out of `options`.
    """
    options = {} if options is None else options
    games = options.pop("games", games)
    if isinstance(given, Log):
        return given.with_titles(as_titles(games, given.encoding))
    items: list[Any] = list(given) if is_list(given) and not is_table(given) else [given]
    if items and all(isinstance(item, Log) for item in items):
        return as_log(Log.join(*items, all_new=options.pop("all_new", False)), games=games)
    if items and all(isinstance(item, Play) for item in items):
        log = Log.from_plays(items, exact_names=options.pop("exact_names", False))
        return log.with_titles(as_titles(games))
    if not all(map(is_table, items)):
        examples = '"plays.csv", pandas.DataFrame, polars.DataFrame, Log.from_duels(...)'
        raise wrong_type("log", given, examples)
    from palmares.formats.layout import Layout
    from palmares.formats.read import read

    names = (*Layout.model_fields, "layout", "skip_invalid", "max_bytes")
    reading = {name: options.pop(name) for name in names if name in options}
    return read(*items, games=games, **reading)


def as_titles(games: Games, encoding: str | None = None) -> list[Title]:
    if games is None:
        return []
    if is_table(games):
        from palmares.formats.side_tables import read_games

        return read_games(games, encoding=encoding)
    titles: list[Any] = list(games) if is_list(games) else [games]
    if not all(isinstance(title, Title) for title in titles):
        raise wrong_type("games", games, '"games.csv", DataFrame, [Title("Chess", 5, 2, 4)]')
    return titles
