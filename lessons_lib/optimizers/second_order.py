"""Methods that use the hill's curvature, or learn it from successive gradients."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lessons_lib.arrays import Array
from lessons_lib.optimizers.hill import Hill


def newton(
    hill: Hill, theta: Array, rng: np.random.Generator, budget: float, *, damped: bool = True
) -> Iterator[Array]:
    """Jump to the top of the local parabola. If damped, halve the jump until it goes uphill.

    Nocedal and Wright (2006), Numerical Optimization, chapter 3.
    """
    # Far from the top the Hessian rounds to zero, and this trace of curvature keeps it solvable.
    floor = np.diag(1e-14 * (hill.X**2).sum(axis=0) + 1e-300)
    height, slope = hill.height_and_gradient(theta)
    arrived = False
    while not arrived:
        arrived = hill.is_flat(slope)  # One last jump polishes the final digits.
        step = np.linalg.solve(floor - hill.hessian(theta), slope)
        to_beat = height - 1e-12 * abs(height)  # Allow for rounding.
        height, slope = hill.height_and_gradient(theta + step)
        while damped and not height >= to_beat and hill.work < budget:
            step = step / 2
            height, slope = hill.height_and_gradient(theta + step)
        if damped and not height >= to_beat:
            return
        theta = theta + step
        yield theta
        if not damped and np.abs(hill.X @ step).max() > 1e10:
            yield np.full_like(theta, np.inf)  # Only the floor kept that jump finite.


def scipy_method(
    name: str, hill: Hill, theta: Array, rng: np.random.Generator, budget: float
) -> Iterator[Array]:
    """SciPy's BFGS, L-BFGS-B or CG (Polak-Ribière), each with its line search, minimising −ℓ.

    Nocedal and Wright (2006), Numerical Optimization, chapters 6, 7 and 5.
    """
    from scipy.optimize import minimize

    def cost(point: Array) -> tuple[float, Array]:
        height, slope = hill.height_and_gradient(point)
        if anchor is not None:
            height = (slope + anchor.slope) @ (point - anchor.x) / 2
        return -height, -slope

    def note(point: Array) -> None:
        visited.append((point.copy(), hill.rows_seen))
        if hill.work >= budget:
            raise StopIteration

    options = {"gtol": 1e-10, "maxiter": int(budget)} | ({"ftol": 0} if name == "L-BFGS-B" else {})
    visited: list[tuple[Array, int]] = []
    anchor: Any = None
    for _attempt in range(5):
        anchor = minimize(cost, theta, jac=True, method=name, callback=note, options=options)
        theta, anchor.slope = anchor.x, -anchor.jac
        if hill.is_flat(anchor.slope) or hill.work >= budget:
            break
        # Near the top, rounding in ℓ hides the last gains from the line search. So start again,
        # measuring height from here by the trapezoid rule on the gradient, which keeps its digits.
        if np.abs(anchor.slope).max() > 1e-3:
            anchor = None
    # SciPy cannot pause between steps, so the run is played back, meter and all.
    for point, hill.rows_seen in visited:
        yield point
