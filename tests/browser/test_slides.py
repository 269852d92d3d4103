"""The decks of `lessons present`, in Chromium."""

import re
import shutil
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from lessons_cli.slides.grouping import group_into_slides
from lessons_lib import paths
from lessons_lib.cells import slide_type
from lessons_lib.chapters import chapter_notebooks
from scripts.shoot_slides import SHOW_AND_MEASURE, serving, slides, wait_until_live
from tests.browser.decks import check_clicker, slide_number, turn_to, turns_the_slide
from tests.browser.harness import PATIENCE_MS, drag, settle

expect.set_options(timeout=PATIENCE_MS / 4)

CHAPTER = "en/04_vectorized_training.ipynb"
AT_ONCE = 4  # Decks run their notebooks while another is being measured.
SIZES = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """An instructor's folder: every chapter, and a notebook of their own with faults in it."""
    folder = tmp_path_factory.mktemp("我的 slides")
    for language in paths.languages():
        (folder / language).mkdir()
        for path in chapter_notebooks(language):
            shutil.copy(path, folder / language)
    (folder / "beside.txt").write_text("found beside the notebook", encoding="utf-8")
    cells = [
        (new_code_cell("print(open('beside.txt').read())"), "slide"),
        (new_markdown_cell(r"Ask about $\alpha^2$."), "notes"),
        (new_markdown_cell("Then wait."), "notes"),
        (new_markdown_cell("## Tall"), "subslide"),
        (new_markdown_cell("line\n\n" * 30), "fragment"),
        (new_markdown_cell("$$" + "x" * 120 + "$$"), "slide"),
        (new_code_cell("1 / 0  # " + "long " * 30), "slide"),
    ]
    for cell, kind in cells:
        cell.metadata.slideshow = {"slide_type": kind}
    nbformat.write(new_notebook(cells=[cell for cell, kind in cells]), folder / "own.ipynb")
    return folder


@pytest.fixture(scope="module")
def open_deck(browser, folder):
    """Opens a deck; on leaving, fails if it asked anything of another host."""

    @contextmanager
    def open_deck(name):
        requests = []
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{url}rise/{quote(name)}?token={server['token']}")
        try:
            yield page
        finally:
            page.close()
            token = {"Authorization": f"token {server['token']}"}
            for session in context.request.get(f"{url}api/sessions", headers=token).json():
                if session["path"] == name:
                    context.request.delete(f"{url}api/sessions/{session['id']}", headers=token)
        assert [each for each in requests if not each.startswith((url, "blob:", "data:"))] == []

    with (
        serving("present", str(folder / "own.ipynb")) as server,
        browser.new_context(viewport=SIZES[0]) as context,
    ):
        url = server["url"]
        context.set_default_timeout(PATIENCE_MS)
        yield open_deck


@pytest.fixture(scope="module")
def running_deck(open_deck):
    with open_deck(CHAPTER) as page:
        wait_until_live(page)
        yield page


@pytest.fixture
def deck(running_deck):
    """Chapter 4, with its first explorer at its defaults."""
    running_deck.bring_to_front()
    turn_to(running_deck, ".lessons-explorer").get_by_role("button", name="Reset").click()
    return running_deck


def edit(page, start, source):
    """Type over the cell that starts with these words, and run it."""
    cell = turn_to(page, f".cm-content:has-text('{start}')")
    cell.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)
    page.keyboard.press("Shift+Enter")


def first_readout(page):
    return turn_to(page, ".lessons-explorer").get_by_role("status")


def is_in_state(page, state):
    expect(page.locator("body")).to_have_attribute("data-deck", state)


def test_a_chapter_is_live_on_its_slides(deck):
    explorer = turn_to(deck, ".lessons-explorer")
    slider = explorer.locator("input[type=range]").first
    expect(deck.locator(".present .wiring .cm-editor").first).to_be_hidden()
    expect(deck.locator(".present > .continued")).to_be_visible()

    before = settle(explorer)
    drag(slider, (0.5, 0.5), (0.8, 0.5))
    dragged = settle(explorer)
    assert dragged != before

    position, slide = int(slider.input_value()), slide_number(deck)
    deck.keyboard.press("ArrowLeft")
    assert settle(explorer) != dragged
    assert (int(slider.input_value()), slide_number(deck)) == (position - 1, slide)

    explorer.locator(".lessons-readout").click(button="right")
    assert not deck.locator(".lm-Menu").count()  # Jupyter's, which can delete the cell

    answer = turn_to(deck, ".lessons-question details")
    answer.locator("summary").first.click()
    expect(answer).to_have_attribute("open", "")
    deck.keyboard.press("Enter")
    expect(answer).not_to_have_attribute("open", "")
    expect(turn_to(deck, ".jp-RenderedMarkdown mjx-math")).to_be_visible()


def test_a_clicker_turns_the_slide_after_every_kind_of_control(open_deck):
    with open_deck("en/08_newton_and_friends.ipynb") as page:
        wait_until_live(page)
        check_clicker(page)
        turn_to(page, ".jp-CodeCell:not(.wiring) .cm-content").click()
        turns_the_slide(page, "PageDown")


def test_the_speaker_view_shows_each_slides_own_notes(deck, folder):
    cells = nbformat.read(folder / CHAPTER, as_version=4).cells
    grouped = group_into_slides(map(slide_type, cells))
    assert deck.locator(".slides section > section").count() == len(grouped)
    opened_at = slide_number(deck)
    deck.evaluate("turns = 0; addEventListener('slidechanged', () => (turns += 1))")
    with deck.expect_popup() as popup:
        deck.keyboard.press("t")
    speaker = popup.value
    for preview in ["#current-slide iframe", "#upcoming-slide iframe"]:
        speaker.frame_locator(preview).locator("[data-deck]").wait_for(state="attached")
    current = speaker.frame_locator("#current-slide iframe")
    expect(current.locator(".slide-number-a")).to_have_text(str(opened_at))
    upcoming = speaker.frame_locator("#upcoming-slide iframe")
    expect(upcoming.locator(".slide-number-a")).to_have_text(str(opened_at + 1))
    assert deck.evaluate("turns") == 0
    turns_the_slide(deck, "PageDown", keyboard=speaker.keyboard)

    shown = speaker.locator(".speaker-controls-notes")
    for index, slide in enumerate(grouped):
        deck.evaluate(SHOW_AND_MEASURE, index)
        for note in slide.notes:
            plain_words = max(re.findall(r"[A-Za-z ,]+", cells[note].source), key=len)
            expect(shown).to_contain_text(plain_words.strip(), use_inner_text=True)
        if not slide.notes:
            expect(shown).to_be_hidden()
    assert sum(bool(slide.notes) for slide in grouped) > 4
    speaker.close()


def test_an_explorer_follows_an_edit_and_a_failure_stays_on_its_slide(deck):
    edit(deck, "def train(", "def train(X, y, alpha, iterations, start):\n    return [start] * 4")
    slide = slide_number(deck)
    expect(deck.locator(".lessons-notice")).to_contain_text("not saved")
    is_in_state(deck, "ready")
    assert slide_number(deck) == slide
    expect(first_readout(deck)).to_contain_text("After step 3:")

    edit(deck, "def train(", "def train():\n" + "    pass\n" * 7 + "fit([[1, 2]], [7])")
    is_in_state(deck, "failed")
    traceback = deck.locator(".present [data-mime-type$=stderr]")
    expect(traceback).to_be_in_viewport(ratio=0.99)
    expect(traceback.get_by_text("ValueError").last).to_be_in_viewport()
    assert slide_number(deck) == slide
    expect(first_readout(deck)).to_contain_text("TypeError")


def test_a_runaway_cell_is_stopped_restarted_or_reloaded_away(deck):
    edit(deck, "def train(", "while True: print('def train(')")
    expect(deck.locator(".present .jp-OutputArea").last).to_contain_text("def train(")
    deck.get_by_role("button", name="Stop").click()
    expect(deck.locator(".lessons-status")).to_contain_text("KeyboardInterrupt")

    def run_away_for_good():
        deaf = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"
        edit(deck, "def train(", deaf + "print('def train( deaf', flush=True)\nwhile True: pass")
        expect(deck.locator(".present .jp-OutputArea").last).to_contain_text("deaf")

    def is_live_again():
        slide = slide_number(deck)
        readout = first_readout(deck)
        turn_to(deck, ".lessons-explorer").get_by_role("button", name="zigzag").click()
        expect(readout).to_contain_text("After step 40:")
        return slide

    run_away_for_good()
    slide = slide_number(deck)
    deck.get_by_role("button", name="Restart Python").dblclick()
    wait_until_live(deck)
    assert is_live_again() == slide
    assert len(deck.evaluate("fetch('/api/kernels').then((reply) => reply.json())")) == 1

    run_away_for_good()
    # reveal.js writes the slide into the address at most once a second.
    deck.wait_for_function(
        "(place) => location.hash.startsWith(place)", arg=f"#/slide-{slide - 1}-"
    )
    deck.reload()
    wait_until_live(deck)
    assert is_live_again() == slide


def test_a_restart_undoes_an_endless_function_and_may_itself_be_restarted(deck):
    endless = "def train(X, y, alpha, iterations, start):\n    while True: pass"
    edit(deck, "def train(", endless)
    is_in_state(deck, "ready")
    deck.get_by_role("button", name="Run All Cells").click()
    is_in_state(deck, "running")
    for _ in range(2):
        with deck.expect_response(lambda response: response.request.method == "PATCH"):
            deck.get_by_role("button", name="Restart Python").click()
        deck.wait_for_timeout(1000)  # into the first cells, though any moment must do
    wait_until_live(deck)
    expect(first_readout(deck)).to_contain_text("After step 500:")
    expect(deck.locator("[data-mime-type$=stderr]")).to_have_count(0)

    cell = turn_to(deck, ".cm-content:has-text('def train(')")
    expect(cell).not_to_contain_text("while True")
    cell.click()
    deck.keyboard.press("Control+z")
    expect(cell).to_contain_text("while True")
    deck.keyboard.press("Control+Shift+z")
    expect(cell).not_to_contain_text("while True")
    deck.keyboard.press("Escape")


@pytest.mark.sweep
def test_run_all_carries_a_choice_in_the_panel_to_later_slides(open_deck):
    with open_deck("en/13_your_own_data.ipynb") as page:
        wait_until_live(page)
        turn_to(page, ".lessons-panel").get_by_label("positive class").select_option("female")
        # Outputs are marked one by one, the last first.
        expect(page.locator(".lessons-stamp")).to_have_count(0)
        turn_to(page, ".lessons-stale")
        page.get_by_role("button", name="Run All Cells").click()
        wait_until_live(page)
        expect(page.locator(".lessons-stale")).to_have_count(0)
        expect(page.locator(".present .jp-OutputArea").first).to_contain_text("1) is “female”")


def test_an_instructors_own_notebook(open_deck, folder):
    before = {path: path.is_file() and path.read_bytes() for path in folder.iterdir()}
    with open_deck("own.ipynb") as page:
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            wait_until_live(page)
        expect(page.locator(".jp-OutputArea").first).to_have_text("found beside the notebook")

        with page.expect_popup() as popup:
            page.keyboard.press("t")
        notes = popup.value.locator(".speaker-controls-notes .value")
        expect(notes).to_contain_text("Then wait.", timeout=PATIENCE_MS)
        assert notes.inner_text().count("Ask about") == 1
        expect(notes.locator("mjx-math")).to_be_visible()
        popup.value.close()

        assert [slide.faults for slide in slides(page)] == [
            [],
            ["too tall"],
            ["too wide"],
            ["code or output cut off at the right"],
        ]
        page.locator(".present .cm-content").click()
        page.keyboard.type("an edit")
        page.keyboard.press("Control+s")
    assert {path: path.is_file() and path.read_bytes() for path in folder.iterdir()} == before


def faults_of(page):
    wait_until_live(page)
    page.bring_to_front()
    faults = []
    for size in SIZES:
        page.set_viewport_size(size)
        page.wait_for_function(
            "Math.abs(document.querySelector('.slides').getBoundingClientRect().width"
            " - innerWidth) < 2"
        )
        measured = list(slides(page))
        assert len(measured) > 5
        faults += [(size["height"], slide) for slide in measured if slide.faults]
    return faults


@pytest.mark.sweep
@pytest.mark.parametrize("language", paths.languages())
def test_every_slide_fits(open_deck, language):
    names = [f"{language}/{path.name}" for path in chapter_notebooks(language)]
    assert names
    faults = {}
    for first in range(0, len(names), AT_ONCE):
        with ExitStack() as stack:
            pages = {n: stack.enter_context(open_deck(n)) for n in names[first : first + AT_ONCE]}
            faults |= {name: found for name, page in pages.items() if (found := faults_of(page))}
    assert faults == {}
