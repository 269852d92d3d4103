import os

import pytest

from tests.browser import harness


# For one module only: while Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="module")
def browser():
    if not harness.chromium_path():
        reason = "Chromium is not on the PATH; install it, or set CHROMIUM to a Chrome's path"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with harness.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(harness.PATIENCE_MS)
        yield context.new_page()


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with harness.jupyter_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab
