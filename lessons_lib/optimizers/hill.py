"""The hill that every optimizer climbs, with the meter that makes a race fair.

Work is counted in passes over the data: rows seen, divided by the number of rows.

- The height at one θ is one pass. So is the gradient, and so are the two together.
- The gradient of a batch of rows is that batch's share of a pass.
- The Hessian is one pass for each weight, since each of its columns costs as much as a gradient.

Choosing default settings from X before the run, and the verdict after it, are not counted.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from lessons_lib.arrays import Array
from lessons_lib.model import curvatures_of_scores, log_likelihood_of_scores, residuals_of_scores

Objective = Callable[[Array, Array], Array]


def correct_of_scores(z: Array, y: Array) -> Array:
    """How many rows are classified correctly. Raising this lowers the 0-1 loss."""
    return ((z >= 0) == y).sum(axis=-1, dtype=float)


def signed_columns(X: Array, y: Array) -> Array:
    """Xᵀ with the examples of class 0 negated, for `quick_gradient`."""
    return np.ascontiguousarray(X.T * (2 * y - 1))


def quick_gradient(theta: Array, columns: Array) -> Array:
    """∇ℓ in half the operations, which matters under a slider.

    With signed columns, y − g(z) becomes 1 / (1 + eᶻ) for every row. The caller silences
    NumPy's overflow warning: an infinite eᶻ rightly gives 0.
    """
    return columns.dot(np.reciprocal(1.0 + np.exp(theta.dot(columns))))


class Hill:
    def __init__(self, X: Array, y: Array, objective: Objective = log_likelihood_of_scores):
        self.X, self.y, self.objective = X, y, objective
        self.rows = len(y)
        self.columns = signed_columns(X, y)
        self.rows_seen = 0
        self.best, self.best_height = np.zeros(X.shape[1]), -np.inf

    @property
    def work(self) -> float:
        return self.rows_seen / self.rows

    def heights(self, thetas: Array) -> Array:
        """The objective at each row of thetas. The best θ ever tried is remembered."""
        self.rows_seen += len(thetas) * self.rows
        heights = self.objective(thetas.dot(self.X.T), self.y)
        winner = heights.argmax()
        if heights[winner] > self.best_height:
            self.best, self.best_height = thetas[winner].copy(), heights[winner]
        return heights

    def gradient(self, theta: Array, batch: np.ndarray | None = None) -> Array:
        """∇ℓ, summed over the rows whose numbers are in batch, or over all."""
        columns = self.columns if batch is None else self.columns.take(batch, axis=1)
        self.rows_seen += columns.shape[1]
        return quick_gradient(theta, columns)

    def height_and_gradient(self, theta: Array) -> tuple[float, Array]:
        self.rows_seen += self.rows
        z = self.X @ theta
        return float(log_likelihood_of_scores(z, self.y)), residuals_of_scores(z, self.y) @ self.X

    def hessian(self, theta: Array) -> Array:
        self.rows_seen += len(theta) * self.rows
        return -(self.X.T * curvatures_of_scores(self.X @ theta)) @ self.X

    def is_flat(self, slope: Array) -> bool:
        """Whether a gradient is so small that there is nothing left to gain."""
        return bool((np.abs(slope) <= self._negligible).all())

    @cached_property
    def _negligible(self) -> Array:
        return np.minimum(1e-10 * np.linalg.norm(self.X, axis=0), 1e-7)

    @cached_property
    def axes(self) -> tuple[Array, Array]:
        """The spread of X's rows along its principal axes, largest first, and those axes.

        An axis with no spread, as a redundant column makes, is given the largest one.
        """
        spreads, axes = np.linalg.svd(np.linalg.qr(self.X, mode="r") / np.sqrt(self.rows))[1:]
        spreads = np.pad(spreads, (0, len(axes) - len(spreads)))
        return np.where(spreads > 1e-12 * spreads[0], spreads, spreads[0] or 1.0), axes
