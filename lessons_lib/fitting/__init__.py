"""The maximum-likelihood fit with its standard errors, or the reason that there is none."""

from lessons_lib.fitting.maximum import fit
from lessons_lib.fitting.result import Fit
from lessons_lib.fitting.separation import SeparationError

__all__ = ["Fit", "SeparationError", "fit"]
