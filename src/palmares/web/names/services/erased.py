"""Know an erased name when it arrives again, though it is stored nowhere in readable form."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b

import numpy as np

from palmares.errors import InputError
from palmares.plays.fields import DETAILS
from palmares.plays.log import Log
from palmares.plays.mentions import plain_words
from palmares.plays.names import name_key
from palmares.plays.titles import Title
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.models import Club, Entry, ErasedName, Facts, Player
from palmares.web.models.plays import column_of
from palmares.web.names.services.free_text import GUEST, OtherPeople, edited_facts

Of = ErasedName.Of

PERSONAL = tuple(DETAILS[name] for name in ("player_id", "birth_year", "listed_rating"))
"""The details of an entry that would tell who an erased player is."""
BLANK_DETAILS = {column_of(each): each.kind.cell(None) for each in PERSONAL}


def whole_text(key: str, text: str) -> str:
    """What the organiser chose about. A guest's name is a choice apart from the same words."""
    return f"{key == GUEST} {text}"


@dataclass(frozen=True)
class Digests:
    key: bytes
    rows: dict[tuple[str, str], int]
    """The erased player for each kind and digest. Of two with one name, the later erased."""

    @classmethod
    def load(cls) -> "Digests":
        stored = ErasedName.objects.order_by("id").values_list("of", "digest", "player")
        rows = {(of, digest): player for of, digest, player in stored}
        return cls(Club.objects.get().digest_key.bytes, rows)

    def digest(self, text: str) -> str:
        return blake2b(text.encode(errors="replace"), digest_size=16, key=self.key).hexdigest()

    def find(self, of: Of, text: str) -> int | None:
        return self.rows.get((of, self.digest(text))) if self.rows else None

    def player_called(self, name: str) -> int | None:
        return self.find(Of.NAME, plain_words(name))

    def player_with_id(self, outside_id: str) -> int | None:
        """Not if the id has since been accepted as someone else's."""
        row = self.find(Of.OUTSIDE_ID, outside_id)
        return row if row and not Entry.objects.filter(external_id=outside_id).exists() else None

    def remember(self, of: Of, texts: Iterable[str], player: int) -> None:
        digests = {self.digest(text) for text in texts if self.find(of, text) != player}
        ErasedName.objects.bulk_create(
            ErasedName(of=of, digest=digest, player_id=player) for digest in sorted(digests)
        )


def refusal(name: str) -> InputError:
    message = _(
        "The name {name} was erased from this club. If this is someone else, add an initial, "
        "or ask an organiser to add the player.",
        name=name,
    )
    return InputError(message)


def require_not_erased(new_names: Collection[str]) -> None:
    if new_names:
        digests = Digests.load()
        for name in filter(digests.player_called, new_names):
            raise refusal(name)


@dataclass(frozen=True)
class ErasedInLog:
    """What a file, or a play from the API, holds of erased people."""

    log: Log
    digests: Digests
    names: Names
    players: dict[str, int]
    """The erased player's row, for each of the log's names that is theirs."""
    _texts: dict[tuple[str, str], str] = field(default_factory=dict)

    @classmethod
    def find(cls, log: Log) -> "ErasedInLog":
        """By spelling or by outside id. A name that the club has today needs both."""
        digests, names = Digests.load(), Names.load(Player)
        found: dict[str, int | None] = {}
        if digests.rows:
            with_id = np.flatnonzero(log.player_id.filled())
            ids = dict(zip(log.player[with_id].tolist(), with_id.tolist(), strict=True))
            for player in np.unique(log.player).tolist():
                name = log.players[player]
                if log.guests[player]:
                    continue
                by_id = digests.player_with_id(log.player_id[ids[player]] if player in ids else "")
                by_name, is_new = digests.player_called(name), names.find(name) is None
                found[name] = (by_id or by_name) if is_new else (by_name and by_id)
        return cls(log, digests, names, {name: row for name, row in found.items() if row})

    def facts(self, play: Facts) -> Facts:
        """A play's facts, without erased names in its texts and without erased players' details."""
        if not (self.digests.rows or self.players):
            return play
        entries = [
            entry | BLANK_DETAILS if entry["player_id"] in self._erased_rows else entry
            for entry in play["entries"]
        ]
        cleaned: Facts = edited_facts(play | {"entries": entries}, self.text)
        return cleaned

    def text(self, key: str, text: str) -> str:
        if (key, text) not in self._texts:
            self._texts[key, text] = self._cleaned(key, text)
        return self._texts[key, text]

    def titles(self, titles: Iterable[Title]) -> list[Title]:
        """A title loses the name only if the organiser took it out when erasing."""
        return [
            replace(title, name=self.text("title", title.name))
            if self.digests.find(Of.REPLACED, whole_text("title", title.name))
            else title
            for title in titles
        ]

    def _cleaned(self, key: str, text: str) -> str:
        """The organiser's choice holds for a text that they saw. In any other, the name goes."""
        if not (self.digests.rows or self.players):
            return text
        whole = whole_text(key, text)
        kept, replaced = (self.digests.find(of, whole) for of in (Of.KEPT, Of.REPLACED))
        if key == GUEST:
            return self.names.name(replaced) or text

        def for_name(words: str) -> str | None:
            row = self.digests.find(Of.NAME, words) or self._spellings.get(words)
            return None if row in (None, kept) else self.names.name(row)

        cleaned = self._others.without_name(text, for_name)
        if replaced and cleaned == text:
            return self._others.without_name(text, for_name, self._for_part)
        return cleaned

    def _for_part(self, words: str) -> str | None:
        return self.names.name(self.digests.find(Of.PART, words)) or None

    @cached_property
    def _spellings(self) -> dict[str, int]:
        return {plain_words(name): row for name, row in self.players.items()}

    @cached_property
    def _erased_rows(self) -> set[int]:
        return set(Player.objects.filter(erased=True).values_list("id", flat=True))

    @cached_property
    def _others(self) -> OtherPeople:
        log, erased = self.log, set(map(name_key, self.players))
        members = [log.players[at] for key, at in log.player_numbers.items() if key not in erased]
        return OtherPeople.load().adding(members, log.players)
