import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from scipy.special import expit, log_expit
from sklearn.preprocessing import StandardScaler

from lessons_lib import gradient, hessian, log_likelihood, sigmoid, with_intercept
from lessons_lib.model import Scaler, boundary_line, log_likelihood_of_scores, logit, standardize

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
X = [[1, 0], [1, 1], [1, 2]]
Y = [0, 1, 1]
VIEW = (-3, 3), (-2, 4)


def test_sigmoid_reaches_its_limits_quietly():
    assert_array_equal(sigmoid([-np.inf, -1e308, -800, 0, 800, np.inf]), [0, 0, 0, 0.5, 1, 1])
    assert isinstance(sigmoid(0), float)
    assert sigmoid(np.zeros((2, 3, 4), dtype=np.uint8)).shape == (2, 3, 4)


@given(st.floats(-700, 700), st.sampled_from([0, 1]))
def test_both_tails_keep_their_digits(z, label):
    sign = 2 * label - 1
    assert_allclose(sigmoid(z), expit(z), rtol=1e-14)
    assert_allclose(log_likelihood([z], [[1]], [label]), log_expit(sign * z), rtol=1e-14)
    assert_allclose(gradient([z], [[1]], [label]), sign * expit(-sign * z), rtol=1e-14)
    assert_allclose(hessian([z], [[1]]), -expit(z) * expit(-z), rtol=1e-14)


def test_loss_is_not_clipped():
    assert_allclose(log_likelihood([40], [[1]], [1]), -4.248354255e-18)
    assert log_likelihood([40], [[1]], [0]) == -40
    assert log_likelihood([1e300], [[1]], [0]) == -1e300


def test_derivatives_match_sympy_and_finite_differences():
    theta = sympy.symbols("a b")
    h = [1 / (1 + sympy.exp(-theta[0] * one - theta[1] * x)) for one, x in X]
    ell = sum(sympy.log(p if label else 1 - p) for p, label in zip(h, Y, strict=True))
    exact = sympy.lambdify(theta, [ell, [ell.diff(t) for t in theta], sympy.hessian(ell, theta)])
    for point in np.random.default_rng(0).normal(size=(5, 2)):
        ours = log_likelihood(point, X, Y), gradient(point, X, Y), hessian(point, X)
        for value, expected in zip(ours, exact(*point), strict=True):
            assert_allclose(value, expected, rtol=1e-12)
        assert_allclose(ours[1], approx_fprime(point, log_likelihood, 1e-7, X, Y), atol=1e-6)


def test_a_batch_of_scores_gives_one_likelihood_each():
    thetas = np.random.default_rng(0).normal(size=(4, 2))
    batch = log_likelihood_of_scores(thetas @ np.transpose(X), np.array(Y))
    assert_allclose(batch, [log_likelihood(theta, X, Y) for theta in thetas])


@pytest.mark.parametrize("form", [list, np.vstack, np.atleast_2d, pd.Series, pd.DataFrame])
def test_vectors_may_come_in_any_form(form):
    result = gradient(form([0, 0]), pd.DataFrame(X, dtype="Int64"), form([False, True, True]))
    assert result.tolist() == [0.5, 1.5]


@pytest.mark.parametrize("function", [log_likelihood, gradient])
@pytest.mark.parametrize(
    ("theta", "design", "y", "says"),
    [
        ([0, 0], X, [1, 2, 2], "Recode.*== 2"),
        ([0, 0], X, [-1, 1, 1], "Recode.*== 1"),
        ([0, 0], X, [0, 0.5, 1], "0, 0.5, 1"),
        ([0, 0], X, ["0", "1", "1"], "y holds text"),
        ([0, 0], X, pd.Series(["no", "yes", "yes"]), "y holds text"),
        ([0, 0], X, [0, None, 1], r"y\[1\] is missing"),
        ([0, 0], X, [0, pd.NA, 1], "missing"),
        ([0, 0], X, np.ma.masked_equal(Y, 0), r"y\[0\] is missing"),
        ([0, 0], X, [0, 1], "length 3 but y has length 2"),
        ([0, 0], X, X, "single list"),
        ([0, 0], [[1, 0], [1], [1, 2]], Y, "differ in length"),
        ([0, 0], [[1, 0], [1, 1], [1, np.inf]], Y, r"X\[2, 1\]"),
        ([0, 0], np.array(X) * 1j, Y, "ordinary number"),
        ([0, 0], np.array(X, dtype="datetime64[D]"), Y, "date"),
        ([0, 0], [], [], "empty"),
        ([0, 0, 0], X, Y, "with_intercept"),
        ([0, 1e308], X, Y, "too large"),
    ],
)
def test_bad_input_is_explained(function, theta, design, y, says):
    with pytest.raises(ValueError, match=says):
        function(theta, design, y)


def test_with_intercept_takes_one_feature_or_many():
    assert_array_equal(with_intercept([0, 1, 2]), X)
    assert_array_equal(with_intercept([[5, 6]]), [[1, 5, 6]])


def test_scaler_learns_from_the_training_rows_alone():
    train, test = np.random.default_rng(0).normal(5, 3, size=(2, 20, 3))
    scaler, theta = Scaler.learn(train), [1, -2, 3, 0.5]
    assert_allclose(scaler.apply(test), StandardScaler().fit(train).transform(test))
    raw_scores = with_intercept(test) @ scaler.to_original_units(theta)
    assert_allclose(raw_scores, with_intercept(scaler.apply(test)) @ theta)
    with pytest.raises(ValueError, match="must number 3"):
        scaler.apply(test[:, :1])


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e200, 0), (1e-200, 0), (1, 1e12)])
def test_standardize_ignores_units(scale, shift):
    assert_allclose(standardize(np.array([1, 1, 3, 3]) * scale + shift), [-1, -1, 1, 1])
    assert not standardize([0.1 * scale + shift] * 3).any()


def test_boundary_special_cases():
    assert_allclose(boundary_line([-1, 2, 0], *VIEW), [[0.5, -2], [0.5, 4]])
    assert_allclose(boundary_line([-1e308, 0, 1e308], *VIEW), [[-3, 1], [3, 1]])
    assert_allclose(boundary_line([-1, -1, 1], *VIEW), [[-3, -2], [3, 4]])
    assert boundary_line([0, 0, 0], *VIEW) is None
    assert boundary_line([100, 1, 1], *VIEW).shape == (0, 2)


@given(st.floats(-1, 1), st.floats(0, 7), st.floats(0.3, 0.7))
def test_boundary_ends_lie_at_the_threshold(intercept, angle, threshold):
    theta = [intercept, np.cos(angle), np.sin(angle)]
    ends = boundary_line(theta, *VIEW, threshold)
    assert len(ends) == 2
    assert_allclose(sigmoid(with_intercept(ends) @ theta), threshold)


def test_undefined_probabilities_are_refused():
    with pytest.raises(ValueError, match="NaN"):
        sigmoid([0, np.nan])
    with pytest.raises(ValueError, match="strictly between"):
        logit(1)
