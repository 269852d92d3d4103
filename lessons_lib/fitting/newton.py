"""Newton's method, stopped by a rule that only a true maximum can meet.

If the classes are separated, every Newton step adds at least 1 to the size of some row's score,
for ever. So a step that moves no score is also the proof that a maximum exists.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lessons_lib.arrays import Array
from lessons_lib.fitting.problem import Problem

# A step that moves no score by more than this is the last. It leaves about the square of this
# as the error in θ, and under half of this as the relative error in the standard errors.
TOLERANCE = 1e-6
# How many times over the other columns may inflate a weight's variance before Cholesky's
# factorisation has too few digits left.
MAX_INFLATION = 1e8
ROUGH = 0.03  # The tolerance for a sample, whose own maximum is only near the true one.
STRIDE = 11  # A prime, so that rows which come in a cycle are still sampled evenly.


class Peak(NamedTuple):
    theta: Array
    value: float
    root: Array  # root @ root.T is the inverse of the curvature.


def inverse_root(curvature: Array) -> Array | None:
    """R⁻¹, where RᵀR is the curvature, or None if rounding would spoil it."""
    root = np.linalg.inv(np.linalg.cholesky(curvature).T)
    return root if sum(curvature.diagonal().dot(root * root).tolist()) < MAX_INFLATION else None


def moves_no_score(problem: Problem, theta: Array, step: Array, tolerance: float) -> bool:
    """Whether the step is negligible for every row. A huge score is allowed its rounding."""
    for rows, _signs in problem.blocks():
        moves = np.abs(rows.dot(step))
        if moves.max() > tolerance and (moves > tolerance * (1 + abs(rows @ theta) / 100)).any():
            return False
    return True


def climb(
    problem: Problem, theta: Array, *, patient: bool = False, tolerance: float = TOLERANCE
) -> Peak | None:
    """The maximum, or None if it is not found. Be patient only where one is known to exist."""
    rows = len(problem.signs)
    best = -np.inf
    step: Array = np.zeros(len(theta))
    root: Array | None = None
    with suppress(np.linalg.LinAlgError):  # No curvature in some direction, so no step.
        for attempt in range(300 if patient else 18):
            value, gradient, curvature = problem.evaluate(theta)
            if not value >= best * (1 + 1e-8):  # Downhill by more than rounding: go half-way back.
                step = step / 2
                theta = theta - step
                continue
            if patient:
                root = np.asarray(np.linalg.inv(problem.curvature_triangle(theta)))
                step = root @ (gradient @ root)
            else:
                step = np.asarray(np.linalg.solve(curvature, gradient))
            gain = gradient.dot(step) / 2
            if gain < rows * tolerance**2 and moves_no_score(problem, theta, step, tolerance):
                root = root if patient else inverse_root(curvature)
                return None if root is None else Peak(theta + step, value + gain, root)
            if attempt == 0:
                # From θ = 0 the step is a least-squares fit, and falls short. Dividing by the
                # share of variance left unexplained gives the slopes of discriminant analysis.
                step /= max(1 - 2 * gain / rows, 0.4)
            best, theta = value, theta + step
    return None


def head_start(problem: Problem, tolerance: float = TOLERANCE) -> Array:
    """A θ close to the maximum of a long table, found cheaply with a sample of its rows."""
    rows, columns = problem.X.shape
    rough = None
    if rows >= STRIDE * max(500, 30 * columns):
        sample = problem.thinned(STRIDE)
        rough = climb(sample, head_start(sample, ROUGH), tolerance=ROUGH)
    if rough is None:
        return np.zeros(columns)
    # Every row's gradient over the sample's curvature is nearly Newton's step, for a third of the
    # work. The BFGS rule corrects that curvature after each step, for as long as steps shrink.
    theta, inverse = rough.theta, rough.root @ rough.root.T / STRIDE
    gradient = problem.gradient(theta)
    step = inverse @ gradient
    gain = gradient @ step
    while gain > rows * (tolerance / 2) ** 2:
        before, gradient = gradient, problem.gradient(theta + step)
        change = before - gradient
        last_gain, gain = gain, gradient @ inverse @ gradient
        if not gain < last_gain / 2:
            return theta
        theta = theta + step
        undo = np.eye(columns) - np.outer(step, change) / (step @ change)
        inverse = undo @ inverse @ undo.T + np.outer(step, step) / (step @ change)
        step = inverse @ gradient
    return theta + step
