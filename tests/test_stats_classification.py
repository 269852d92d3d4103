import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.utils import extmath

from lessons_lib.stats import auc, calibration, confusion, roc_curve, softmax, train_test_split

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("decimals", [0, 1, 2, 12])
def test_agrees_with_scikit_learn_however_many_ties(decimals):
    random = np.random.default_rng(decimals)
    truth = random.random(300)
    y, p = random.random(300) < truth, truth.round(decimals)
    counts = confusion(y, p, threshold=0.3)
    assert_array_equal(counts, metrics.confusion_matrix(y, p >= 0.3).ravel())
    assert_allclose(counts.accuracy, metrics.accuracy_score(y, p >= 0.3))
    assert_allclose(counts.precision, metrics.precision_score(y, p >= 0.3))
    assert_allclose(counts.recall, metrics.recall_score(y, p >= 0.3))
    assert_allclose(1 - counts.false_positive_rate, metrics.recall_score(~y, p < 0.3))
    assert_allclose(roc_curve(y, p), metrics.roc_curve(y, p, drop_intermediate=False))
    assert_allclose(auc(y, p), metrics.roc_auc_score(y, p))
    bins = calibration(y, p)
    assert_allclose([bins.observed, bins.predicted], calibration_curve(y, p, n_bins=10))
    assert_allclose(bins.counts @ bins.observed, y.sum())


def test_a_constant_score_is_a_coin_toss():
    assert auc([0, 0, 1, 1], [3] * 4) == 0.5


def test_softmax_is_stable():
    z = np.random.default_rng(0).normal(size=(20, 3)) * 500
    assert_allclose(softmax(z), extmath.softmax(z))
    assert_array_equal(softmax([1e308, -1e308, 1e308]), [0.5, 0, 0.5])


@given(st.lists(st.integers(2, 50), min_size=2, max_size=3), st.floats(0.01, 0.99))
def test_split_keeps_every_row_and_the_class_shares(sizes, share):
    y = np.repeat(range(len(sizes)), sizes)
    train, test = train_test_split(y, share)
    assert sorted([*train, *test]) == list(range(len(y)))
    assert set(y[train]) == set(y[test]) == set(y)
    assert_allclose(np.bincount(y[test]), share * np.array(sizes), atol=1)


def test_split_follows_its_seed():
    first, again, other = (train_test_split([0, 1] * 50, seed=s)[1].tolist() for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: confusion([0, 1], [0.1, 0.2]).precision, "Precision is undefined"),
        (lambda: confusion([0, 0], [0.1, 0.9]).recall, "Recall is undefined"),
        (lambda: confusion([0, 1], [-2, 3]), "sigmoid"),
        (lambda: confusion([0, 1], [0.1, 0.9], np.nan), "threshold"),
        (lambda: confusion([0, 1], [0.1, 0.9], 50), "threshold"),
        (lambda: auc([1, 1], [0.1, 0.9]), "one class"),
        (lambda: auc([0.1, 0.9], [0, 1]), "must hold 0 and 1"),
        (lambda: calibration([0, 1], [0.1, 0.9], bins=0), "bins"),
        (lambda: softmax([1, np.nan]), "finite"),
        (lambda: train_test_split([0, 0, 1]), "Class 1 has only one row"),
        (lambda: train_test_split([0, 0, 1, 1], 25), "test_share"),
    ],
)
def test_what_is_undefined_is_refused(call, says):
    with pytest.raises(ValueError, match=says):
        call()
