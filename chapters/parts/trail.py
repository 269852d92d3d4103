"""A path that may wander out of view."""

import functools
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from lessons_lib.arrays import Array

from .palette import INK, RED

_MOST_DOTS = 51
_MOST_POINTS = 300
_FAR = 1e6  # in widths of the view: far enough to keep a line's direction, yet safe to draw


class Trail:
    """A line with dots on its first steps, a ring at its start and a disc at its end.

    Where it leaves the view, an arrowhead on the edge points after it. Set the axes' limits
    first, and list `artists` among the explorer's moving artists.
    """

    def __init__(
        self, axes: Axes, color: str = RED, *, dots: bool = True, start: bool = True
    ) -> None:
        self._to_view = axes.transScale + axes.transLimits
        # Drawn in fractions of the view, where "out of view" is simply "outside 0 to 1".
        on_view: dict[str, Any] = {"transform": axes.transAxes, "color": color, "zorder": 5}
        (self.line,) = axes.plot([], [], linewidth=1.6, **on_view)
        (self._dots,) = axes.plot([], [], "o", markersize=4, visible=dots, **on_view)
        (self._start,) = axes.plot([], [], "o", ms=11, mfc="none", mew=2, visible=start, **on_view)
        (self.end,) = axes.plot([], [], "o", markersize=8, mec=INK, **on_view)
        (self._arrow,) = axes.plot([], [], ">", markersize=12, mec=INK, clip_on=False, **on_view)
        parts = [self.line, self._dots, self._start, self.end, self._arrow]
        self.artists: list[Artist] = [part for part in parts if part.get_visible()]

    def follow(self, x: ArrayLike, y: ArrayLike) -> bool:
        """Show this path, and tell whether any of it is out of view."""
        points = self._in_view_units(np.column_stack([x, y]).astype(float))
        outside = np.abs(points - 0.5).max(axis=1) > 0.5 + 1e-9
        self.line.set_data(*_without_far_steps(_thinned(points)).T)
        self._dots.set_data(*points[:_MOST_DOTS][~outside[:_MOST_DOTS]].T)
        self._start.set_data(*points[:1].T)
        self.end.set_data(*points[-1:].T)
        leaves = bool(outside.any())
        self._arrow.set_visible(leaves)
        if leaves:
            self._point_after(points, int(outside.argmax()))
        return leaves

    def _in_view_units(self, points: Array) -> Array:
        points = np.clip(points[~np.isnan(points).any(axis=1)], -1e150, 1e150)
        points = self._to_view.transform(points)
        return points / np.maximum(1, np.abs(points).max(axis=1, keepdims=True) / _FAR)

    def _point_after(self, points: Array, first_out: int) -> None:
        gone = points[first_out]
        edge = np.clip(gone, 0, 1)
        if first_out:
            # Go along the last step until it meets the first side of the view.
            last_in, crossed = points[first_out - 1], edge != gone
            step = gone - last_in
            edge = last_in + ((edge - last_in)[crossed] / step[crossed]).min() * step
        if abs(edge[0] - 0.5) > abs(edge[1] - 0.5):
            self._arrow.set_marker(_arrowhead(">" if edge[0] > 0.5 else "<"))
        else:
            self._arrow.set_marker(_arrowhead("^" if edge[1] > 0.5 else "v"))
        self._arrow.set_data(*edge[:, None])


@functools.cache
def _arrowhead(symbol: str) -> MarkerStyle:
    """A triangle whose tip is on its point, so that it stays inside the view."""
    back = {">": (-0.5, 0), "<": (0.5, 0), "^": (0, -0.5), "v": (0, 0.5)}[symbol]
    return MarkerStyle(symbol, transform=Affine2D().translate(*back))


def _without_far_steps(points: Array) -> Array:
    """Break the line between two far points: drawn nearer, it might falsely cross the view."""
    far = np.abs(points).max(axis=1) > _FAR / 2
    if not far.any():
        return points
    return np.insert(points, np.flatnonzero(far[:-1] & far[1:]) + 1, np.nan, axis=0)


def _thinned(points: Array) -> Array:
    """The early steps in full, then neighbouring pairs, so that a zigzag stays a zigzag."""
    if len(points) <= _MOST_POINTS:
        return points
    early = _MOST_POINTS // 3
    firsts = np.linspace(early, len(points) - 2, early).astype(int)
    return points[np.unique(np.concatenate([np.arange(early), firsts, firsts + 1]))]
