"""Ratings through time, with their uncertainty.

Text is placed in percentages and only the lines are stretched, so a chart fills any width
with labels of one size. Colours come from charts.css; nothing is styled inline.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from palmares.arrays import Floats
from palmares.charts.axes import date_ticks, play_ticks, value_ticks
from palmares.charts.templates import render
from palmares.standings.curves import Curve, PositionCurve

MOST_LINES = 8
_MOST_POINTS = 400
# The plot, as percentages of the chart's height. Dates go below it.
_TOP, _BOTTOM = 3.0, 88.0


class Extent(NamedTuple):
    first: int
    last: int
    low: float
    high: float
    lowest_on_top: bool = False

    def x(self, day: Floats) -> Floats:
        span = self.last - self.first
        return 1 + 98 * (day - self.first) / span if span else np.full(len(day), 50.0)

    def y(self, value: Floats) -> Floats:
        rise = (_BOTTOM - _TOP) * (value - self.low) / (self.high - self.low)
        return _TOP + rise if self.lowest_on_top else _BOTTOM - rise


class _Tick(NamedTuple):
    at: str
    """A percentage of the chart's width or height."""
    text: str
    anchor: str


def extent_of(curves: Mapping[str, Curve], *, bands: bool = True) -> Extent:
    """Room for all these curves. Charts that share an extent can be compared by eye."""
    drawn = [curve for curve in curves.values() if len(curve.day)]
    edges = np.concatenate(
        [np.ravel(_band(c) if bands else c.value) for c in drawn] or [np.zeros(1)]
    )
    days = np.concatenate([curve.day for curve in drawn] or [np.zeros(1, int)])
    low, high = float(edges.min()), float(edges.max())
    margin = (high - low) / 20 if high - low > 1e-6 * max(abs(high), 1) else max(abs(high) / 100, 1)
    positions = any(isinstance(curve, PositionCurve) for curve in drawn)
    return Extent(int(days.min()), int(days.max()), low - margin, high + margin, positions)


def curve_chart(
    curves: Mapping[str, Curve],
    label: str,
    *,
    dated: bool = True,
    height: int = 280,
    extent: Extent | None = None,
) -> Markup:
    """A <figure> with a line per name. A lone curve gets a band of one deviation either way.

    `label` describes the chart to those who cannot see it. Empty if there is nothing to draw.
    """
    curves = dict([item for item in curves.items() if len(item[1].day)][:MOST_LINES])
    if not curves:
        return Markup()
    single = len(curves) == 1
    extent = extent or extent_of(curves, bands=single)
    return render(
        "charts/curves.html",
        label=label,
        height=height,
        top=_TOP,
        bottom=_BOTTOM,
        lines={name: curve_paths(curve, extent, single) for name, curve in curves.items()},
        value_axis=value_axis(extent, height),
        time_axis=time_axis(extent, dated),
    )


def _band(curve: Curve) -> tuple[Floats, Floats]:
    deviation = 0.0 if curve.deviation is None else np.nan_to_num(curve.deviation)
    return curve.value - deviation, curve.value + deviation


def _thinned(curve: Curve) -> Curve:
    at = np.linspace(0, len(curve.day) - 1, min(len(curve.day), _MOST_POINTS)).round().astype(int)
    deviation = None if curve.deviation is None else curve.deviation[at]
    return Curve(curve.day[at], curve.value[at], deviation)


def _path(x: Floats, y: Floats) -> str:
    return "M" + " ".join(f"{a:.2f},{b:.2f}" for a, b in zip(x.tolist(), y.tolist(), strict=True))


def curve_paths(
    curve: Curve, extent: Extent, band: bool, width: int = 100, height: int = 100
) -> dict[str, str]:
    """SVG path data by CSS class, in the order of drawing."""
    curve = _thinned(curve)
    x = extent.x(curve.day.astype(np.float64)) * (width / 100)
    y = extent.y(curve.value) * (height / 100)
    paths = {}
    if band and curve.deviation is not None:
        low, high = (extent.y(edge) * (height / 100) for edge in _band(curve))
        paths["band"] = _path(np.r_[x, x[::-1]], np.r_[low, high[::-1]]) + "Z"
    return paths | {"line": _path(x, y), "dot": _path(x[-1:], y[-1:]) + "h0"}


def value_axis(extent: Extent, height: int) -> list[_Tick]:
    ticks = value_ticks(extent.low, extent.high, 7 if height > 200 else 5)
    if extent.lowest_on_top:
        ticks = [(value, f"{value:.0f}") for value, _text in ticks if value >= 1 and value % 1 == 0]
    return [_Tick(f"{extent.y(np.array([value]))[0]:.2f}%", text, "end") for value, text in ticks]


def time_axis(extent: Extent, dated: bool) -> list[_Tick]:
    ticks = (date_ticks if dated else play_ticks)(extent.first, extent.last)
    axis = []
    for day, text in ticks:
        x = extent.x(np.array([day]))[0]
        # A label at the right edge is moved left to fit. On a phone it could then cover its
        # neighbour, so it is dropped if there are enough others.
        if x <= 92 or len(ticks) <= 3:
            axis.append(_Tick(f"{x:.2f}%", text, "end" if x > 92 else "middle"))
    return axis
