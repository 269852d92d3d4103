"""`fit`: climb first, and look for what is wrong with the data only if the climb is hard."""

import math
from collections.abc import Sequence
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.arrays import as_data
from lessons_lib.fitting.newton import Peak, climb, head_start
from lessons_lib.fitting.problem import Problem, find_intercept
from lessons_lib.fitting.redundancy import refuse_redundant
from lessons_lib.fitting.result import Fit
from lessons_lib.fitting.separation import SeparationError, refuse_separated
from lessons_lib.i18n import _


def fit(X: ArrayLike, y: ArrayLike, l2: float = 0, *, names: Sequence[str] | None = None) -> Fit:
    """The θ that maximises ℓ(θ) − (l2 / 2) Σ θⱼ², with its standard errors.

    The intercept is not penalised, and scikit-learn's C is 1 / l2. Raises SeparationError if
    there is no maximum, and ValueError if there are many. Messages call the columns by their
    `names`, or else by their positions in X, counted from 0.
    """
    problem = pose(X, y, l2, names)
    null = null_log_likelihood(problem)
    # A trial step may overflow. The climb sees that and turns back, so a warning would be noise.
    with np.errstate(all="ignore"):
        if problem.has_awkward_units():
            problem = problem.rescaled()
        peak = climb(problem, head_start(problem))
        if peak is None:
            problem = problem.rescaled()
            peak = diagnose_and_climb(problem, l2, names)
        root = problem.to_original_units(peak.root)
        return Fit(
            theta=problem.to_original_units(peak.theta),
            standard_errors=np.hypot.reduce(root, axis=1, initial=0),
            log_likelihood=float(peak.value + problem.penalty.dot(peak.theta).dot(peak.theta) / 2),
            null_log_likelihood=null,
            l2=float(l2),
            covariance_root=root,
        )


def pose(X: ArrayLike, y: ArrayLike, l2: float, names: Sequence[str] | None) -> Problem:
    """Check the arguments of `fit`, and gather them into a Problem."""
    X, y = as_data(X, y)
    rows, columns = X.shape
    if not (isinstance(l2, Real) and 0 <= l2 < math.inf):
        raise ValueError(_("l2 must be a number: 0 for no penalty, or more for a stronger one."))
    if names is not None and len(names) != columns:
        raise ValueError(
            _("Give a name for each column of X, the column of ones too: {count} in all.").format(
                count=columns
            )
        )
    if rows < columns and not l2:
        raise ValueError(
            _(
                "X has too few rows ({rows}) for its columns ({columns}). "
                "Use more rows or fewer columns, or add a penalty, such as l2=1."
            ).format(rows=rows, columns=columns)
        )
    penalty, intercept = float(l2) * np.eye(columns), find_intercept(X)
    if intercept is not None:
        penalty[intercept, intercept] = 0
    return Problem(X, 2 * y - 1, penalty, intercept)


def null_log_likelihood(problem: Problem) -> float:
    """ℓ for a model that gives every row the same probability. It needs both classes."""
    rows, ones = len(problem.signs), int(np.count_nonzero(problem.signs > 0))
    if ones in (0, rows):
        raise SeparationError(
            _(
                "There is only one class: every label is {label}. "
                "A fit needs examples of both 0 and 1."
            ).format(label=int(ones > 0))
        )
    return sum(count * math.log(count / rows) for count in (ones, rows - ones))


def diagnose_and_climb(problem: Problem, l2: float, names: Sequence[str] | None) -> Peak:
    """Say why there is no single maximum or, if there is one after all, find it patiently."""
    columns = problem.X.shape[1]
    if not l2:
        if names is None:
            called = [_("column {position}").format(position=j) for j in range(columns)]
        else:
            called = [f"“{name}”" for name in names]
        refuse_redundant(problem, called)
        refuse_separated(problem, called)
    peak = climb(problem, np.zeros(columns), patient=True)
    if peak is None:
        raise ValueError(
            _(
                "The maximum is too flat to locate: the classes are all but separated, or a "
                "column is all but redundant. Standardise the features and use a larger l2."
            )
        )
    return peak
