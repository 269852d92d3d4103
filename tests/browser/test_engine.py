"""The page's side of the live engine, on a small scene whose text reports the kernel's state."""

import time

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import harness

SCENE = """
import time
from lessons_lib.live import *

offset, drawn = 0, []
figure, (left, right) = new_figure(2)
for axes in (left, right):
    axes.set(xlim=(0, 10), ylim=(0, 10))
(dot,) = left.plot([], [], "o")

def update(a, b, points):
    drawn.append((a, b))
    dot.set_data([a + offset], [10 / (10 - b)])
    return [f"a={a + offset} b={b};", f"points={points.round().tolist()}"]

controls = {
    "a": Slider("a", range(11), 2, play=True),
    "b": Slider("b", range(11), 3),
    "points": Points("points", right, [[1, 1, 0], [8, 8, 1]]),
}
drags = [Drag(left, "a", "b")]
Explorer(figure, [dot], update, controls, "A dot.", drags, {"six": {"a": 6}}).show()
"""


@pytest.fixture(scope="module")
def scene(lab, browser):
    cells = [nbformat.v4.new_code_cell(source) for source in (SCENE.strip(), "", "")]
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / "scene.ipynb")
    with browser.new_page(viewport={"width": 1280, "height": 1400}) as page:
        lab.open(page, "scene.ipynb")
        harness.run_all(page)
        yield next(harness.explorers(page))
        harness.shut_down_kernel(page)


@pytest.fixture
def explorer(scene):
    harness.run_cell(scene.page, 1, "offset = 0; drawn.clear()")
    scene.get_by_role("button", name="Reset").click()
    harness.settle(scene)
    return scene


def says(explorer, text):
    expect(explorer.get_by_role("status")).to_contain_text(text, timeout=30_000)


def shown_at_once(slider, position):
    """Move a slider, and read the text before any message from the kernel could arrive."""
    return slider.evaluate(
        """(input, position) => {
            input.value = position;
            input.dispatchEvent(new Event("input"));
            return input.closest(".lessons-explorer").querySelector("[role=status]").textContent;
        }""",
        position,
    )


def test_keys_drags_presets_play_and_reset(explorer):
    explorer.get_by_role("slider", name="a", exact=True).press("ArrowRight")
    says(explorer, "a=3 b=3;")
    harness.drag(explorer.locator(".lessons-zone").last, (0.1, 0.9), (0.7, 0.2))
    says(explorer, "a=7 b=8;")
    for button, text in [("six", "a=6 b=3;"), ("Play", "a=10 b=3;"), ("Reset", "a=2 b=3;")]:
        explorer.get_by_role("button", name=button).click()
        says(explorer, text)


def test_a_mouse_jumps_along_a_track_drags_past_its_end_and_leaves_the_keys_there(explorer):
    slider = explorer.get_by_role("slider", name="a", exact=True)
    box = slider.bounding_box()
    slider.click(position={"x": 0.7 * box["width"], "y": box["height"] / 2})
    explorer.page.keyboard.press("ArrowRight")
    says(explorer, "a=8 b=3;")
    harness.drag(slider, (0.8, 0.5), (-0.1, 3))
    says(explorer, "a=0 b=3;")
    slider.hover()
    assert slider.input_value() == "0"


def test_a_click_on_a_slider_leaves_no_other_cell_selected(explorer):
    notebook = f"{harness.NOTEBOOK}.content"
    explorer.page.evaluate(
        f"{notebook}.activeCellIndex = 1; {notebook}.extendContiguousSelectionTo(2)"
    )
    explorer.get_by_role("slider").first.click()
    assert explorer.page.evaluate(f"{notebook}.selectedCells.length") == 1
    assert explorer.page.evaluate(f"{notebook}.activeCellIndex") == 0


def test_every_slider_keeps_a_track_on_a_phone(explorer):
    explorer.evaluate("(explorer) => (explorer.style.width = '220px')")
    widths = [each.bounding_box()["width"] for each in explorer.get_by_role("slider").all()]
    explorer.evaluate("(explorer) => (explorer.style.width = '')")
    assert min(widths) > 50


def test_a_click_on_the_thumb_does_not_move_it(explorer):
    slider = explorer.get_by_role("slider", name="down–up")
    box, before = slider.bounding_box(), slider.input_value()
    thumb = 0.65 * box["height"]
    centre = thumb / 2 + (box["width"] - thumb) * float(before) / 10
    slider.click(position={"x": centre + 0.4 * thumb, "y": box["height"] / 2})
    expect(slider).to_be_focused()
    assert slider.input_value() == before


def test_an_error_shows_and_the_next_move_recovers(explorer):
    slider = explorer.get_by_role("slider", name="b", exact=True)
    slider.press("End")
    says(explorer, "ZeroDivisionError")
    slider.press("ArrowLeft")
    says(explorer, "a=2 b=9;")


def test_points_are_dragged_added_relabelled_and_removed(explorer):
    zone = explorer.locator(".lessons-zone").first
    harness.drag(zone, (0.1, 0.9), (0.3, 0.6))
    says(explorer, "[[3.0, 4.0, 0.0], [8.0, 8.0, 1.0]]")
    zone.click()
    says(explorer, "[5.0, 5.0, 0.0]]")
    zone.dblclick()
    says(explorer, "[5.0, 5.0, 1.0]]")
    explorer.get_by_role("slider", name="down–up").press("Home")
    says(explorer, "[5.0, 0.0, 1.0]]")
    explorer.get_by_role("button", name="Remove it").press("Enter")
    says(explorer, "[[3.0, 4.0, 0.0], [8.0, 8.0, 1.0]]")


def test_a_kept_frame_needs_no_kernel_and_does_not_outlive_a_change(explorer):
    slider = explorer.get_by_role("slider", name="a", exact=True)
    slider.focus()
    for _ in range(100):
        explorer.page.wait_for_timeout(300)
        if "a=3 b=3;" in shown_at_once(slider, 3):
            break
        harness.run_cell(explorer.page, 1, "pass")  # drop the frame that the move itself fetched
        shown_at_once(slider, 2)
    else:
        pytest.fail("the neighbouring frame was never ready")
    harness.run_cell(explorer.page, 1, "offset = 100")
    says(explorer, "a=103 b=3;")  # with no move
    assert "a=2 " not in shown_at_once(slider, 2)
    says(explorer, "a=102 b=3;")
    shown_at_once(explorer.get_by_role("slider", name="b", exact=True), 4)
    shown_at_once(slider, 3)
    says(explorer, "a=103 b=4;")


def is_drawn_ahead(explorer, condition, meanwhile=lambda: None):
    """Wait, with no control moved, until the kernel finds the condition true."""
    drawn = f"""async () => {{
        const {{ kernel }} = {harness.NOTEBOOK}.sessionContext.session;
        const request = {{ code: "", silent: true, user_expressions: {{ it: "{condition}" }} }};
        const reply = await kernel.requestExecute(request).done;
        return reply.content.user_expressions.it.data["text/plain"] === "True";
    }}"""
    deadline = time.monotonic() + harness.PATIENCE_MS / 1000
    while not explorer.page.evaluate(drawn):
        assert time.monotonic() < deadline
        meanwhile()


def test_the_first_track_and_the_stop_under_the_pointer_are_drawn_before_the_click(explorer):
    def start_again():
        """On a busy machine, a slow frame rightly ends the drawing of a track."""
        explorer.page.wait_for_timeout(1500)
        harness.run_cell(explorer.page, 1, "pass")

    is_drawn_ahead(explorer, "{(a, 3) for a in range(11) if a != 2} <= {*drawn}", start_again)
    slider = explorer.get_by_role("slider", name="b", exact=True)
    box = slider.bounding_box()
    slider.hover(position={"x": 0.78 * box["width"], "y": box["height"] / 2})
    is_drawn_ahead(explorer, "(2, 8) in drawn")
    says(explorer, "a=2 b=3;")


def test_a_drag_on_the_picture_is_drawn_ahead_of_the_pointer(explorer):
    harness.drag(explorer.locator(".lessons-zone").last, (0.1, 0.5), (0.64, 0.5))
    is_drawn_ahead(explorer, "(7, 5) in drawn")
    says(explorer, "a=6 b=5;")


def test_a_frame_does_not_make_the_kernel_look_busy_but_a_cell_does(explorer):
    page = explorer.page
    page.evaluate(
        f"""() => {{
            window.statuses = [];
            {harness.NOTEBOOK}.sessionContext.statusChanged.connect((_, it) => statuses.push(it));
        }}"""
    )
    harness.drag(explorer.locator(".lessons-zone").last, (0.1, 0.9), (0.7, 0.2))
    says(explorer, "a=7 b=8;")
    assert "busy" not in page.evaluate("statuses")
    harness.run_cell(page, 1, "pass")
    assert "busy" in page.evaluate("statuses")
