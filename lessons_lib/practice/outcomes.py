"""Call a function on one case, and tell whether two such calls did the same thing."""

import contextlib
import copy
import io
import sys
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessons_lib.guard import FAILURES, run_with_time_limit
from lessons_lib.practice.items import Exercise, Function

_RELATIVE_TOLERANCE = 1e-7


@dataclass
class Outcome:
    """All that a call did."""

    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed: list[str] = field(default_factory=list)  # names of arguments altered in place
    trouble: set[str] = field(default_factory=set)  # NumPy's "overflow", "divide by zero", ...


def try_case(exercise: Exercise, function: Function, case: tuple[Any, ...]) -> Outcome:
    """Call the function on a copy of the case, so that it cannot spoil the next check."""
    outcome = Outcome()
    arguments = copy.deepcopy(case)
    printed = io.StringIO()

    def note(kind: str, flag: int) -> None:
        outcome.trouble.add(kind)

    with contextlib.redirect_stdout(printed), np.errstate(all="call", under="ignore", call=note):
        try:
            outcome.value = run_with_time_limit(lambda: function(*arguments))
        except FAILURES as error:
            outcome.error = error
    outcome.printed = printed.getvalue()
    outcome.changed = [
        name
        for name, before, after in zip(exercise.arguments, case, arguments, strict=True)
        if isinstance(before, np.ndarray | list) and not same_value(before, after, tolerance=0)
    ]
    return outcome


def same_outcome(exercise: Exercise, one: Outcome, other: Outcome) -> bool:
    """The same value or the same error, with the same side effects."""
    if one.error or other.error:
        return repr(one.error) == repr(other.error)
    return (
        one.changed == other.changed
        and (not exercise.quiet or bool(one.trouble) == bool(other.trouble))
        and same_value(one.value, other.value, exercise.tolerance)
    )


def same_value(one: Any, other: Any, tolerance: float) -> bool:
    """Equal as mathematics: a list, a tuple and an array may all hold the same vector."""
    if one is None or other is None or isinstance(one, str) or isinstance(other, str):
        return type(one) is type(other) and one == other
    if _has_symbols(one) or _has_symbols(other):
        return _same_formula(one, other)
    try:
        first, second = np.asarray(one, dtype=float), np.asarray(other, dtype=float)
    except (TypeError, ValueError, OverflowError):
        # Several results of different shapes, or something that is no number at all.
        return (
            isinstance(one, list | tuple)
            and isinstance(other, list | tuple)
            and len(one) == len(other)
            and all(same_value(a, b, tolerance) for a, b in zip(one, other, strict=True))
        )
    return (first.shape == second.shape or first.size == second.size == 1) and bool(
        np.allclose(first, second, rtol=_RELATIVE_TOLERANCE, atol=tolerance, equal_nan=True)
    )


def _has_symbols(value: Any) -> bool:
    return bool(getattr(value, "free_symbols", None))


def _same_formula(one: Any, other: Any) -> bool:
    """Compare at a few points: quicker than simplifying, and it never misses an identity."""
    sympy = sys.modules["sympy"]
    try:
        formulas = [sympy.Matrix([formula]).doit() for formula in (one, other)]
        symbols = sorted(formulas[0].free_symbols | formulas[1].free_symbols, key=str)
        points = np.random.default_rng(0).uniform(0.1, 0.9, (3, len(symbols)))
        values = [
            [formula.evalf(subs=dict(zip(symbols, point, strict=True))) for point in points]
            for formula in formulas
        ]
        first, second = np.array(values, dtype=complex)
    except (TypeError, ValueError):
        return False
    return bool(np.allclose(first, second, rtol=_RELATIVE_TOLERANCE))
