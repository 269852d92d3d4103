"""Chapter 9: keeping the weights small."""

from lessons_lib.explorers.regularization_lagrange.fence import fence
from lessons_lib.explorers.regularization_lagrange.held_out import held_out
from lessons_lib.explorers.regularization_lagrange.runaway import runaway

__all__ = ["fence", "held_out", "runaway"]
