"""The manual holds together: its links lead somewhere, its tables are whole, and the files that it names exist."""

import re
from pathlib import Path

import pytest

from bot.settings import KEYS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(text):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_somewhere(page):
    for file, anchor in links(prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@each_page
def test_every_row_is_as_wide_as_its_table(page):
    for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.MULTILINE):
        assert len({len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}) == 1, table


@each_page
def test_every_source_file_that_is_named_exists(page):
    named = re.findall(r"`((?:bot|data|plugins|rules|tests)/[\w/.-]*)`", prose(page))
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    table = prose(ROOT / "README.md").partition("## Documents")[2]
    assert {ROOT / file for file, _ in links(table)} >= set(PAGES[1:])


def test_the_hosts_guide_has_a_row_for_every_setting():
    first_cells = "".join(re.findall(r"^\|[^|]*", prose(ROOT / "docs" / "host.md"), re.MULTILINE))
    assert [key for key in KEYS if f"`{key}`" not in first_cells] == []
