"""Checks on the numbers that steer an optimizer."""

import math
from numbers import Real
from typing import Any

from lessons_lib.i18n import _

MOST_STEPS = 5_000_000  # Every point is kept, so a longer run would exhaust the memory.


def as_amount(value: Any, name: str, below: float = math.inf) -> float:
    """A finite number that is not negative."""
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise ValueError(
            _("{name} must be a finite number, 0 or more, but it is {value!r}.").format(
                name=name, value=value
            )
        )
    if float(value) >= below:
        raise ValueError(_("{name} must be less than {limit}.").format(name=name, limit=below))
    return float(value)


def as_count(value: Any, name: str, least: int = 0, most: int = MOST_STEPS) -> int:
    """A whole number within limits. 1e5 counts as whole."""
    if not isinstance(value, Real) or not least <= float(value) <= most or float(value) % 1:
        raise ValueError(
            _("{name} must be a whole number from {least} to {most}, but it is {value!r}.").format(
                name=name, least=least, most=most, value=value
            )
        )
    return int(float(value))
