"""What the panel finds, against statsmodels, scikit-learn and R."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lessons_lib.datasets import PENGUINS_FILE
from lessons_lib.stats import confusion

from .conftest import AWKWARD
from .explorers import Panel, pictures, threshold
from .test_support import cells, interact, open_tab, text, upload


def test_a_refit_shows_its_table_before_its_pictures(no_pictures):
    no_pictures.undo()
    panel, shown = Panel(), []
    panel.results.weights.observe(lambda change: shown.append(change.new), "value")
    panel.terms.curves.value = ["body_mass_g"]
    table, whole = shown[-2:]
    assert "<table" in table and "<img" not in table
    assert whole.startswith(table) and whole.count("<img") == 2


def test_the_examples_table_is_statsmodels():
    birds = pd.read_csv(PENGUINS_FILE).dropna().assign(male=lambda b: 1 * (b.sex == "male"))
    formula = "male ~ species + bill_length_mm + bill_depth_mm + body_mass_g"
    oracle = smf.logit(formula, birds).fit(disp=False)
    expected = np.c_[oracle.params, oracle.bse, np.exp(oracle.params), np.exp(oracle.conf_int())]
    panel = Panel()
    shown = [[float(row[j]) for j in (1, 2, 4, 5, 6)] for row in cells(panel.results.weights)[2:]]
    np.testing.assert_allclose(shown, expected[1:], rtol=6e-4)
    assert f"pseudo-R²: {oracle.prsquared:.3f}" in text(panel.results.weights)
    assert "Take care" not in text(panel.results.weights)


def test_a_baseline_and_an_interaction_give_rs_fit(outside_data):
    panel = Panel(outside_data / "ucla_binary.csv")
    panel.menus.categories.value = ["rank"]
    panel.terms.baseline_menus["rank"].value = "4"
    without = panel.result.model.log_likelihood
    interact(panel, "gre", "gpa")
    assert panel.result.data.names[1:] == ["gre", "gpa", "rank=1", "rank=2", "rank=3", "gre:gpa"]
    assert panel.result.theta[-1] == pytest.approx(-0.004718986, rel=1e-6)
    assert f"χ² = {2 * (-227.885543 - without):.2f}" in text(panel.results.weights)
    assert "Chance alone could" in text(panel.results.weights)
    panel.terms.added.children[0].click()
    assert panel.result.model.log_likelihood == pytest.approx(without)


def test_a_missed_curve_is_named_unasked_and_can_be_added(outside_data):
    panel = Panel(outside_data / "bank.csv")
    panel.menus.features.value = ["age"]
    assert "a curve fits “age” better" in text(panel.results.weights)
    panel.terms.curves.value = ["age"]
    bank = pd.read_csv(outside_data / "bank.csv", sep=";").assign(y=lambda b: 1 * (b.y == "yes"))
    line, curve = (smf.logit(f"y ~ {x}", bank).fit(disp=False) for x in ["age", "bs(age, df=4)"])
    page = text(panel.results.weights)
    assert f"χ² = {2 * (curve.llf - line.llf):.2f}, degrees of freedom 3" in page
    assert "a curve fits" not in page and cells(panel.results.weights)[2][4] == ""


def test_a_u_that_other_features_hide_is_named_unasked(outside_data):
    page = text(Panel(outside_data / "bank.csv").results.weights)
    bank = pd.read_csv(outside_data / "bank.csv", sep=";")
    young, old = ((bank.y[rows] == "yes").mean() for rows in (bank.age <= 27, bank.age >= 59))
    assert f"turns along “age”. It is {young:.1%} up to 27," in page
    assert f"{old:.1%} from 59 on" in page
    assert "turns along" not in text(Panel().results.weights)


def test_straight_lines_are_seldom_called_curves(panel_for):
    alarms = 0
    for seed in range(15):
        rng = np.random.default_rng(seed)
        x = pd.DataFrame(rng.lognormal(0, 0.6, (400, 3)), columns=list("abc"))
        panel = panel_for(x.assign(y=1 * (2 * x.a - x.b + rng.logistic(size=400) > 2)))
        alarms += "in the menu “curves”" in text(panel.results.weights)
    assert alarms <= 2


def test_near_duplicates_and_a_slip_are_named(panel_for):
    rng = np.random.default_rng(1)
    kg, dose = rng.normal(70, 12, 200).round(1), rng.uniform(1, 9, 200).round(1)
    y = 1 * (dose + rng.logistic(size=200) > 5)
    dose[10], y[10] = 55, 0
    ids = [f"P{number:03}" for number in range(200)]
    columns = {"id": ids, "kg": kg, "lb": (kg * 2.2046).round(), "dose": dose, "y": y}
    panel = panel_for(pd.DataFrame(columns))
    assert "“kg” and “lb” say almost the same" in text(panel.results.weights)
    assert "sways the fit (line 12)" in text(panel.results.weights)
    oracle = sm.GLM(y, panel.result.data.X, sm.families.Binomial()).fit().get_influence()
    line, name, *_, distance = cells(open_tab(panel, "Checks").checks)[1]
    assert (line, name) == ("12", "P010")
    assert float(distance) == pytest.approx(oracle.cooks_distance[0][10], rel=5e-3)


def test_the_auc_is_cross_validated(outside_data):
    panel = Panel(outside_data / "ucla_binary.csv")
    data, folds = panel.result.data, PredefinedSplit(panel.result.cross_validation.folds[0])
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
    aucs = cross_val_score(model, data.X[:, 1:], data.y, scoring="roc_auc", cv=folds)
    expected = f"AUC: {aucs.mean():.2f} ± {aucs.std(ddof=1):.2f}"
    assert expected in text(open_tab(panel, "Test rows").scores)
    panel.menus.label.value = "gre"
    assert text(panel.results.scores) == ""


def test_held_out_rows_teach_neither_the_scaling_nor_the_weights(frame, panel_for):
    panel = panel_for(frame)
    panel.menus.penalty.value = 10.0
    data, held_out = panel.result.data, panel.result.held_out
    train = np.setdiff1d(np.arange(len(data.y)), held_out.rows)
    oracle = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, tol=1e-10))
    h = oracle.fit(data.X[train, 1:], data.y[train]).predict_proba(data.X[held_out.rows, 1:])[:, 1]
    np.testing.assert_allclose(held_out.h, h, atol=1e-6)


def test_a_rare_category_gets_firths_fit(outside_data):
    panel = Panel(outside_data / "endometrial.csv")
    expected = [3.7745597, 2.9292734, -0.0347518, -2.6041639]
    np.testing.assert_allclose(panel.result.theta, expected, atol=1e-6)
    assert "without error from “NV”" in text(panel.results.weights)
    assert cells(panel.results.weights)[2][4:] == ["18.71", "1.840", "2578"]
    panel.menus.penalty.value = 1.0  # It is not fit's l2=1, so it must not be called that.
    assert cells(panel.results.weights)[0] == ["term", "weight", "odds ratio"]
    assert "l2" not in text(panel.results.weights) + str(panel.menus.penalty)


def test_complete_separation_asks_about_a_leak_first(frame, panel_for):
    panel = panel_for(frame.assign(bill=np.arange(120) % 7 + 10 * (frame.ill == "no")))
    assert "leak" in text(panel.status) and "“bill”" in text(panel.status)
    assert cells(panel.results.weights) == [] and panel.results.save.disabled
    with pytest.raises(ValueError, match="no fit yet.*separation"):
        _ = panel.result
    panel.menus.penalty.value = "firth"
    assert panel.result.firth and "“bill”" in text(panel.results.weights)
    assert "label of every row" in text(panel.results.weights)
    assert "rare category" not in text(panel.results.weights)


@pytest.mark.parametrize("rare", [0, 1])
def test_thresholds_reach_the_whole_roc_curve_of_a_rare_class(rare, panel_for):
    y = np.where(np.arange(20_000) < 33, rare, 1 - rare)
    x = np.random.default_rng(0).normal(size=20_000) + 0.5 * y
    panel = panel_for(pd.DataFrame({"x": x, "y": y}))
    assert "imbalanced, with only 33 of 20,000" in text(panel.results.weights)
    test, explorer = panel.result.held_out, threshold(panel.result)
    stops = explorer.controls["threshold"].stops
    counts = [confusion(test.y, test.h, stop) for stop in stops[::-1]]
    recalls, alarms = np.transpose([(c.recall, c.false_positive_rate) for c in counts])
    assert np.trapezoid(recalls, alarms) == pytest.approx(roc_auc_score(test.y, test.h), abs=0.01)
    for stop in stops[::10]:
        found = np.sum(test.y[test.h >= stop])
        assert explorer.frame(threshold=stop).lines[0].startswith(f"Found: {found:,}.")
    h = panel.result.cross_validation.probabilities[0]
    rows = cells(open_tab(panel, "Test rows").scores)[1:]
    assert [row[1] for row in rows] == [f"{y[h >= float(row[0])].sum():,}" for row in rows]
    assert len(rows) == 5 and rows[-1][2] == "0"


def test_names_stay_text_in_the_page_and_the_plots(frame, panel_for, no_pictures):
    no_pictures.undo()
    panel = panel_for(frame.assign(ward=frame.ward.map({1: "$a^$", 2: "_b", 3: "内科"})))
    assert [row[0] for row in cells(panel.results.weights)[2:6]] == AWKWARD
    labels = pictures.weights_figure(panel.result)[0].axes[0].get_yticklabels()
    assert set(AWKWARD) < {label.get_text() for label in labels}
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        panel.terms.curves.value = ["$x^$"]
        interact(panel, "年龄", "ward")
        for page in [panel.results.weights, open_tab(panel, "Checks").checks]:
            assert "<img" in page.value and "<b>" not in page.value and "$x" not in page.value


def test_a_new_row_is_predicted_and_a_strange_one_is_flagged(frame, panel_for):
    panel = panel_for(frame[["年龄"]].assign(code=["01", "A", "B"] * 40, ill=frame.ill))
    oracle = sm.Logit(panel.result.data.y, panel.result.data.X).fit(disp=False)
    form = open_tab(panel, "New rows").one_row
    form.fields["code"].value, form.fields["年龄"].value = "01", 0.5
    assert text(form.prediction).endswith(f"{oracle.predict([1, 0.5, 0, 0])[0]:.3f}")
    form.fields["年龄"].value = 40
    assert "runs only from" in text(form.prediction)


def downloaded(many_rows):
    return pd.read_csv(io.BytesIO(many_rows.download._make()[1]), dtype={"id": str})


def test_a_second_file_is_scored_and_follows_the_model(outside_data):
    panel = Panel(outside_data / "ucla_binary.csv")
    panel.menus.categories.value = ["rank"]
    many = open_tab(panel, "New rows").many_rows
    new = "rank,id,gpa,gre\n2,007,3.5,600\n5,008,3,500\n1,009,,700\n3,010,3.2,8000\n"
    upload(many.source, "new.csv", new)
    table, rows = pd.read_csv(outside_data / "ucla_binary.csv"), pd.read_csv(io.StringIO(new))
    for formula in ["gre + gpa", "gre * gpa"]:
        oracle = smf.logit(f"admit ~ {formula} + C(rank)", table).fit(disp=False)
        scored = downloaded(many)
        assert scored.id.tolist() == ["007", "008", "009", "010"]
        np.testing.assert_allclose(scored.probability[::3], oracle.predict(rows[::3]))
        assert scored.probability.isna().tolist() == [False, True, True, False]
        for row, words in enumerate(["never seen", "no value", "runs only from"], 1):
            assert words in scored.remark[row]
        interact(panel, "gre", "gpa")
    panel.example.click()
    assert many.scored is None and many.rows.value == ""


def test_rows_with_no_label_are_scored(outside_data):
    panel = Panel(outside_data / "bankloan_zh_bom.csv")
    many = open_tab(panel, "New rows").many_rows
    many.unlabelled.click()
    scored = downloaded(many)
    assert scored.line.tolist() == list(range(702, 852)) and scored.probability.notna().all()
