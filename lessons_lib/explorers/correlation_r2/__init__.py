"""Chapter 6: linear regression, correlation and R²."""

from lessons_lib.explorers.correlation_r2.descending import descent
from lessons_lib.explorers.correlation_r2.noise import noise_predictors
from lessons_lib.explorers.correlation_r2.pictures import (
    anscombe_picture,
    covariance_picture,
    two_models_picture,
)
from lessons_lib.explorers.correlation_r2.residuals import squares

__all__ = [
    "anscombe_picture",
    "covariance_picture",
    "descent",
    "noise_predictors",
    "squares",
    "two_models_picture",
]
