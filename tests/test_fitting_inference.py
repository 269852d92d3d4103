"""Firth's fit, profile intervals, tests between models, influence, and the printed table."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.stats import chi2

from lessons_lib import fit, hessian, log_likelihood, sigmoid, with_intercept
from lessons_lib.fitting import ColumnNames, SeveralPeaksError, likelihood_ratio_test

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
DOSE = np.repeat([1.0, 2, 3, 4, 5], 100)
DIED = np.concatenate([np.arange(100) < deaths for deaths in (10, 22, 35, 52, 70)])
OTHER_PEAK = [
    9.31,
    -0.0743,
    -0.212,
    -0.752,
    -0.0484,
    -0.305,
    0.76,
    0.315,
    -0.436,
    0.0575,
    -3.02,
    -0.847,
    6.61,
]  # of the forest fires


def sample(rows=80, seed=0):
    random = np.random.default_rng(seed)
    X = with_intercept(random.normal(size=(rows, 3)))
    return X, 1.0 * (random.random(rows) < sigmoid(X @ [-1, 1, 0.5, 0]))


def firth_value(theta, X, y):
    return log_likelihood(theta, X, y) + np.linalg.slogdet(-hessian(theta, X))[1] / 2


def firth_statistic(model, held):
    """Twice the fall in the penalised likelihood with some weights held, by SciPy."""
    free = [j for j in range(len(model.theta)) if j not in held]

    def cost(values):
        theta = np.zeros(len(model.theta))
        theta[free], theta[list(held)] = values, list(held.values())
        return -firth_value(theta, model.X, model.y)

    best = minimize(cost, np.zeros(len(free)), jac="3-point", tol=1e-7)
    return 2 * (firth_value(model.theta, model.X, model.y) + best.fun)


@pytest.fixture(scope="module")
def endometrial(outside_data):
    table = pd.read_csv(outside_data / "endometrial.csv")
    return fit(with_intercept(table[["NV", "PI", "EH"]]), table["HG"], firth=True)


def test_firth_agrees_with_r(endometrial):
    assert_allclose(endometrial.theta, [3.7745597, 2.9292734, -0.0347518, -2.6041639], atol=1e-6)


def test_firths_intervals_and_p_values_follow_the_penalised_likelihood(endometrial):
    for j, limits in enumerate(endometrial.profile_intervals(0.9)):
        assert limits[0] < endometrial.theta[j] < limits[1]
        falls = [firth_statistic(endometrial, {j: limit}) for limit in limits]
        assert_allclose(falls, chi2.ppf(0.9, 1), atol=1e-6)
        p_value = chi2.sf(firth_statistic(endometrial, {j: 0}), 1)
        assert_allclose(endometrial.p_values[j], p_value, rtol=1e-6)


@pytest.mark.parametrize(
    "counts", [(3, 7, 5, 2), (10, 0, 0, 10), (4999, 1, 1, 0), (1, 0, 0, 1), (30_000, 9_000, 0, 4)]
)
def test_firth_adds_a_half_to_each_cell(counts):
    x, y = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
    a, b, c, d = np.add(counts, 0.5)
    model = fit(with_intercept(x), y, firth=True)
    assert_allclose(model.theta, np.log([b / a, a * d / (b * c)]), atol=1e-7)
    assert np.isfinite(model.profile_intervals()).all()


@pytest.mark.parametrize("label", [0, 1])
def test_firth_with_a_category_of_one_row_among_5000(label):
    X, y = sample(5000)
    X[:, 3] = 0
    X[17, 3], y[17] = 1, label
    model = fit(X, y, firth=True)
    assert_allclose(model.probabilities(X)[17], 0.25 + label / 2, atol=1e-7)
    for limit in model.profile_intervals()[3]:
        assert_allclose(firth_statistic(model, {3: limit}), chi2.ppf(0.95, 1), atol=1e-6)


def test_the_doses_agree_with_r():
    line = fit(with_intercept(DOSE), DIED)
    assert_allclose(line.profile_intervals()[1], [0.5791, 0.8952], atol=6e-5)
    saturated = fit(with_intercept(DOSE[:, None] == [2, 3, 4, 5]), DIED)
    test = likelihood_ratio_test(line, saturated)
    assert_allclose(test.statistic, 0.2692443, atol=1e-7)
    assert test.degrees_of_freedom == 3
    assert_allclose(test.p_value, chi2.sf(0.2692443, 3))


def test_some_columns_can_be_profiled_alone():
    model = fit(*sample())
    assert_allclose(model.profile_intervals(columns=[3, 1]), model.profile_intervals()[[3, 1]])


def test_the_admissions_interaction_agrees_with_r(outside_data):
    admit, gre, gpa, rank = pd.read_csv(outside_data / "ucla_binary.csv").to_numpy().T
    model = fit(with_intercept(np.c_[gre, gpa, gre * gpa, rank[:, None] == [1, 2, 3]]), admit)
    assert_allclose([model.log_likelihood, model.theta[3]], [-227.885543, -0.004718986], rtol=1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_profile_limits_cost_the_stated_deviance(seed):
    X, y = sample(60, seed)
    model = fit(X, y)
    for j, limits in enumerate(model.profile_intervals()):
        for limit in limits:
            rest = sm.GLM(y, np.delete(X, j, 1), sm.families.Binomial(), offset=limit * X[:, j])
            deviance = rest.fit(np.delete(model.theta, j), tol=1e-12).deviance
            assert_allclose(deviance - model.deviance, chi2.ppf(0.95, 1))


@pytest.mark.parametrize("firth", [False, True])
@pytest.mark.parametrize(("scale", "shift"), [(1e-100, 0), (1e100, 0), (1, 1e6)])
def test_units_change_no_inference(firth, scale, shift):
    X, y = sample()
    plain, moved = (fit(T, y, firth=firth) for T in (X, X * [1, scale, 1, 1] + [0, shift, 0, 0]))
    assert_allclose(moved.profile_intervals()[1] * scale, plain.profile_intervals()[1], rtol=1e-6)
    assert_allclose(moved.p_values[1:], plain.p_values[1:], rtol=1e-5)
    assert_allclose(moved.cooks_distances(), plain.cooks_distances(), rtol=1e-5)


def test_deviance_aic_and_cooks_distances_agree_with_statsmodels():
    X, y = sample()
    ours, theirs = fit(X, y), sm.GLM(y, X, sm.families.Binomial()).fit(tol=1e-14)
    assert_allclose([ours.deviance, ours.aic], [theirs.deviance, theirs.aic])
    assert_allclose(ours.cooks_distances(), theirs.get_influence().cooks_distance[0], rtol=2e-6)


def test_firths_table_gives_no_tests_where_there_are_several_peaks(outside_data):
    table = pd.read_csv(outside_data / "algerian_forest_fires.csv", skiprows=1)
    numbers = table.iloc[:, :-1].drop(columns="year").apply(pd.to_numeric, errors="coerce").dropna()
    X = with_intercept(numbers.to_numpy())
    y = 1.0 * (table.iloc[numbers.index, -1].str.strip() == "fire").to_numpy()
    model = fit(X, y, firth=True)
    other = minimize(lambda theta: -firth_value(theta, X, y), OTHER_PEAK)
    assert -other.fun > firth_value(model.theta, X, y) + 0.1
    for ask in (
        lambda: model.p_values,
        model.profile_intervals,
        lambda: likelihood_ratio_test(fit(X[:, :-1], y, firth=True), model),
    ):
        with pytest.raises(SeveralPeaksError):
            ask()
    assert "several peaks" in repr(model) and "95%" not in repr(model)
    assert repr(model).splitlines()[1].split() == ["weight", "odds", "ratio"]


def test_firths_intervals_agree_with_their_tests_in_small_separated_tables():
    refused = 0
    for seed in range(30):
        X = sample(rows=25, seed=seed)[0]
        model = fit(X, 1.0 * (X @ [-0.5, 1, 0.5, 0.2] > 0), firth=True)
        try:
            intervals = model.profile_intervals()
        except SeveralPeaksError:
            refused += 1
            continue
        assert ((intervals.prod(axis=1) > 0) == (model.p_values < 0.05)).all()
    assert refused < 10


def test_firths_models_are_compared_under_one_penalty():
    X, y = sample(40)
    larger = fit(X, y, firth=True)
    test = likelihood_ratio_test(fit(X[:, :2] * [1, 100], y, firth=True), larger)
    assert_allclose(test.statistic, firth_statistic(larger, {2: 0, 3: 0}), atol=1e-7)


def test_models_that_cannot_be_compared_are_refused():
    X, y = sample()
    smaller, larger = fit(X[:, :2], y), fit(X, y)
    for pair, says in [
        ((larger, smaller), "smaller model first"),
        ((fit(X[1:, :2], y[1:]), larger), "different rows"),
        ((fit(X[::-1, :2], y), larger), "not nested"),
        ((smaller, fit(X[:, [0, 2, 3]], y)), "not nested"),
        ((smaller, fit(X, y, firth=True)), "or neither"),
        ((smaller, fit(X, y, l2=1)), "l2"),
    ]:
        with pytest.raises(ValueError, match=says):
            likelihood_ratio_test(*pair)


def test_data_that_were_changed_after_the_fit_are_noticed():
    X, y = sample()
    model = fit(X, y)
    X[:, 1] *= 2
    with pytest.raises(ValueError, match="Fit again"):
        model.profile_intervals()


def test_the_table_names_the_columns_and_the_outcome():
    names = ColumnNames(["intercept", "<b>dose</b>"], "fate = <died>")
    model = fit(with_intercept(DOSE), DIED, names=names)
    title, _header, _intercept, dose, *_notes = str(model).splitlines()
    assert "fate = <died>" in title and "189 of 500" in title
    assert dose.split() == [
        "<b>dose</b>",
        "0.7329",
        "0.08049",
        "<0.0001",
        "2.081",
        "1.777",
        "to",
        "2.437",
    ]
    html = model._repr_html_()
    assert "&lt;b&gt;dose" in html and "<b>" not in html and "<died>" not in html


def test_a_small_effect_is_not_printed_as_none():
    assert "1.000073 " in str(fit(with_intercept(DOSE * 10_000), DIED))


def test_firths_table_has_profile_intervals(endometrial):
    row = next(line for line in str(endometrial).splitlines() if line.startswith("NV")).split()
    shown = [float(row[-3]), float(row[-1])]
    assert_allclose(shown, np.exp(endometrial.profile_intervals()[1]), rtol=1e-3)


def test_a_penalised_table_has_no_intervals():
    header = str(fit(with_intercept(DOSE), DIED, l2=1)).splitlines()[1]
    assert header.split() == ["weight", "odds", "ratio"]
