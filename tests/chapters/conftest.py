import functools

import pytest

from lessons_lib.authoring.rehearsal import rehearse
from lessons_lib.paths import NOTEBOOKS


@pytest.fixture(scope="session")
def run_chapter():
    """`run_chapter("03")` has that chapter's `.names` and `.explorers` after Run All."""

    @functools.cache
    def run(prefix):
        (notebook,) = NOTEBOOKS.glob(f"{prefix}*.ipynb")
        return rehearse(notebook)

    return run
