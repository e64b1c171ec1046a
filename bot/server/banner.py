"""How to reach the bot. A plugin adds its own part as `banner.text(settings, with_tokens)`, and may put it `FIRST`."""

import sys
from pathlib import Path

from bot.commands.registry import plugin_parts
from bot.messages import render
from bot.settings import Settings
from rules.core.text.notices import say


def directions(settings: Settings, *, with_tokens: bool) -> str:
    parts = sorted(plugin_parts("banner"), key=lambda part: not getattr(part, "FIRST", False))
    return "\n\n".join(render(part.text(settings, with_tokens)) for part in parts)


def at_start(settings: Settings, *, new_home: bool) -> str:
    """Tokens go to a terminal only: whatever else takes the output keeps it, as a journal does."""
    on_terminal = sys.stdout is not None and sys.stdout.isatty()
    home = str(settings.home.resolve())
    parts = [
        render(say("setup.started", home=home)),
        render(say("start.new_home", own_database=bool(settings.own_database))) if new_home else "",
        directions(settings, with_tokens=on_terminal),
        "" if on_terminal else render(say("start.tokens_withheld", folder=str(Path.cwd()))),
    ]
    return "\n\n".join(filter(None, parts))
