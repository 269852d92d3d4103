"""Find out whether some columns split the classes, so that the likelihood has no maximum.

Flip the sign of each row of class 0. The classes are separated if some direction d gives no row
a negative margin (row · d) and some row a positive one: along d, ℓ rises for ever.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from lessons_lib.arrays import Array
from lessons_lib.fitting.problem import Problem
from lessons_lib.i18n import _

TIE = 1e-10  # A row with a margin this small lies on the boundary.
BATCH = 500  # Rows called in at a time.
MAX_TRIALS = 20  # Shortening a long list of columns further is not worth the wait.


class SeparationError(ValueError):
    """No finite θ is best. `columns` holds the positions in X of the columns at fault."""

    def __init__(self, message: str, columns: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.columns = tuple(columns)


def separating_direction(rows: Array, pull: Array, columns: list[int]) -> Array | None:
    """A direction of length 1 that separates the classes with only these columns, or None.

    `pull` is the sum of the rows of interest. Add to it the non-negative multiples of rows that
    leave it shortest: what remains is a separating direction, or nothing if there is none.
    """
    from scipy.optimize import nnls

    pull = pull[columns] / (np.linalg.norm(pull[columns]) or 1)
    # A few rows usually settle the matter. Others are called in only when they object.
    chosen = np.arange(0, len(rows), len(rows) // BATCH + 1)
    while True:
        # Tilting each row a hair towards the pull stops rounding from turning a tie into overlap.
        walls = (rows[chosen][:, columns] + TIE / 10 * pull).T
        multiples = nnls(walls, -pull, maxiter=10 * walls.size)[0]
        if np.count_nonzero(multiples) >= len(columns):
            return None
        # The remainder, as the part of the pull at right angles to the rows used: no cancellation.
        basis = np.linalg.qr(walls[:, multiples > 0], mode="complete").Q
        free = basis[:, np.count_nonzero(multiples) :]
        direction = np.zeros(rows.shape[1])
        direction[columns] = free @ (pull @ free)
        direction /= np.linalg.norm(direction) or 1
        margins = rows @ direction
        objectors = np.flatnonzero(margins < -TIE)
        if len(objectors) == 0:
            return direction if margins.max() > 100 * TIE else None
        if len(objectors) > BATCH:
            objectors = objectors[np.argpartition(margins[objectors], BATCH)[:BATCH]]
        if np.isin(objectors, chosen).all():
            return None
        chosen = np.union1d(chosen, objectors)


def columns_at_fault(rows: Array, pull: Array, direction: Array, always: list[int]) -> list[int]:
    """Those that each separate alone or, if none does, a small set that does so together."""

    def separate(columns: list[int]) -> bool:
        return separating_direction(rows, pull, always + columns) is not None

    ranked = [j for j in np.argsort(-np.abs(direction)).tolist() if j not in always]
    if alone := [j for j in ranked if separate([j])]:
        return sorted(alone)
    # Take just enough of the columns that count most, then see which of those can be spared.
    enough = bisect_left(range(len(ranked)), True, lo=2, key=lambda count: separate(ranked[:count]))
    needed = ranked[:enough]
    for candidate in needed[::-1][:MAX_TRIALS]:
        rest = [j for j in needed if j != candidate]
        if len(rest) > 1 and separate(rest):
            needed = rest
    return sorted(needed)


def count_separated(rows: Array, columns: list[int]) -> int:
    """How many rows these columns can predict with certainty."""
    left = np.ones(len(rows), dtype=bool)
    while (direction := separating_direction(rows, left @ rows, columns)) is not None:
        found = left & (rows @ direction > TIE)
        if not found.any():
            break
        left &= ~found
    return int((~left).sum())


def refuse_separated(problem: Problem, names: Sequence[str]) -> None:
    """Raise a SeparationError if the classes of a rescaled problem are separated."""
    rows = np.empty(problem.X.shape)
    filled = 0
    for block, signs in problem.blocks():
        # Only a row's direction matters, so an outlier is shrunk to the size of the rest.
        size = np.abs(block) @ np.ones(block.shape[1])
        rows[filled : filled + len(block)] = block * (signs / (size + (size == 0)))[:, None]
        filled += len(block)
    pull = rows.sum(axis=0)
    direction = separating_direction(rows, pull, list(range(len(pull))))
    if direction is None:
        return
    always = [] if problem.intercept is None else [problem.intercept]
    columns = columns_at_fault(rows, pull, direction, always)
    count = count_separated(rows, always + columns)
    if count == len(rows):
        message = _(
            "Perfect separation: the two classes can be told apart without error by {columns}. "
            "Larger weights always fit better, so no finite maximum exists. Check that no column "
            "gives the answer away, or add a penalty, such as l2=1."
        )
    else:
        message = _(
            "Found quasi-separation: in {count} of the {rows} rows, the class can be told without "
            "error from {columns}. Larger weights always fit better, so no finite maximum exists. "
            "Merge rare categories, leave out what is named here, or add a penalty, such as l2=1."
        )
    listed = ", ".join(names[j] for j in columns)
    raise SeparationError(message.format(columns=listed, count=count, rows=len(rows)), columns)
