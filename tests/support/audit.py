"""What is wrong with the page on a screen, with all its folds open."""

from axe_playwright_python.sync_playwright import Axe

LEAST_HEIGHT = 44

_UNFOLD = "() => document.querySelectorAll('details').forEach((fold) => { fold.open = true; })"
# A link within a sentence is as tall as its line.
_TOO_SHORT = """(least) => Array.from(document.querySelectorAll('a, button, input, select, textarea, summary'))
  .filter((control) => control.getClientRects().length && getComputedStyle(control).display !== 'inline')
  .filter((control) => control.getBoundingClientRect().height < least - 0.5)
  .map((control) => 'too short: ' + control.outerHTML.slice(0, 120))"""


def faults_on(page, *, phone):
    page.evaluate(_UNFOLD)
    faults = page.evaluate(_TOO_SHORT, LEAST_HEIGHT) if phone else []
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("wider than the screen")
    serious = [one for one in Axe().run(page).response["violations"] if one["impact"] in ("serious", "critical")]
    return faults + [f"{one['id']}: {node['html'][:120]}" for one in serious for node in one["nodes"]]
