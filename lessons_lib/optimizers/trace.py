"""The record of one run of an optimizer."""

from dataclasses import dataclass
from typing import Any, Literal

from lessons_lib.arrays import Array

Status = Literal["converged", "stopped", "diverged"]


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """Where an optimizer went.

    points: the start, then one entry for each step, all finite. A run that leaves the range of
        useful numbers ends early. For a search without gradients, the best point so far.
    status: "converged" at a top, "diverged" if it ran away, otherwise "stopped".
    work: passes over the data spent to reach each point. `ascend` counts calls of the gradient.
    populations: for a search without gradients, where its members stood at each point, with
        shape (steps + 1, members, weights). They all set out from the start.
    """

    points: Array
    status: Status
    work: Array
    populations: Array | None = None

    @property
    def final(self) -> Any:
        """The last point: a float if the start was one number, otherwise a vector."""
        return float(self.points[-1]) if self.points.ndim == 1 else self.points[-1]

    @property
    def steps(self) -> int:
        return len(self.points) - 1

    def __repr__(self) -> str:
        return f"Trace(status={self.status!r}, steps={self.steps}, final={self.final})"
