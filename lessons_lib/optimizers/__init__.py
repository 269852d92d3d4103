"""Ways up the hill. Each returns a `Trace`: the path it took and how it ended."""

from lessons_lib.optimizers.ascent import ascend, gradient_ascent
from lessons_lib.optimizers.hill import correct_of_scores
from lessons_lib.optimizers.methods import METHODS
from lessons_lib.optimizers.race import optimize
from lessons_lib.optimizers.trace import Trace
from lessons_lib.optimizers.verdict import status_of

__all__ = [
    "METHODS",
    "Trace",
    "ascend",
    "correct_of_scores",
    "gradient_ascent",
    "optimize",
    "status_of",
]
