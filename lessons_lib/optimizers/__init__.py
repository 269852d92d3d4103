"""Ways up the hill. Each returns a `Trace`: the path it took and how it ended."""

from lessons_lib.optimizers.ascent import ascend, gradient_ascent
from lessons_lib.optimizers.trace import Trace
from lessons_lib.optimizers.verdict import status_of

__all__ = ["Trace", "ascend", "gradient_ascent", "status_of"]
