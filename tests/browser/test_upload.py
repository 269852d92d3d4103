"""A student's own file, through chapter 13's panel in JupyterLab."""

import shutil

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

from lessons_lib.paths import NOTEBOOKS
from tests.browser import harness

expect.set_options(timeout=harness.PATIENCE_MS / 4)

NAMES = ["<b>dose</b>", "$x$", "=1+1", "年龄"]


def cell_with(page, text):
    sources = harness.cell_sources(page)
    return harness.go_to_cell(page, next(i for i, source in enumerate(sources) if text in source))


@pytest.fixture
def panel(lab, page):
    """The panel alone: the cells below it wait for the student's file."""
    shutil.copy(NOTEBOOKS / "13_your_own_data.ipynb", lab.folder / "upload.ipynb")
    lab.open(page, "upload.ipynb")
    for text in ["open_chapter(", "explore.Panel()"]:
        cell = cell_with(page, text)
        harness.command(page, "notebook:run-cell")
    panel = cell.locator(".lessons-panel")
    expect(panel).to_contain_text("Fitted to penguins.csv")
    yield panel
    harness.shut_down_kernel(page)


def patients(count):
    """A table, and statsmodels' weights and standard errors for it."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(count, 4)).round(6), columns=NAMES)
    ill = table.to_numpy() @ [1, -0.5, 0.3, 0.8] + rng.logistic(size=count) > 0.4
    oracle = sm.Logit(ill, sm.add_constant(table)).fit(disp=False)
    return table.assign(患病=np.where(ill, "是", "否")), np.c_[oracle.params, oracle.bse]


def upload(panel, path):
    with panel.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)
    expect(panel).to_contain_text(f"Fitted to {path.name}")


def check_weights(place, expected):
    expect(place.locator("tbody td:first-child")).to_have_text(["intercept", *NAMES])
    rows = [
        row.replace("−", "-").split("\t") for row in place.locator("tbody tr").all_inner_texts()
    ]
    np.testing.assert_allclose([list(map(float, row[1:3])) for row in rows], expected, rtol=6e-4)
    expect(place.locator("table").locator("b, mjx-container")).to_have_count(0)


def test_a_students_files_in_one_sitting(panel, page, lab, tmp_path):
    upload_a_file_larger_than_one_message(panel, tmp_path)
    type_a_path(panel, tmp_path)
    take_a_messy_file_to_saved_results(panel, page, lab, tmp_path)


def upload_a_file_larger_than_one_message(panel, tmp_path):
    table, expected = patients(10_000)
    large = tmp_path / "large.csv"
    # The note is left out only if every byte of it arrives the same in every row.
    table.assign(note="n" * 1200).to_csv(large, index=False)
    assert large.stat().st_size > 12_000_000
    upload(panel, large)
    expect(panel).to_contain_text("Rows used: 10,000 of 10,000")
    check_weights(panel, expected)


def type_a_path(panel, tmp_path):
    table, expected = patients(100)
    table.to_csv(tmp_path / "small.csv", index=False)
    panel.get_by_label("or a path").fill(str(tmp_path / "small.csv"))
    panel.get_by_label("or a path").press("Enter")
    expect(panel).to_contain_text("Fitted to small.csv")
    check_weights(panel, expected)


def take_a_messy_file_to_saved_results(panel, page, lab, tmp_path):
    table, expected = patients(200)
    table.insert(0, "id", range(200))
    text = table.to_csv(sep=";", decimal=",", index=False, lineterminator="\r\n")
    messy = tmp_path / "病人 1.csv"
    messy.write_bytes(f"门诊病人记录\r\n\r\n{text}200;1,5;;2;3; 是 \r\n".encode("gbk"))
    upload(panel, messy)
    check_weights(panel, expected)
    expect(panel).to_contain_text("Rows used: 200 of 201")
    expect(panel).to_contain_text("“id” was left out")
    assert page.evaluate(
        "async () => (await document.fonts.load('1em lessons-table', '年')).length"
    )

    panel.get_by_label("positive class").select_option("否")
    expect(panel).to_contain_text("(y = 1) is “否”")
    panel.get_by_role("tab", name="Take away").click()
    panel.get_by_role("button", name="Save the results").click()
    expect(panel).to_contain_text("Saved in the folder “results”")
    saved = pd.read_csv(lab.folder / "results" / "weights.csv")
    np.testing.assert_allclose(saved.weight, -expected[:, 0], rtol=1e-6)

    harness.run_all(page)
    check_weights(cell_with(page, "explore.show_weights"), expected * [-1, 1])
    expect(cell_with(page, "explore.Panel()")).to_contain_text("Fitted to 病人 1.csv")
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
