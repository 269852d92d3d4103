"""A finger on a tablet, in Chromium, which alone lets a test send real touches."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.decks import slide_number, turn_to
from tests.other_browsers import engines
from tests.other_browsers.course import CHAPTER, POINTS, SLIDERS, on_picture
from tests.other_browsers.window import STILL_BOX

TABLET = {"viewport": {"width": 1024, "height": 900}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def tablet(lab):
    shutil.copy(CHAPTER.notebook(), lab.folder / "touch.ipynb")
    with engines.chromium() as browser:
        page = browser.new_page(**TABLET)
        lab.open(page, "touch.ipynb")
        harness.run_all(page)
        yield page
        harness.shut_down_kernel(page)


def explorer_in(page, text):
    index = next(i for i, source in enumerate(harness.cell_sources(page)) if text in source)
    explorer = harness.go_to_cell(page, index).locator(".lessons-explorer")
    harness.settle(explorer)
    explorer.evaluate(STILL_BOX)
    explorer.evaluate("(explorer) => explorer.scrollIntoView({ block: 'center' })")
    return explorer


def swipe(element, start, end, off_by=0, steps=10):
    """Places are fractions of the element's size. The finger lands `off_by` pixels to the right."""
    box = element.evaluate(STILL_BOX)
    screen = element.page.context.new_cdp_session(element.page)
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        finger = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
        finger["x"] += off_by * (1 - step / steps)
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def positions(explorer):
    explorer.evaluate(STILL_BOX)
    harness.settle(explorer)
    return json.loads(explorer.get_attribute("data-frame"))


def top(element):
    return element.evaluate(STILL_BOX)["top"]


@pytest.mark.parametrize("off_by", [0, 18], ids=["exactly", "as near as a finger gets"])
def test_a_finger_drags_a_point(tablet, off_by):
    explorer = explorer_in(tablet, POINTS)
    explorer.get_by_role("button", name="Reset").tap()
    (first, *others), place = positions(explorer)["points"], top(explorer)
    swipe(explorer.locator(".lessons-zone"), on_picture(first), on_picture((3, 1)), off_by)
    moved, *rest = positions(explorer)["points"]
    assert moved == pytest.approx([3, 1, 0], abs=0.1)
    assert (rest, top(explorer)) == (others, place)


def test_a_finger_drags_across_a_picture(tablet):
    explorer = explorer_in(tablet, SLIDERS)
    before, place = positions(explorer), top(explorer)
    swipe(explorer.locator(".lessons-zone"), (0.5, 0.5), (0.2, 0.1))
    after = positions(explorer)
    assert after["theta1"] < before["theta1"] and after["theta2"] > before["theta2"]
    assert top(explorer) == place


def test_a_finger_drags_a_slider(tablet):
    explorer = explorer_in(tablet, SLIDERS)
    slider = explorer.get_by_role("slider").first
    before = harness.settle(explorer)
    swipe(slider, (0.5, 0.5), (1.05, 0.5))
    assert int(slider.get_attribute("max")) in positions(explorer).values()
    assert harness.settle(explorer) != before


@pytest.mark.parametrize("part", [".lessons-readout", ".lessons-picture", "[type=range] >> nth=1"])
def test_a_finger_that_scrolls_the_page_moves_nothing(tablet, part):
    explorer = explorer_in(tablet, POINTS)
    before, place = positions(explorer), top(explorer)
    element = explorer.locator(part)
    swipe(element, (0.97, 0.5), (0.97, 0.5 - 150 / element.bounding_box()["height"]))
    assert top(explorer) < place - 50
    assert positions(explorer) == before


@pytest.mark.parametrize("control", ["[type=range]", ".lessons-zone"])
def test_on_a_slide_a_drag_is_not_a_swipe(tablet, site_address, control):
    with tablet.context.browser.new_page(**TABLET) as deck:
        deck.set_default_timeout(harness.PATIENCE_MS)
        deck.goto(f"{site_address}.slides.html")
        deck.wait_for_selector("[data-deck=ready]")
        explorer = turn_to(deck, ".explorer").locator(".lessons-explorer")
        before, slide = positions(explorer), slide_number(deck)
        swipe(explorer.locator(control).first, (0.5, 0.5), (0.05, 0.5))
        assert positions(explorer) != before
        assert slide_number(deck) == slide

        swipe(deck.locator("body"), (0.8, 0.9), (0.2, 0.9))
        expect(deck.locator(".slide-number-a")).to_have_text(str(slide + 1))
