"""The geometry of a chart. It is in percentages, so it fits any width without scaling its text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from game.models.games import TOP_SCORE

_TREND_GAMES = 10

_Series = Sequence[tuple[datetime, float]]


@dataclass(frozen=True, slots=True)
class Point:
    at: datetime
    value: float
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Chart:
    points: list[Point]
    #: For a `<polyline>` in a 100 x 100 box.
    line: str
    #: The value and the height of each horizontal grid line.
    levels: list[tuple[int, float]]


def score_chart(series: _Series) -> Chart | None:
    """Each score, and a line for the average of the last ten."""
    scores = [score for _, score in series]
    trend = [fmean(scores[max(0, end - _TREND_GAMES) : end]) for end in range(1, len(scores) + 1)]
    return _chart(series, trend, range(0, TOP_SCORE + 1, TOP_SCORE // 4)) if series else None


def line_chart(series: _Series, *, unit: int, top: float = math.inf) -> Chart | None:
    """The axis covers only the range of the values, with grid lines at multiples of `unit`."""
    if not series:
        return None
    values = [value for _, value in series]
    step = unit * (1 + int(max(values) - min(values)) // (3 * unit))
    low, high = (math.ceil(min(values) / step) - 1) * step, int(max(values) // step + 1) * step
    return _chart(series, values, range(int(min(high, top)), low - step, -step)[::-1])


def _chart(series: _Series, line: Sequence[float], levels: range) -> Chart:
    def height(value: float) -> float:
        return round(100 * (levels[-1] - value) / (levels[-1] - levels[0]), 1)

    places = [round(100 * (index + 0.5) / len(series), 1) for index in range(len(series))]
    return Chart(
        points=[
            Point(at, value, x, height(value))
            for (at, value), x in zip(series, places, strict=True)
        ],
        line=" ".join(f"{x},{height(value)}" for x, value in zip(places, line, strict=True)),
        levels=[(level, height(level)) for level in levels],
    )
