import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chromium import launch_lightest

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_lightest(playwright)


@pytest.fixture
def visit(browser, live_server):
    """Opens the home page in a new browser profile. A script error or a content-policy breach fails the test."""
    contexts, errors = [], []

    def visit(width=390, **options):
        contexts.append(
            browser.new_context(base_url=live_server.url, viewport={"width": width, "height": 800}, **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.goto("/")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
