"""The controls of an explorer.

The page knows a control's *position* (for a slider, the index of a stop); an explorer's update
function gets its *value*. Each control converts between the two.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

# Twelve round numbers a decade, about equally spaced on a logarithmic scale.
_ROUND_NUMBERS = (1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8)


def even_steps(low: float, high: float, step: float) -> list[float]:
    """Stops from low to high, both included."""
    return [round(low + step * i, 10) + 0.0 for i in range(round((high - low) / step) + 1)]


def log_steps(low: float, high: float, also: Iterable[float] = ()) -> list[float]:
    """Round stops from low to high on a logarithmic scale, and any others that matter."""
    stops = (float(f"{digits}e{power}") for power in range(-12, 10) for digits in _ROUND_NUMBERS)
    return sorted({low, high, *also, *(stop for stop in stops if low < stop < high)})


def counts(high: int, also: Iterable[int] = ()) -> list[int]:
    """Whole stops: every one from 0 to 20, then round ones up to high."""
    return sorted({*range(min(high, 20) + 1), *also, *map(int, log_steps(min(high, 20), high))})


def _zone(axes: Axes) -> dict[str, list[float]]:
    """Where the axes lie in the figure, and the data that they span."""
    return {
        "box": [float(fraction) for fraction in axes.get_position().bounds],
        "x": [float(limit) for limit in axes.get_xlim()],
        "y": [float(limit) for limit in axes.get_ylim()],
    }


@dataclass(frozen=True)
class Slider:
    """One number out of `stops`. With `play`, a button runs through them."""

    label: str
    stops: Sequence[float]
    default: float
    play: bool = False

    def value(self, position: int) -> float:
        return self.stops[position]

    def position(self, value: float) -> int:
        if value not in self.stops:
            raise ValueError(f"The slider {self.label!r} has no stop at {value}.")
        return list(self.stops).index(value)

    def describe(self) -> dict[str, Any]:
        texts = [f"{stop:,}" if isinstance(stop, int) else f"{stop:g}" for stop in self.stops]
        return {
            "kind": "slider",
            "stops": [float(stop) for stop in self.stops],
            "texts": [text.replace("-", "−") for text in texts],
            "play": self.play,
        }


@dataclass(frozen=True)
class Choice:
    """One key of `options`, whose values are the texts shown."""

    label: str
    options: Mapping[Any, str]
    default: Any

    def value(self, position: int) -> Any:
        return list(self.options)[position]

    def position(self, value: Any) -> int:
        return list(self.options).index(value)

    def describe(self) -> dict[str, Any]:
        return {"kind": "choice", "texts": list(self.options.values())}


@dataclass(frozen=True)
class Several:
    """Any of the keys of `options`, as a list."""

    label: str
    options: Mapping[Any, str]
    default: Sequence[Any]

    def value(self, position: list[int]) -> list[Any]:
        return [list(self.options)[index] for index in position]

    def position(self, value: Sequence[Any]) -> list[int]:
        return sorted(list(self.options).index(key) for key in value)

    def describe(self) -> dict[str, Any]:
        return {"kind": "several", "texts": list(self.options.values())}


@dataclass(frozen=True)
class Points:
    """Points on `axes` to drag, add and remove: rows of (x, y), or of (x, y, label 0 or 1)."""

    label: str
    axes: Axes
    default: ArrayLike
    fewest: int = 2
    most: int = 200

    def value(self, position: list[list[float]]) -> NDArray[np.float64]:
        return np.array(position, dtype=float)

    def position(self, value: ArrayLike) -> list[list[float]]:
        return np.asarray(value, dtype=float).tolist()

    def describe(self) -> dict[str, Any]:
        return {
            "kind": "points",
            "zone": _zone(self.axes),
            "fewest": self.fewest,
            "most": self.most,
        }


@dataclass(frozen=True)
class Drag:
    """Dragging on `axes`, which must be linear, moves the sliders named `x` and `y`."""

    axes: Axes
    x: str | None = None
    y: str | None = None

    def describe(self) -> dict[str, Any]:
        return {"zone": _zone(self.axes), "x": self.x, "y": self.y}


Control = Slider | Choice | Several | Points
