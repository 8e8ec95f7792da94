"""Read the club in a club.zip."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import JSONField, Model

from palmares.errors import InputError
from palmares.formats.club_exports import reading
from palmares.formats.sources import Upload
from palmares.web import models
from palmares.web.club.services.contents import CLUB_FILE, PLAYS_FILE, Contents, fields_of
from palmares.web.core.words import _
from palmares.web.models import Facts
from palmares.web.models.facts import current_version, upgraded


def read_contents(name: str, files: Mapping[str, Upload]) -> Contents:
    """Every field has its type, and one that was added since has its default."""
    with reading(name, ValidationError):
        about = json.loads(files[CLUB_FILE].data)
        if (version := int(about["version"])) > current_version():
            raise InputError(_("{file} is from a later Palmares. Upgrade this one.", file=name))

        def rows(model: type[Model], stored: Any) -> Iterator[tuple[Facts, Facts]]:
            fields = fields_of(model)
            for row in stored:
                facts = upgraded(model.__name__.lower(), row, version)
                yield {key: _value(field, facts, key) for key, field in fields.items()}, facts

        def plain(model: type[Model], stored: Any) -> list[Facts]:
            return [row for row, _facts in rows(model, stored)]

        def boards(stored: Any) -> list[Facts]:
            return [
                row
                | {
                    "titles": [*map(int, of["titles"])],
                    "start": plain(models.StartRating, of["start"]),
                }
                for row, of in rows(models.Board, stored)
            ]

        def entrant(stored: Facts) -> Facts:
            players = plain(models.Entrant, [stored | {"player_id": n} for n in stored["players"]])
            own = [player["player_id"] for player in players]
            return {key: players[0][key] for key in models.Entrant.SHARED} | {"players": own}

        events = [
            row
            | {"entrants": [*map(entrant, of["entrants"])]}
            | {"pairings": plain(models.Pairing, of["pairings"])}
            for row, of in rows(models.Event, about.get("events", ()))
        ]
        lines = map(json.loads, files[PLAYS_FILE].data.splitlines())
        return Contents(
            club=plain(models.Club, [about["club"]])[0],
            players=plain(models.Player, about["players"]),
            titles=plain(models.Title, about["titles"]),
            erased_names=plain(models.ErasedName, about["erased_names"]),
            boards=boards(about["boards"]),
            seasons=[
                row | {"board": boards([of["board"]])[0]}
                for row, of in rows(models.ClosedSeason, about["seasons"])
            ],
            events=events,
            sources=plain(models.Reading, about["sources"]),
            corrected=[*map(int, about["corrected"])],
            written=str(about["written"]),
            plays=[
                row | {"entries": plain(models.Entry, of["entries"]), "on_hold": of.get("on_hold")}
                for row, of in rows(models.Play, lines)
            ],
        )


def _value(field: Any, facts: Facts, name: str) -> Any:
    if facts.get(name) is None:
        return None if field.null else field.get_default()
    if isinstance(field, JSONField):
        return facts[name]
    value = field.to_python(facts[name])
    field.run_validators(value)
    return bytes(value) if isinstance(value, memoryview) else value
