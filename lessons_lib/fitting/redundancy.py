"""Find the columns that say nothing which other columns have not already said."""

from collections.abc import Sequence

import numpy as np

from lessons_lib.arrays import Array
from lessons_lib.fitting.problem import Problem, absorb
from lessons_lib.i18n import _

# A column that others reproduce to this share of its size is taken for a copy of them.
PRECISION = 1e-7


def refuse_redundant(problem: Problem, names: Sequence[str]) -> None:
    """Raise a ValueError that names each redundant column of a rescaled problem."""
    count = problem.X.shape[1]
    triangle: Array = np.zeros((0, count))
    weight = 0.0
    for rows, _signs in problem.blocks():
        # Shrinking a row keeps each relation between columns, and tames an outlier.
        shrink = 1 / np.maximum(np.abs(rows) @ np.ones(count), 1)
        triangle = absorb(triangle, rows * shrink[:, None])
        weight += float(shrink @ shrink)
    # A column far from zero was stored with fewer digits to tell its rows apart.
    assert problem.centre is not None
    rounding = np.sqrt(weight) * np.spacing(np.abs(problem.centre)) / problem.unit
    noise = PRECISION * np.linalg.norm(triangle, axis=0) + rounding
    triangle /= np.where(noise > 0, noise, 1)
    if np.linalg.norm(triangle, ord=-2) > 1:  # No mixture of columns cancels down to noise.
        return

    kept: list[int] = []
    faults = []
    for j in sorted(range(count), key=lambda j: j != problem.intercept):
        recipe = np.linalg.lstsq(triangle[:, kept], triangle[:, j])[0]
        misfit = np.linalg.norm(triangle[:, j] - triangle[:, kept] @ recipe)
        if misfit > np.hypot(1, np.linalg.norm(recipe)):
            kept.append(j)
            continue
        needed = np.abs(recipe) > 1e-4 * np.abs(recipe).max(initial=0)
        sources = [names[k] for k in np.array(kept, dtype=int)[needed] if k != problem.intercept]
        if sources and np.linalg.norm(triangle[:, j]) > 1:
            message = _("Leave out {name}: it is redundant, as it can be worked out from {others}.")
        else:
            message = _("Leave out {name}: it is constant, and so redundant.")
        faults.append(message.format(name=names[j], others=", ".join(sources)))
    if faults:
        advice = _("No single set of weights is best until you do, or add a penalty, such as l2=1.")
        raise ValueError(" ".join([*faults, advice]))
