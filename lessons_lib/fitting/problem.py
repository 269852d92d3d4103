"""The function that `fit` maximises, worked out a block of rows at a time.

A block stays in the processor's cache while it is used, and X is never copied whole.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lessons_lib.arrays import Array
from lessons_lib.model import curvatures_of_scores

NUMBERS_IN_A_BLOCK = 50_000


def find_intercept(X: Array) -> int | None:
    """The position of the column of ones or, failing that, of another constant that is not 0."""
    candidates = np.flatnonzero((X[0] == X[-1]) & (X[0] != 0))
    ones_first = sorted(candidates, key=lambda j: X[0, j] != 1)
    return next((int(j) for j in ones_first if (X[:, j] == X[0, j]).all()), None)


@dataclass
class Problem:
    """Maximise ℓ(θ) − ½ Σ penaltyⱼ θⱼ² for the columns (X − centre) / unit, or for X itself."""

    X: Array
    y: Array
    penalty: Array
    intercept: int | None
    centre: Array | None = None
    unit: Array | float = 1.0

    def blocks(self) -> Iterator[tuple[Array, Array]]:
        """The rows in turn, with their labels."""
        size = max(NUMBERS_IN_A_BLOCK // (self.X.shape[1] + 4), 1000)
        for first in range(0, len(self.y), size):
            rows = self.X[first : first + size]
            if self.centre is not None:
                rows = rows - self.centre
                rows /= self.unit
            yield rows, self.y[first : first + size]

    def evaluate(self, theta: Array, with_curvature: bool = True) -> tuple[float, Array, Array]:
        """The objective, its gradient, and its curvature (minus the Hessian) at θ."""
        gradient = -self.penalty * theta
        value = gradient.dot(theta) / 2
        curvature = np.diag(self.penalty)
        for rows, y in self.blocks():
            # The formulas of model.py, sharing one exp, which is the costly part.
            sign = 2 * y - 1
            margin = sign * (rows @ theta)
            odds = np.exp(-np.abs(margin))  # of the less likely class
            total = 1 + odds
            value += (np.minimum(margin, 0) - np.log1p(odds)).sum()
            gradient += (sign * np.maximum(odds, margin < 0) / total) @ rows
            if with_curvature:
                weighted = rows.T * (np.sqrt(odds) / total)
                curvature += weighted @ weighted.T
        return value, gradient, curvature

    def curvature_triangle(self, theta: Array) -> Array:
        """R with RᵀR = curvature, by QR: slower than forming it, but half as many digits are lost."""
        triangle = np.diag(np.sqrt(self.penalty))
        for rows, _y in self.blocks():
            weighted = rows * np.sqrt(curvatures_of_scores(rows @ theta))[:, None]
            triangle = np.linalg.qr(np.vstack([triangle, weighted]), mode="r")
        return triangle

    def thinned(self, stride: int) -> "Problem":
        """The same problem on one row in every `stride`."""
        X, y = self.X[::stride].copy(), self.y[::stride].copy()
        return replace(self, X=X, y=y, penalty=self.penalty / stride)

    def has_awkward_units(self) -> bool:
        """Whether a column seems far from 0 for its spread, or near the limits of a float."""
        sample = self.X[:: len(self.X) // 32 + 1]
        spreads = np.abs(sample - sample[0]).max(axis=0)
        return any(
            spread > 0 and not max(abs(value) / 100, 1e-100) < spread < 1e100
            for value, spread in zip(sample[0].tolist(), spreads.tolist(), strict=True)
        )

    def rescaled(self) -> "Problem":
        """The same problem with typical values near 0 and ±1. Medians ignore outliers."""
        if self.centre is not None:
            return self
        sample = self.X[:: len(self.X) // 1000 + 1]
        centre = np.zeros(self.X.shape[1])
        if self.intercept is not None:  # Only an intercept can make up for a shift.
            centre = np.sort(sample, axis=0)[len(sample) // 2]
            centre[self.intercept] = 0
        unit = np.sqrt(self.penalty)
        for j, middle in enumerate(centre):
            column = sample[:, j] if (sample[:, j] != middle).any() else self.X[:, j]
            distances = np.sort(np.abs(column[column != middle] - middle))
            unit[j] = max(unit[j], distances[len(distances) // 2] if len(distances) else 1)
        return replace(self, centre=centre, unit=unit, penalty=self.penalty / unit / unit)

    def to_original_units(self, weights: Array) -> Array:
        """Turn a vector of weights, or each column of a matrix, into weights for X itself."""
        if self.centre is None:
            return weights
        weights = (weights.T / self.unit).T
        if self.intercept is not None:
            weights[self.intercept] -= self.centre @ weights / self.X[0, self.intercept]
        return weights
