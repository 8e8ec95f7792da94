"""How a system declares the keys that a rule set may give it."""

from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field


class Tunable(NamedTuple):
    """The range that `tune` searches: on a logarithmic scale if it starts above zero."""

    low: float
    high: float


class Parameters(BaseModel):
    model_config = ConfigDict(
        frozen=True, strict=True, extra="forbid", allow_inf_nan=False, defer_build=True
    )

    @classmethod
    def tunable(cls) -> dict[str, Tunable]:
        return {
            name: mark
            for name, field in cls.model_fields.items()
            for mark in field.metadata
            if isinstance(mark, Tunable)
        }


def parameter(
    default: Any, description: str, *, tune: tuple[float, float] | None = None, **limits: Any
) -> Any:
    """A parameter with its help, which is translated when shown. `limits` are gt, ge, le, ..."""
    field = Field(default, description=description, **limits)
    if tune:
        field.metadata.append(Tunable(*tune))
    return field


def seat_advantage(tune_range: float = 200, limit: float = 1e6) -> Any:
    """The `advantage` parameter. `tune` searches `tune_range` either side of 0."""
    return parameter(
        0.0,
        "Rating points that the first seat is worth",
        ge=-limit,
        le=limit,
        tune=(-tune_range, tune_range),
    )
