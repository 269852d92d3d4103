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


def run_the_panel_alone(page):
    for text in ["open_chapter(", "explore.Panel()"]:
        cell = cell_with(page, text)
        harness.command(page, "notebook:run-cell")
    panel = cell.locator(".lessons-panel")
    expect(panel).to_contain_text("Fitted to penguins.csv")
    return panel


@pytest.fixture
def panel(lab, page):
    """The panel alone: the cells below it wait for the student's file."""
    shutil.copy(NOTEBOOKS / "13_your_own_data.ipynb", lab.folder / "upload.ipynb")
    page.set_viewport_size({"width": 1152, "height": 900})
    lab.open(page, "upload.ipynb")
    page.evaluate("window.jupyterapp.shell.expandLeft()")
    yield run_the_panel_alone(page)
    harness.shut_down_kernel(page)


def patients(count):
    """A table, and statsmodels' weights and standard errors for it."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(count, 4)).round(6), columns=NAMES)
    ill = table.to_numpy() @ [1, -0.5, 0.3, 0.8] + rng.logistic(size=count) > 0.4
    oracle = sm.Logit(ill, sm.add_constant(table)).fit(disp=False)
    return table.assign(患病=np.where(ill, "是", "否")), np.c_[oracle.params, oracle.bse]


def choose_file(panel, button, path):
    with panel.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name=button).click()
    chooser.value.set_files(path)


def upload(panel, path):
    choose_file(panel, "Upload a file", path)
    expect(panel).to_contain_text(f"Fitted to {path.name}")


def check_weights(place, expected):
    expect(place.locator("thead + tbody td:first-child")).to_have_text(["intercept", *NAMES])
    rows = [
        row.replace("−", "-").split("\t")
        for row in place.locator("thead + tbody tr").all_inner_texts()
    ]
    np.testing.assert_allclose([list(map(float, row[1:3])) for row in rows], expected, rtol=6e-4)
    expect(place.locator("table").locator("b, mjx-container")).to_have_count(0)
    frame = place.locator("div:has(> table > thead)")
    assert frame.evaluate("(frame) => frame.scrollWidth <= frame.clientWidth")


def test_a_students_files_in_one_sitting(panel, page, lab, tmp_path):
    upload_a_file_larger_than_one_message(panel, tmp_path)
    watch_a_refit(panel)
    type_a_path(panel, tmp_path)
    answer_a_question_and_point_at_the_header(panel, tmp_path)
    take_a_messy_file_to_saved_results(panel, page, lab, tmp_path)
    score_a_second_file(panel, page, tmp_path)
    use_the_keys_after_a_menu(panel, page, lab)
    change_the_file_and_restart(panel, page, tmp_path)


def upload_a_file_larger_than_one_message(panel, tmp_path):
    table, expected = patients(10_000)
    large = tmp_path / "large.csv"
    # The note is left out only if every byte of it arrives the same in every row.
    table.assign(note="n" * 1200).to_csv(large, index=False)
    assert large.stat().st_size > 12_000_000
    upload(panel, large)
    expect(panel).to_contain_text("Rows used: 10,000 of 10,000")
    check_weights(panel, expected)


def watch_a_refit(panel):
    """The results keep their room, and a new table is never faded as an old one is."""
    panel.evaluate(
        """(panel) => {
            const results = panel.querySelector(".widget-tab-contents");
            window.seen = [];
            const note = () => seen.push({
                height: results.offsetHeight,
                faded: "waiting" in panel.dataset && !!results.querySelector("table"),
            });
            new MutationObserver(note).observe(results, { childList: true, subtree: true });
        }"""
    )
    before = panel.locator(".widget-tab-contents").evaluate("(results) => results.offsetHeight")
    panel.get_by_label("positive class").select_option("否")
    expect(panel).to_contain_text("(y = 1) is “否”")
    expect(panel).to_contain_text("Fitted to")
    seen = panel.page.evaluate("seen")
    assert min(each["height"] for each in seen) >= before
    assert not any(each["faded"] for each in seen)


def type_a_path(panel, tmp_path):
    table, expected = patients(100)
    table.to_csv(tmp_path / "small.csv", index=False)
    panel.get_by_label("or a path").first.fill(str(tmp_path / "small.csv"))
    panel.get_by_label("or a path").first.press("Enter")
    expect(panel).to_contain_text("Fitted to small.csv")
    check_weights(panel, expected)


def answer_a_question_and_point_at_the_header(panel, tmp_path):
    path = tmp_path / "doses.csv"
    path.write_text("dose,n,dead\n1,100,10\n2,100,22\n3,100,35\n4,100,52\n5,100,70\n")
    choose_file(panel, "Upload a file", path)
    expect(panel.get_by_role("alert")).to_contain_text("in the menu “trials”")
    expect(panel.get_by_label("trials")).to_have_css("outline-style", "solid")
    panel.get_by_label("trials").select_option("n")
    expect(panel).to_contain_text("0.7329")
    panel.get_by_label("The names are on line 2", exact=True).check()
    expect(panel.get_by_label("header line").first).to_have_value("line 2")
    expect(panel).not_to_contain_text("0.7329")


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


def score_a_second_file(panel, page, tmp_path):
    cell_with(page, "explore.Panel()")
    table, expected = patients(200)
    new = table[NAMES].head(3).assign(id=["a1", "a2", "a3"])
    new.loc[1, "年龄"] = np.nan
    new.to_csv(tmp_path / "new.csv", index=False)
    panel.get_by_role("tab", name="New rows").click()
    choose_file(panel, "Score a second file", tmp_path / "new.csv")
    expect(panel).to_contain_text("Rows that cannot be scored: 1.")
    with page.expect_download() as download:
        panel.get_by_role("button", name="Download the probabilities").click()
    scored = pd.read_csv(download.value.path())
    assert scored.id.tolist() == ["a1", "a2", "a3"]
    scores = expected[0, 0] + new[NAMES].to_numpy() @ expected[1:, 0]
    np.testing.assert_allclose(scored.probability, 1 / (1 + np.exp(scores)), rtol=1e-6)


def use_the_keys_after_a_menu(panel, page, lab):
    cells = harness.cell_sources(page)
    menu = panel.get_by_label("positive class")
    menu.select_option("是")
    expect(page.locator(".lessons-stale").first).to_be_attached()
    menu.focus()
    for key in "ddmb":  # These choose an option; in a notebook they delete, convert and add cells.
        page.keyboard.press(key)
    page.keyboard.press("ControlOrMeta+s")
    page.wait_for_function(f"!{harness.NOTEBOOK}.model.dirty")
    assert "Out of date" in (lab.folder / "upload.ipynb").read_text(encoding="utf-8")
    assert harness.cell_sources(page) == cells
    here = page.evaluate(f"{harness.NOTEBOOK}.content.activeCellIndex")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{harness.NOTEBOOK}.content.activeCellIndex > {here}")


def change_the_file_and_restart(panel, page, tmp_path):
    harness.run_all(page)
    report = cell_with(page, "print(data.report)")
    expect(report).to_contain_text("From the panel's fit to 病人 1.csv")
    expect(report).not_to_contain_text("Out of date")
    cell_with(page, "explore.Panel()")
    upload(panel, tmp_path / "small.csv")
    for text in ["print(data.report)", "show_weights", "AUC =", "explore.threshold", "pprint(row"]:
        expect(cell_with(page, text)).to_contain_text("Out of date")

    report = cell_with(page, "print(data.report)")
    harness.command(page, "notebook:run-cell")
    expect(report).to_contain_text("From the panel's fit to small.csv")
    expect(report.locator(".jp-OutputArea-child").first).to_have_css("opacity", "1")
    cell_with(page, "explore.Panel()")
    page.evaluate(f"{harness.NOTEBOOK}.sessionContext.restartKernel()")
    expect(panel.get_by_text("Python was restarted")).to_be_visible()
    expect(panel.get_by_label("positive class")).to_be_hidden()
    expect(panel.get_by_text("Fitted to")).to_be_hidden()
    run_the_panel_alone(page)
    old_report = cell_with(page, "print(data.report)").locator(".jp-OutputArea-child").first
    expect(old_report).to_have_css("opacity", "0.3")
