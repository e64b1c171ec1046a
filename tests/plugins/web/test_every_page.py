"""Every kind of page, on a phone and on a desktop: its width, the size of its controls, and axe-core's findings."""

import re

import pytest

from tests.support import tour
from tests.support.audit import faults_on
from tests.support.browser import DESKTOP, PHONE


def parts_of(markup):
    return set(re.findall(r'<(\w+)(?: [^>]*?class="([^"]*)")?', markup))


@pytest.mark.parametrize("stops", [tour.grail, tour.fate, tour.hosting])
def test_every_page_fits_its_screen_has_tall_controls_and_nothing_serious(site, visit, stops):
    phone, desktop = (visit(site.hall.address, screen).page for screen in (PHONE, DESKTOP))
    audited, faults = set(), []
    for stop, someone in stops(site):
        for address, markup in tour.addresses(someone):
            # A page made only of parts that have passed is left out, for speed.
            if parts_of(markup) <= audited:
                continue
            audited |= parts_of(markup)
            for screen in (phone, desktop):
                screen.goto(site.base + address)
                faults += [(stop, address[-20:], fault) for fault in faults_on(screen, phone=screen is phone)]
    assert faults == []


def test_a_receipt_passes_too_and_a_spoilt_page_does_not(site, visit):
    _, player, _ = site.start_game()
    phone = visit(player.address, PHONE)
    phone.type(".行动 月球")
    assert faults_on(phone.page, phone=True) == []

    phone.page.locator(".dismiss").evaluate("(button) => { button.style.minHeight = button.style.height = '40px'; }")
    phone.page.locator(".slip .prose").evaluate("(words) => { words.style.color = '#ddd'; }")
    phone.page.locator("footer").evaluate("(footer) => { footer.style.width = '900px'; }")
    kinds = {fault.partition(":")[0] for fault in faults_on(phone.page, phone=True)}
    assert kinds == {"too short", "wider than the screen", "color-contrast"}
