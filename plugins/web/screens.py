"""Each game's part in the pages: its plugin's `SCREEN`, or else the plain one."""

from typing import Any

from bot.commands.registry import load_registry
from rules.core.ruleset import AnyRuleset
from rules.core.ui.screen import Screen


def screen_of(ruleset: AnyRuleset) -> Screen[Any, Any]:
    return load_registry().screens.get(ruleset.id) or Screen()
