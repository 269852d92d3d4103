"""Chapter 10: searching with heights alone."""

from lessons_lib.explorers.search_without_gradients.front import front
from lessons_lib.explorers.search_without_gradients.swarms import all_eight, swarm
from lessons_lib.explorers.search_without_gradients.walk import hills_picture, walk

__all__ = ["all_eight", "front", "hills_picture", "swarm", "walk"]
