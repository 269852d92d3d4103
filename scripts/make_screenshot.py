"""Film chapter 4's explorer in JupyterLab for the README: `python -m scripts.make_screenshot`."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from lessons_lib.paths import NOTEBOOKS
from tests.browser import harness

CHAPTER = NOTEBOOKS / "04_vectorized_training.ipynb"
TARGET = Path(__file__).parents[1] / "docs" / "explorer.gif"
MOVES = [
    ("learning rate α", "ArrowRight", 11),
    ("iterations", "ArrowRight", 7),
    ("start θ₂", "PageDown", 4),
    ("start θ₀", "PageUp", 4),
]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.jupyter_lab(folder) as lab,
        harness.chromium() as browser,
    ):
        shutil.copy(CHAPTER, folder)
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        lab.open(page, CHAPTER.name)
        harness.run_all(page)
        explorer = next(harness.explorers(page))
        shots = [explorer.screenshot()]
        for name, key, times in MOVES:
            for _ in range(times):
                explorer.get_by_role("slider", name=name).press(key)
                harness.settle(explorer)
                shots.append(explorer.screenshot())
    first, *rest = (Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots)
    rest = [frame.crop((0, 0, *first.size)) for frame in rest]
    pauses = [1200, *[250] * (len(rest) - 1), 1500]
    first.save(TARGET, save_all=True, append_images=rest, duration=pauses, loop=0)


if __name__ == "__main__":
    main()
