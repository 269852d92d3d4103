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
    first, last = X[0].tolist(), X[-1].tolist()
    for j in sorted(range(len(first)), key=lambda j: first[j] != 1):
        if first[j] == last[j] != 0 and (X[:, j] == first[j]).all():
            return j
    return None


def absorb(triangle: Array, rows: Array) -> Array:
    """Update the R of a QR factorisation with some more rows."""
    return np.asarray(np.linalg.qr(np.vstack([triangle, rows]), mode="r"))


@dataclass
class Problem:
    """Maximise ℓ(θ) − ½ θᵀ penalty θ for the columns (X − centre) / unit, or for X itself."""

    X: Array
    signs: Array  # +1 for class 1 and −1 for class 0
    penalty: Array  # a diagonal matrix
    intercept: int | None
    centre: Array | None = None
    unit: Array | float = 1.0

    def blocks(self) -> Iterator[tuple[Array, Array]]:
        """The rows in turn, with their signs."""
        size = max(NUMBERS_IN_A_BLOCK // (self.X.shape[1] + 4), 1000)
        for first in range(0, len(self.signs), size):
            rows = self.X[first : first + size]
            if self.centre is not None:
                rows = rows - self.centre
                rows /= self.unit
            yield rows, self.signs[first : first + size]

    def evaluate(self, theta: Array) -> tuple[float, Array, Array]:
        """The objective, its gradient, and its curvature (minus the Hessian) at θ."""
        gradient = -self.penalty.dot(theta)
        value = gradient.dot(theta) / 2
        curvature = self.penalty.copy()
        for rows, signs in self.blocks():
            # The formulas of model.py, sharing one exp, which is the costly part.
            margin = signs * (rows @ theta)
            odds = np.exp(-np.abs(margin))  # of the less likely class
            total = 1 + odds
            value += (np.minimum(margin, 0) - np.log1p(odds)).sum()
            gradient += (signs * np.maximum(odds, margin < 0) / total) @ rows
            curvature += (rows.T * (odds / (total * total))).dot(rows)
        return value, gradient, curvature

    def gradient(self, theta: Array) -> Array:
        """The gradient alone. Where exp overflows, the row's share is rightly 0."""
        gradient = -self.penalty.dot(theta)
        for rows, signs in self.blocks():
            gradient += (signs / (1 + np.exp(signs * (rows @ theta)))) @ rows
        return gradient

    def curvature_triangle(self, theta: Array) -> Array:
        """R with RᵀR = curvature, by QR, which is slower than Cholesky but keeps more digits."""
        triangle = np.sqrt(self.penalty)
        for rows, _signs in self.blocks():
            weighted = rows * np.sqrt(curvatures_of_scores(rows @ theta))[:, None]
            triangle = absorb(triangle, weighted)
        return triangle

    def thinned(self, stride: int) -> "Problem":
        """The same problem on one row in every `stride`."""
        X, signs = self.X[::stride].copy(), self.signs[::stride].copy()
        return replace(self, X=X, signs=signs, penalty=self.penalty / stride)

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
        unit = np.sqrt(self.penalty.diagonal())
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
