from pathlib import Path

import pytest
from hypothesis import settings

from lessons_lib.i18n import use_language

settings.register_profile("course", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("course")


@pytest.fixture(scope="session")
def outside_data():
    """Published tables that may not be copied into the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside tables are not in ../shared/data")
    return folder


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language("en")
