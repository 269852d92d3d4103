"""Chapter 13's panel, from a choice to its result: `python -m benchmarks.panel [FILE...]`."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import Locator

from lessons_lib.chapters import find_chapter
from tests.browser import harness

REFITS = 5
PAUSE_MS = 300
# From the next choice or click to the paint of the open tab's new table, and of its last picture.
_WATCH = """(panel) => {
  const old = new Set(panel.querySelectorAll("table, img"));
  let began;
  const begin = (event) => (began ??= event.timeStamp);
  for (const type of ["input", "pointerdown"]) panel.addEventListener(type, begin, true);
  const painted = (tag) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(async () => {
        const parts = [...panel.querySelectorAll(`.widget-tab-contents ${tag}`)];
        const part = parts.findLast((each) => !old.has(each));
        if (!part) return;
        observer.disconnect();
        await part.decode?.();
        requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - began) / 1000)));
      });
      observer.observe(panel, { subtree: true, childList: true });
    });
  const late = new Promise((_, reject) => setTimeout(reject, 30000, Error("no new results")));
  window.seconds = Promise.race([Promise.all(["table", "img"].map(painted)), late]);
}"""


def table(rows: int, rare_category: bool) -> pd.DataFrame:
    """Ten numbers and five groups. A group of one row calls for Firth's fit."""
    random = np.random.default_rng(0)
    numbers = pd.DataFrame(random.normal(size=(rows, 10)).round(4)).add_prefix("x")
    groups = random.choice(list("abcde"), rows)
    if rare_category:
        groups[0] = "z"
    return numbers.assign(group=groups, y=1 * (numbers.x0 + random.logistic(size=rows) > 0))


def _seconds(panel: Locator) -> list[float]:
    """A refit with the other class as positive, to its table and its pictures; then two tabs."""

    def timed(act: Callable[[], object]) -> list[float]:
        panel.page.wait_for_timeout(PAUSE_MS)
        panel.evaluate(_WATCH)
        act()
        return list(panel.page.evaluate("window.seconds"))

    positive = panel.get_by_label("positive class")
    other = 1 - positive.evaluate("(menu) => menu.selectedIndex")
    times = timed(lambda: positive.select_option(index=other))
    times += [timed(panel.get_by_role("tab", name=tab).click)[1] for tab in ("Checks", "Test rows")]
    panel.get_by_role("tab", name="Report and weights").click()
    return times


def _made_up_files(folder: Path) -> Iterator[Path]:
    for rows in (1_000, 100_000):
        for method in ("ordinary", "Firth"):
            path = folder / f"{rows:,} rows, {method}.csv"
            table(rows, rare_category=method == "Firth").to_csv(path, index=False)
            yield path


def measure(files: Sequence[Path] = ()) -> str:
    rows = ["| Table | Weights, s | Their pictures, s | Checks, s | Test rows, s |"]
    rows.append("|---|--:|--:|--:|--:|")
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.jupyter_lab(folder) as lab,
        harness.chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 1400})
        lab.open(page, Path(shutil.copy(find_chapter("13").notebook(), folder)).name)
        sources = harness.cell_sources(page)
        first, shown = (
            next(index for index, source in enumerate(sources) if text in source)
            for text in ("open_chapter(", "explore.Panel()")
        )
        harness.run_cell(page, first, sources[first])
        for path in [*_made_up_files(lab.folder), *files]:
            panel = harness.run_cell(page, shown, f"explore.Panel({str(path)!r})")
            rounds = [_seconds(panel.locator(".lessons-panel")) for _ in range(REFITS)]
            times = " | ".join(f"{median(each):.2f}" for each in zip(*rounds, strict=True))
            rows.append(f"| {path.stem} | {times} |")
    return "\n".join(rows)


if __name__ == "__main__":
    print(measure([Path(name).resolve() for name in sys.argv[1:]]))
