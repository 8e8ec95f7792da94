"""The lines of a TRF that say how its event is run: TRF25's, JaVaFo's XX, bbpPairings' BB."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from palmares.errors import InputError
from palmares.events.facts import Bye, ByeKind, Event, Format, Points
from palmares.events.tie_breaks import check_tie_breaks, parse_tie_breaks
from palmares.formats.text import TextFile
from palmares.language import _

# The first that matches line 092 or 192 decides.
_SYSTEMS = {
    Format.SWISS: r"swiss|dutch|suisse|schweiz|швейц",
    Format.DOUBLE_ROUND_ROBIN: r"double.?round|doppelrund|двухкруг",
    Format.ROUND_ROBIN: r"robin|berger|rundent|toutes.rondes|круг",
    Format.DOUBLE_KNOCKOUT: r"double.?(knock|elim)",
    Format.KNOCKOUT: r"knock|elimin",
}
_POINTS = {"W": "win", "WW": "win", "D": "draw", "WD": "draw", "L": "loss", "WL": "loss"}
_POINTS |= {"P": "bye", "PAB": "bye", "U": "bye"}
_FIGURE = r"([A-Z]+)[\s=]*(-?\d{1,6}(?:\.\d+)?)"
_BYES = {"F": ByeKind.FULL, "H": ByeKind.HALF, "Z": ByeKind.ZERO}


class Settings:
    """`number` leads from a start number to an entrant."""

    def __init__(self, file: TextFile, number: dict[int, int]) -> None:
        self._name, self._number = file.name, number
        self._lines = defaultdict(list)
        for line in file.text.splitlines():
            self._lines[line[:3]].append(line[3:].strip())

    def _text(self, *codes: str) -> str:
        return " ".join(line for code in codes for line in self._lines[code])

    def _entrants(self, code: str, starts: list[str]) -> list[int]:
        if not all(each[:9].isdecimal() and int(each[:9]) in self._number for each in starts):
            raise self._wrong(code)
        return [self._number[int(each[:9])] for each in starts]

    def _wrong(self, code: str) -> InputError:
        message = _(
            "{file}: line {code} is not understood. Correct it.", file=self._name, code=code
        )
        return InputError(message)

    def for_an_engine(self) -> bool:
        """Only a Swiss is handed to a pairing engine."""
        return bool(self._text("XXR", "XXC"))

    def options(self) -> dict[str, Any]:
        """Those fields of `Event` that the file states."""
        options: dict[str, Any] = {"forbidden": list(self._forbidden()), "points": self._points()}
        kind = self._text("192", "092").lower()
        if system := next((s for s, words in _SYSTEMS.items() if re.search(words, kind)), None):
            options["system"] = system
            for count, name in re.findall(r"(\d{1,4}) (groups|qualifiers)", kind):
                options[name] = int(count)
            options["third_place"] = "third place" in kind
        for code in ("142", "XXR"):
            for line in self._lines[code]:
                if not re.fullmatch(r"\d{1,6}", line):
                    raise self._wrong(code)
                options["rounds"] = int(line) or None
        if colour := re.search(r"\b(w|b)(hite1|lack1)?\b", self._text("XXC", "152").lower()):
            options["top_seed_starts"] = colour[1] == "w"
        return options

    def _points(self) -> Points:
        own = " ".join(f"{code} {line}" for code in "WDLU" for line in self._lines[f"BB{code}"])
        figures = re.findall(_FIGURE, f"{self._text('162', 'XXS')} {own}".upper())
        return Points(**{_POINTS[key]: float(value) for key, value in figures if key in _POINTS})

    def _forbidden(self) -> Iterator[tuple[int, int]]:
        for code, skipped in (("XXP", 0), ("260", 2)):
            for line in self._lines[code]:
                yield from combinations(self._entrants(code, line.split()[skipped:]), 2)

    def withdrawn(self) -> list[int]:
        return self._entrants("XXZ", re.findall(r"[^\s,/]+", self._text("XXZ")))

    def byes(self) -> Iterator[Bye]:
        for line in self._lines["240"]:
            if not (found := re.fullmatch(r"([FHZ]) +(\d{1,3})\b(.*)", line.upper())):
                raise self._wrong("240")
            for entrant in self._entrants("240", found[3].split()):
                yield Bye(int(found[2]), entrant, _BYES[found[1]])

    def refuse_acceleration(self) -> None:
        if self._text("XXA", "250", "ACC") or "BAKU" in self._text("192").upper():
            message = _(
                "{file} asks for accelerated pairings, which Palmares lacks.", file=self._name
            )
            raise InputError(message)

    def with_tie_breaks(self, event: Event, notices: list[str]) -> Event:
        codes = [code for code in parse_tie_breaks(self._text("202", "212")) if code != "PTS"]
        if event.tie_breaks is not None or not codes:
            return event
        try:
            check_tie_breaks(stated := replace(event, tie_breaks=codes))
        except InputError as error:
            notices.append(f"{error} " + _("The usual tie-breaks were used, and not the file's."))
            return event
        return stated
