"""Ratings and rankings for game clubs: `rate(read("plays.csv"), "elo").standings`."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from palmares import supplied as _supplied
from palmares.submodules import on_first_use

if TYPE_CHECKING:
    from palmares.analysis.audit.audit import audit as audit
    from palmares.analysis.backtest.backtest import backtest as backtest
    from palmares.analysis.backtest.tune import tune as tune
    from palmares.analysis.compare import compare as compare
    from palmares.analysis.predict.balance import balance as balance
    from palmares.analysis.predict.duel import duel as duel
    from palmares.analysis.predict.predict import predict as predict
    from palmares.errors import InputError as InputError
    from palmares.events.chances import winning_chances as winning_chances
    from palmares.events.entrants import new_event as new_event
    from palmares.events.facts import Entrant as Entrant
    from palmares.events.facts import Event as Event
    from palmares.events.facts import Result as Result
    from palmares.events.pairing import next_pairings as next_pairings
    from palmares.events.sources import event_from_log as event_from_log
    from palmares.events.table import crosstable as crosstable
    from palmares.events.trf_reading import event_from_trf as event_from_trf
    from palmares.events.trf_writing import write_trf as write_trf
    from palmares.formats.read import read as read
    from palmares.formats.side_tables import read_games as read_games
    from palmares.formats.side_tables import read_start as read_start
    from palmares.plays.log import Log as Log
    from palmares.plays.records import Entry as Entry
    from palmares.plays.records import Play as Play
    from palmares.plays.start import StartRating as StartRating
    from palmares.plays.titles import Title as Title
    from palmares.rater.rater import Rater as Rater
    from palmares.rules.loading import load_rules as load_rules
    from palmares.rules.rule_set import RuleSet as RuleSet
    from palmares.standings.honours.roll import honours as honours
    from palmares.standings.ranking import Ranking as Ranking
    from palmares.standings.ranking import rate as rate
    from palmares.standings.seasons import Season as Season

# Where each name is defined. It is imported on first use, so that `--help` does not load NumPy.
_MODULES = {
    "Entrant": "events.facts",
    "Entry": "plays.records",
    "Event": "events.facts",
    "InputError": "errors",
    "Log": "plays.log",
    "Play": "plays.records",
    "Ranking": "standings.ranking",
    "Rater": "rater.rater",
    "Result": "events.facts",
    "RuleSet": "rules.rule_set",
    "Season": "standings.seasons",
    "StartRating": "plays.start",
    "Title": "plays.titles",
    "audit": "analysis.audit.audit",
    "backtest": "analysis.backtest.backtest",
    "balance": "analysis.predict.balance",
    "compare": "analysis.compare",
    "crosstable": "events.table",
    "duel": "analysis.predict.duel",
    "event_from_log": "events.sources",
    "event_from_trf": "events.trf_reading",
    "honours": "standings.honours.roll",
    "load_rules": "rules.loading",
    "new_event": "events.entrants",
    "next_pairings": "events.pairing",
    "predict": "analysis.predict.predict",
    "rate": "standings.ranking",
    "read": "formats.read",
    "read_games": "formats.side_tables",
    "read_start": "formats.side_tables",
    "tune": "analysis.backtest.tune",
    "winning_chances": "events.chances",
    "write_trf": "events.trf_writing",
}
__all__ = list(_MODULES)
_submodule = on_first_use(__name__)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        return _submodule(name)
    return getattr(import_module(f"palmares.{_MODULES[name]}"), name)


def _imported_when_called(module: str, name: str) -> Callable[..., Any]:
    return lambda *given, **named: getattr(import_module(module), name)(*given, **named)


_supplied.read_frame = _imported_when_called("palmares.formats.frame", "read_frame")
_supplied.filter_log = _imported_when_called("palmares.standings.filtering", "filter_log")
_supplied.plot = _imported_when_called("palmares.notebook.plotting", "plot")
_supplied.to_frame = _imported_when_called("palmares.notebook.frames", "to_frame")
_supplied.history_frame = _imported_when_called("palmares.notebook.frames", "history_frame")
_supplied.as_text = _imported_when_called("palmares.notebook.display", "as_text")
_supplied.as_html = _imported_when_called("palmares.notebook.display", "as_html")


def __dir__() -> list[str]:
    return __all__
