"""Real Chromium, pointed at the built site."""

import pytest
from playwright.sync_api import sync_playwright

import browsing
from plugins.site import SUB_PATH


@pytest.fixture(scope="session")
def browser():
    if not browsing.find_chromium():
        pytest.skip("The browser tests need Chromium or Chrome. Install one, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield browsing.launch(playwright)


@pytest.fixture(scope="session")
def base_url(site):
    with browsing.serve(site, SUB_PATH) as url:
        yield url


@pytest.fixture
def visit(browser, base_url):
    """Open a page. The test fails if it throws, gets a 404 or asks another host for anything."""
    contexts, problems = [], []

    def open_page(path, width=1280, height=800, missing=False, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: problems.append(str(error)))
        context.on("request", lambda sent: sent.url.startswith(base_url) or problems.append(sent.url))
        context.on("response", lambda got: got.status < 400 or missing or problems.append(got.url))
        page.goto(base_url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
