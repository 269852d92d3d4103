"""Statistics around the model: linear regression, and the ways to judge a classifier."""

from lessons_lib.stats.classification import (
    Calibration,
    Confusion,
    RocCurve,
    auc,
    calibration,
    confusion,
    roc_curve,
    softmax,
)
from lessons_lib.stats.regression import adjusted_r_squared, least_squares, pearson_r, r_squared
from lessons_lib.stats.splitting import train_test_split

__all__ = [
    "Calibration",
    "Confusion",
    "RocCurve",
    "adjusted_r_squared",
    "auc",
    "calibration",
    "confusion",
    "least_squares",
    "pearson_r",
    "r_squared",
    "roc_curve",
    "softmax",
    "train_test_split",
]
