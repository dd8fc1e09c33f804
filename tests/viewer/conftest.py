import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("the page is tested in Chromium, and there is none on the PATH")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=60_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def tab(browser):
    tab = browser.new_page(viewport={"width": 1366, "height": 700})
    tab.set_default_timeout(120_000)
    tab.faults, tab.fetched = [], []
    tab.on("pageerror", lambda error: tab.faults.append(error))
    tab.on("request", lambda request: tab.fetched.append(request.url))
    return tab


@pytest.fixture
def page(tab):
    """One tab serves every test, as a new one costs more than most of them."""
    tab.faults.clear()
    tab.fetched.clear()
    yield tab
    assert not tab.faults
