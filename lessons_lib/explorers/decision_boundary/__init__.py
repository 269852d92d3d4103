"""Chapter 5: the line between the classes."""

from lessons_lib.explorers.decision_boundary.bent import bend_picture, island
from lessons_lib.explorers.decision_boundary.by_hand import weights
from lessons_lib.explorers.decision_boundary.refitted import your_points
from lessons_lib.explorers.decision_boundary.trained import training

__all__ = ["bend_picture", "island", "training", "weights", "your_points"]
