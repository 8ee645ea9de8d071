import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.lesson_page import LessonPage

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch(playwright, as_users_have_it=False) as browser:
        yield browser


@pytest.fixture
def visit(browser, addresses):
    """A new visitor, before any page is opened."""
    visitors = []

    def new_visitor(way="hosted", **options):
        visitors.append(LessonPage(browser, addresses[way], **options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.close()


@pytest.fixture(scope="module")
def lesson(request, browser, addresses):
    """One started page for a whole module: from a file with the network off, unless it is asked."""
    visitor = LessonPage(browser, addresses[getattr(request, "param", "file")]).open().ready()
    yield visitor
    visitor.close()
