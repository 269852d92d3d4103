"""Newton's method, stopped by a rule that only a true maximum can meet.

If the classes are separated, every Newton step adds at least 1 to the size of some row's score,
for ever. So a step that moves no score is also the proof that a maximum exists.
"""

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
STRIDE = 11  # A prime, so that rows which come in a cycle are still sampled evenly.


class Peak(NamedTuple):
    theta: Array
    value: float
    root: Array  # root @ root.T is the inverse of the curvature.


def inverse_root(curvature: Array) -> Array:
    """R⁻¹, where RᵀR is the curvature. Raises LinAlgError if rounding would spoil it."""
    root = np.linalg.inv(np.linalg.cholesky(curvature).T)
    if not curvature.diagonal().dot(root * root).sum() < MAX_INFLATION:
        raise np.linalg.LinAlgError
    return root


def moves_no_score(problem: Problem, theta: Array, step: Array, tolerance: float) -> bool:
    """Whether the step is negligible for every row, however far out that row lies."""
    for rows, _y in problem.blocks():
        moves = np.abs(rows @ step)
        if moves.max() > tolerance and (moves > tolerance * (1 + np.abs(rows @ theta))).any():
            return False
    return True


def climb(
    problem: Problem, theta: Array, *, patient: bool = False, tolerance: float = TOLERANCE
) -> Peak | None:
    """The maximum, or None if it is not found. Be patient only where one is known to exist."""
    best, step = -np.inf, np.zeros_like(theta)
    for _attempt in range(300 if patient else 18):
        value, gradient, curvature = problem.evaluate(theta)
        if not value >= best * (1 + 1e-8):  # Downhill by more than rounding: go half-way back.
            step = step / 2
            theta = theta - step
            continue
        try:
            root = inverse_root(curvature)
        except np.linalg.LinAlgError:
            if not patient:
                return None
            triangle = problem.curvature_triangle(theta)
            if not triangle.diagonal().all():
                return None
            root = np.linalg.inv(triangle)
        step = root.dot(gradient.dot(root))
        gain = gradient.dot(step) / 2
        if gain < len(problem.y) * tolerance**2 and moves_no_score(problem, theta, step, tolerance):
            return Peak(theta + step, value + gain, root)
        best, theta = value, theta + step
    return None


def head_start(problem: Problem) -> Array:
    """A θ close to the maximum of a long table, found cheaply with a sample of its rows."""
    rows, columns = problem.X.shape
    rough = None
    if rows >= STRIDE * max(400, 30 * columns):
        sample = problem.thinned(STRIDE)
        rough = climb(sample, head_start(sample), tolerance=0.01)
    if rough is None:
        return np.zeros(columns)
    # Every row's gradient over the sample's curvature is nearly Newton's step, for a third of
    # the work. Such steps are taken while they shrink quickly.
    theta, root = rough.theta, rough.root / np.sqrt(STRIDE)
    last_size = np.sqrt(rows) / 4
    while True:
        slope = problem.evaluate(theta, with_curvature=False)[1] @ root
        size = np.linalg.norm(slope)
        if not size < last_size / 2:
            return theta
        theta = theta + root @ slope
        next_size = size * size / last_size
        if next_size < np.sqrt(rows) * TOLERANCE / 20:
            return theta
        last_size = size
