"""Every kind of move on chapter 4's scene, beside bqplot: `python -m benchmarks.moves`."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from playwright.sync_api import Locator, Page

from benchmarks.sliders import AIM_MS, QUIET_MS, drop_kept_frames, open_peer
from benchmarks.stopwatch import Stopwatch
from tests.browser import harness

LIBRARIES = ["lessons", "bqplot"]
ROUNDS = 5
TAP = "nothing drawn ahead: a finger's tap, from its lift"
TAP_MS = 60  # that the finger stays on the glass
READING_MS = 1000  # between a picture's arrival and a move that comes with no warning


def _point(element: Locator, across: float = 0.5, down: float = 0.5) -> tuple[float, float]:
    box = element.bounding_box()
    assert box
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def _tap(page: Page, across: float, down: float) -> None:
    screen = page.context.new_cdp_session(page)
    finger = {"x": across, "y": down}
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    page.wait_for_timeout(TAP_MS)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def _moves(output: Locator) -> Iterator[str]:
    """Make one move after another, and name the kind of each. Each kind starts with no frames."""
    page, mouse = output.page, output.page.mouse
    slider = output.get_by_role("slider").first
    track = output.locator("input[type=range], .noUi-base").first

    def click(place: tuple[float, float]) -> None:
        drop_kept_frames(page)
        mouse.move(*place)
        page.wait_for_timeout(AIM_MS)
        mouse.down()
        mouse.up()

    def just_after_arriving(across: float, down: float) -> None:
        mouse.move(across, down)
        mouse.down()
        mouse.up()

    def unwarned(land: Callable[[float, float], None], across: float) -> None:
        drop_kept_frames(page)
        page.wait_for_timeout(READING_MS)
        land(*_point(track, across))

    def drag(handle: Locator, step: int, kind: str) -> Iterator[str]:
        drop_kept_frames(page)
        across, down = _point(handle)
        if handle.get_attribute("type") == "range":
            part = int(handle.input_value()) / int(handle.get_attribute("max") or 1)
            across = _point(handle, part)[0]
        mouse.move(across, down)
        mouse.down()
        page.wait_for_timeout(QUIET_MS)
        for far in (2, 4, 6, 3, 1):
            mouse.move(across + far * step, down)
            yield kind
        mouse.up()

    for text in ["slow", "fast"] * 2:
        click(_point(output.get_by_role("button", name=text)))
        yield "a preset"
    for across in [0.1, 0.7] * 2:
        click(_point(track, across))
        yield "a jump along the track"
    for across in [0.45, 0.3] * 2:
        unwarned(mouse.click, across)
        yield "a jump with no warning"
    # After another control has left its default, no track is drawn ahead.
    landings: dict[str, Callable[[float, float], None]] = {
        "nothing drawn ahead: a click": mouse.click,
        "nothing drawn ahead: a click just after the pointer arrives": just_after_arriving,
        TAP: partial(_tap, page),
    }
    for kind, land in landings.items():
        for across, steps in [(0.45, "200"), (0.3, "1000")] * 2:
            output.locator("select").select_option(label=steps)
            unwarned(land, across)
            yield kind
    output.locator("select").select_option(label="500")
    for key in ["ArrowRight", "ArrowLeft"] * 2:
        drop_kept_frames(page)
        slider.press(key)
        yield "a first touch, by key"
    for key in ["ArrowRight", "ArrowLeft"] * 2:
        page.keyboard.press(key)
        yield "a further step"
    for steps in ["200", "500"] * 2:
        drop_kept_frames(page)
        output.locator("select").focus()
        page.wait_for_timeout(AIM_MS)
        output.locator("select").select_option(label=steps)
        yield "a menu"
    yield from drag(slider, 8, "a drag on the slider")
    start = output.locator(".lessons-zone").first.or_(output.locator(".bqplot .dot").last)
    yield from drag(start, 5, "a drag on the picture")
    for reset in output.get_by_role("button", name="Reset").all():
        reset.click()


def measure() -> str:
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.jupyter_lab(folder) as lab,
        harness.chromium() as browser,
    ):
        outputs = {
            name: open_peer(lab, browser.new_page(), f"{name}_with_menu") for name in LIBRARIES
        }
        watches = {name: Stopwatch(each.page, each_move=True) for name, each in outputs.items()}
        for name in LIBRARIES * ROUNDS:
            output, watch = outputs[name], watches[name]
            # bqplot's three panels arrive one by one: a picture is whole when the last has changed.
            watch.aim(output.locator(".bqplot").last if name == "bqplot" else output)
            for kind in _moves(output):
                reading = watch.read(QUIET_MS // 2)
                # While a finger rests on the glass, Chromium holds back every library's messages.
                times[kind][name].append(reading.after_release if kind == TAP else reading.latency)

    rows = ["| Move | lessons, ms | bqplot, ms | Lead |", "|---|--:|--:|--:|"]
    for kind, taken in times.items():
        ours, theirs = (median(taken[name]) for name in LIBRARIES)
        rows.append(f"| {kind} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f}× |")
    return "\n".join(rows)


if __name__ == "__main__":
    print(measure())
