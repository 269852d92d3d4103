"""The functions that `fit` maximises: the log-likelihood, less an L2 penalty or plus Firth's."""

from dataclasses import dataclass

import numpy as np

from lessons_lib.arrays import Array
from lessons_lib.fitting.linear_algebra import row_blocks, triangular_factor
from lessons_lib.fitting.newton import Objective
from lessons_lib.model import (
    curvatures_of_scores,
    gradient_of_scores,
    hessian_of_scores,
    log_likelihood_of_scores,
    probabilities_of_scores,
)


@dataclass
class LogLikelihood(Objective):
    """ℓ(θ) − ½ Σ penaltiesⱼ θⱼ²."""

    X: Array
    y: Array
    penalties: Array

    def __post_init__(self) -> None:
        self.blocks = [(self.X[rows], self.y[rows]) for rows in row_blocks(self.X)]
        self.penalty_matrix = np.diag(self.penalties)

    def value(self, theta: Array) -> float:
        return self.unpenalised(theta) - float((self.penalties * theta) @ theta) / 2

    def unpenalised(self, theta: Array) -> float:
        return float(sum(log_likelihood_of_scores(X @ theta, y) for X, y in self.blocks))

    def gradient(self, theta: Array) -> Array:
        parts = (gradient_of_scores(X @ theta, X, y) for X, y in self.blocks)
        return sum(parts, start=-self.penalties * theta)

    def derivatives(self, theta: Array) -> tuple[Array, Array]:
        gradient, information = -self.penalties * theta, self.penalty_matrix
        for X, y in self.blocks:
            z = X @ theta
            gradient = gradient + gradient_of_scores(z, X, y)
            information = information - hessian_of_scores(z, X)
        return gradient, information


class StableLogLikelihood(LogLikelihood):
    """The same, with each step worked out by QR, which is slower but loses half as many digits."""

    def covariance_root(self, theta: Array) -> Array:
        """R⁻¹, where RᵀR is the information. R comes from chapter 8's rows √w x."""
        weighted = np.sqrt(curvatures_of_scores(self.X @ theta))[:, None] * self.X
        rows = np.vstack([triangular_factor(weighted), np.sqrt(self.penalty_matrix)])
        return np.asarray(np.linalg.inv(triangular_factor(rows)))

    def newton_step(self, theta: Array) -> tuple[Array, Array]:
        gradient, information = self.derivatives(theta)
        root = self.covariance_root(theta)
        return root @ (root.T @ gradient), information


@dataclass
class FirthLikelihood(Objective):
    """ℓ(θ) + ½ log det(information), whose maximum is finite even if the classes are separated.

    Its gradient is that of plain ℓ on a table where each row has gained half its leverage as a 1
    and half as a 0. The steps use that table's information too. With the plain information they
    would be twice too long for a category of one row, and swing for ever.
    """

    X: Array
    y: Array
    tolerance = 1e-9  # These steps shrink by a steady factor, not by squaring.

    def __post_init__(self) -> None:
        self.X = np.asfortranarray(self.X)  # Rows are weighted faster a column at a time.
        self.plain = LogLikelihood(self.X, self.y, np.zeros(self.X.shape[1]))
        self._last: tuple[bytes, Array] | None = None

    def information(self, theta: Array) -> Array:
        """The last is kept, since a climb asks for the value and then the derivatives at each θ."""
        if self._last is None or self._last[0] != theta.tobytes():
            parts = [-hessian_of_scores(X @ theta, X) for X, _y in self.plain.blocks]
            self._last = theta.tobytes(), np.sum(parts, axis=0)
        return self._last[1]

    def value(self, theta: Array) -> float:
        log_determinant = np.linalg.slogdet(self.information(theta)).logabsdet
        return self.plain.unpenalised(theta) + float(log_determinant) / 2

    def derivatives(self, theta: Array) -> tuple[Array, Array]:
        root = np.linalg.inv(np.linalg.cholesky(self.information(theta))).T
        gradient, information = np.zeros_like(theta), np.zeros_like(root)
        for X, y in self.plain.blocks:
            z = X @ theta
            leverage = leverages(z, X @ root)
            gradient += gradient_of_scores(z, X, y)
            gradient += (leverage * (0.5 - probabilities_of_scores(z))) @ X
            information -= hessian_of_scores(z, np.sqrt(1 + leverage)[:, None] * X)
        return gradient, information


def leverages(z: Array, whitened: Array) -> Array:
    """How far each row draws its own fitted value, from 0 to 1: w xᵀ covariance x.

    `whitened` is X times a root of the covariance.
    """
    return curvatures_of_scores(z) * np.einsum("ij,ij->i", whitened, whitened)
