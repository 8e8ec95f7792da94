"""Find a system by name: one of ours, or a plug-in."""

from importlib import import_module

from palmares.errors import InputError, did_you_mean
from palmares.language import _
from palmares.systems.frame import System

ENTRY_POINT_GROUP = "palmares.systems"

# Each is in the module of `catalogue` with the same name, which is imported when first used.
BUILT_IN = {
    "bradley-terry": "BradleyTerry",
    "chessmetrics": "Chessmetrics",
    "club-points": "ClubPoints",
    "edo": "Edo",
    "elo": "Elo",
    "fide": "Fide",
    "glicko": "Glicko",
    "glicko2": "Glicko2",
    "ladder": "Ladder",
    "league": "League",
    "openskill": "OpenSkill",
    "shared-skill": "SharedSkill",
    "trueskill": "TrueSkill",
    "trueskill-through-time": "TrueSkillThroughTime",
    "whole-history": "WholeHistory",
}


def built_in_name(kind: type[System]) -> str | None:
    names = (name for name, title in BUILT_IN.items() if title == kind.__name__)
    return next((name for name in names if find_system(name) is kind), None)


def plugin_names() -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group=ENTRY_POINT_GROUP).names - BUILT_IN.keys())


def _load_plugin(name: str) -> object:
    from importlib.metadata import entry_points

    try:
        return entry_points(group=ENTRY_POINT_GROUP)[name].load()
    except Exception as error:
        message = _(
            'The plug-in "{name}" could not be loaded: {error}. Reinstall it, or remove it.',
            name=name,
            error=error,
        )
        raise InputError(message) from error


def find_system(name: str) -> type[System]:
    if name in BUILT_IN:
        module = import_module(f"palmares.systems.catalogue.{name.replace('-', '_')}")
        found = getattr(module, BUILT_IN[name])
    elif name in plugin_names():
        found = _load_plugin(name)
    else:
        message = _('There is no system called "{name}".', name=name)
        raise InputError(message + did_you_mean(name, [*BUILT_IN, *plugin_names()]))
    if not (isinstance(found, type) and issubclass(found, System)):
        raise InputError(_('The plug-in "{name}" is not a rating system.', name=name))
    return found
