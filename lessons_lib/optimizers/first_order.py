"""Batch, stochastic and mini-batch ascent, and momentum: one rule with four sets of defaults."""

import math
from collections.abc import Iterator

import numpy as np

from lessons_lib.arrays import Array
from lessons_lib.i18n import _
from lessons_lib.optimizers.hill import Hill
from lessons_lib.optimizers.settings import MOST_STEPS, as_amount, as_count

MOST_POINTS = 5000  # A longer run is recorded at evenly spaced updates.


def minibatch_ascent(
    hill: Hill,
    theta: Array,
    rng: np.random.Generator,
    budget: float,
    *,
    batch_size: int | None = None,
    alpha: float | None = None,
    epochs: int | None = None,
    decay: float | None = None,
    momentum: float = 0.0,
) -> Iterator[Array]:
    """v ← momentum·v + the mean gradient of a batch, then θ ← θ + αv.

    Every epoch shuffles the rows, sees each of them once, and then multiplies α by 1 − decay.
    Without a batch size, the batch is the whole table. An α that you choose stays as it is unless
    you choose a decay too.

    Cauchy (1847), Méthode générale pour la résolution des systèmes d'équations simultanées.
    Robbins and Monro (1951), A stochastic approximation method.
    Polyak (1964), Some methods of speeding up the convergence of iteration methods.
    """
    m = hill.rows
    size = m if batch_size is None else min(m, as_count(batch_size, "batch_size", least=1))
    momentum = as_amount(momentum, "momentum", below=1)
    if alpha is not None and decay is None:
        decay = 0.0
    alpha = safe_alpha(hill, size) if alpha is None else as_amount(alpha, "alpha")
    may_stop_early = epochs is None and size == m
    if epochs is None:
        epochs = math.ceil(budget) if budget < math.inf else enough_epochs(hill, size)
    epochs = as_count(epochs, "epochs")
    if decay is None:
        decay = settling_decay(m, size, epochs)
    decay = as_amount(decay, "decay", below=1)
    updates_left = epochs * math.ceil(m / size)
    planned = min(epochs, budget) * math.ceil(m / size)
    if planned > MOST_STEPS:
        raise ValueError(
            _("That is more than {limit} updates. Use fewer epochs or larger batches.").format(
                limit=MOST_STEPS
            )
        )
    stride = max(1, math.ceil(planned / MOST_POINTS))

    velocity = np.zeros_like(theta)
    for _epoch in range(epochs):
        order = rng.permutation(m) if size < m else None
        for first in range(0, m, size):
            slope = hill.gradient(theta, None if order is None else order[first : first + size])
            # A short last batch is divided by the full size too, so that all rows weigh the same.
            velocity = momentum * velocity + slope if momentum else slope
            theta = theta + alpha / size * velocity
            updates_left -= 1
            if updates_left % stride == 0:
                yield theta
                if may_stop_early and hill.is_flat(slope):
                    return
        alpha *= 1 - decay


def safe_alpha(hill: Hill, size: int) -> float:
    """One over the greatest curvature that a typical batch can have. g′ is at most 1/4."""
    whole_table = hill.axes[0][0] ** 2
    one_row = (hill.X**2).sum() / hill.rows
    return float(4 / max(whole_table, one_row / size))


def enough_epochs(hill: Hill, size: int) -> int:
    """The narrower the valley, the more updates it takes to walk its length."""
    spreads = hill.axes[0]
    updates = np.clip(200 * (spreads.max() / spreads.min()) ** 2, 20_000, 200_000)
    if size == 1:
        updates *= 3
    return max(40, math.ceil(updates / math.ceil(hill.rows / size)))


def settling_decay(rows: int, size: int, epochs: int) -> float:
    """Shrink α until the whole last epoch moves θ less than one batch step: the noise dies out."""
    if size == rows:
        return 0.0
    return 1 - (0.01 * size / rows) ** (1 / max(epochs - 1, 20))
