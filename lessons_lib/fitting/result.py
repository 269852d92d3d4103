"""A fitted model, and the statistics that follow from it."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.arrays import Array, as_matrix
from lessons_lib.i18n import _
from lessons_lib.model import probabilities_of_scores, scores


@dataclass(frozen=True, eq=False)
class Fit:
    """What `fit` found. Each array has an entry for each column of X.

    Neither log-likelihood includes the penalty; the null one is that of an intercept alone.
    With a penalty, the covariance is the inverse curvature of the penalised objective: a guide
    to uncertainty, but no basis for a test of significance.
    """

    theta: Array
    standard_errors: Array
    log_likelihood: float
    null_log_likelihood: float
    l2: float
    covariance_root: Array = field(repr=False)

    @property
    def covariance(self) -> Array:
        """The covariance matrix of θ."""
        return self.covariance_root @ self.covariance_root.T

    @property
    def pseudo_r_squared(self) -> float:
        """McFadden's: the share of the null log-likelihood that the features remove."""
        return 1 - self.log_likelihood / self.null_log_likelihood

    @property
    def p_values(self) -> Array:
        """Two-sided Wald tests of θⱼ = 0."""
        if self.l2:
            raise ValueError(_("A penalised fit has no valid p-values. Fit with l2=0 to get them."))
        return np.array([math.erfc(abs(z) / 2**0.5) for z in self.theta / self.standard_errors])

    @property
    def odds_ratios(self) -> Array:
        """What one more unit of each column multiplies the odds by."""
        with np.errstate(over="ignore"):
            return np.exp(self.theta)

    def intervals(self, level: float = 0.95) -> Array:
        """Wald confidence intervals for θ: a row (low, high) for each column."""
        if not 0 < level < 1:
            raise ValueError(_("The level must lie between 0 and 1: use 0.95 for 95 in 100."))
        reach = -NormalDist().inv_cdf((1 - level) / 2) * self.standard_errors
        return np.column_stack([self.theta - reach, self.theta + reach])

    def odds_ratio_intervals(self, level: float = 0.95) -> Array:
        """Confidence intervals for the odds ratios."""
        with np.errstate(over="ignore"):
            return np.exp(self.intervals(level))

    def probabilities(self, X: ArrayLike) -> Array:
        """P(y = 1) for each row of a design matrix with the same columns."""
        return probabilities_of_scores(scores(self.theta, as_matrix(X, "X")))
