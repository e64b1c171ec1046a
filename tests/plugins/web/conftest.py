import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM, PHONE, Visitor, launch
from tests.support.site import PUBLIC_URL, Site


@pytest.fixture(scope="module")
def running_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), ZISHI_PUBLIC_URL=PUBLIC_URL) as site:
        yield site


@pytest.fixture
def site(running_site, request):
    """Shared by a module's tests, each with its own games."""
    running_site.seed(request.node.name)
    yield running_site
    assert "ERROR" not in running_site.log, running_site.log


@pytest.fixture(scope="module")
def chromium():
    if CHROMIUM is None:
        pytest.skip("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(site, chromium):
    """Opens an address in a browser of its own."""
    visitors = []

    def open_page(address, screen):
        visitors.append(Visitor(chromium, screen, site.base))
        return visitors[-1].go(address)

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
        assert not visitor.complaints


@pytest.fixture
def touch(visit):
    """Opens an address on a phone whose owner never types a command."""
    people = []

    def open_page(address):
        people.append(visit(address, PHONE))
        return people[-1]

    yield open_page
    assert not [command for person in people for command in person.commands]
