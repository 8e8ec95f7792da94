"""Ratings and rankings for game clubs: `rate(read("plays.csv"), "elo").standings`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from palmares.plays import frames as _frames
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
    from palmares.formats.read import read as read
    from palmares.formats.side_tables import read_games as read_games
    from palmares.formats.side_tables import read_start as read_start
    from palmares.plays.log import Log as Log
    from palmares.plays.records import Entry as Entry
    from palmares.plays.records import Play as Play
    from palmares.plays.start import StartRating as StartRating
    from palmares.plays.titles import Title as Title
    from palmares.rules.loading import load_rules as load_rules
    from palmares.rules.rule_set import RuleSet as RuleSet
    from palmares.standings.honours.roll import honours as honours
    from palmares.standings.ranking import Ranking as Ranking
    from palmares.standings.ranking import rate as rate
    from palmares.standings.seasons import Season as Season

# Where each name is defined. It is imported on first use, so that `--help` does not load NumPy.
_MODULES = {
    "Entry": "plays.records",
    "InputError": "errors",
    "Log": "plays.log",
    "Play": "plays.records",
    "Ranking": "standings.ranking",
    "RuleSet": "rules.rule_set",
    "Season": "standings.seasons",
    "StartRating": "plays.start",
    "Title": "plays.titles",
    "audit": "analysis.audit.audit",
    "backtest": "analysis.backtest.backtest",
    "balance": "analysis.predict.balance",
    "compare": "analysis.compare",
    "duel": "analysis.predict.duel",
    "honours": "standings.honours.roll",
    "load_rules": "rules.loading",
    "predict": "analysis.predict.predict",
    "rate": "standings.ranking",
    "read": "formats.read",
    "read_games": "formats.side_tables",
    "read_start": "formats.side_tables",
    "tune": "analysis.backtest.tune",
}
__all__ = list(_MODULES)
_submodule = on_first_use(__name__)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        return _submodule(name)
    return getattr(import_module(f"palmares.{_MODULES[name]}"), name)


def _read_frame(frame: Any, **options: Any) -> "Log":
    from palmares.formats.frame import read_frame

    return read_frame(frame, **options)


_frames.read_frame = _read_frame


def __dir__() -> list[str]:
    return __all__
