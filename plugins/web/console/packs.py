"""The host's packs, by the names of their files. Nothing that one says is shown."""

from typing import Any

from bot.commands.call import Registry
from bot.messages import render
from bot.packs import shelf
from bot.server.home import skipped
from bot.settings import Settings


def facts(settings: Settings, registry: Registry) -> dict[str, Any]:
    found = shelf.survey(settings.home, registry)
    return {
        "faulty": [render(skipped(path, cause)) for path, cause in found.faulty],
        "packs": found.sound,
        "folder": str(settings.home.resolve() / "packs"),
        "everybody": shelf.EVERYBODY,
        "has_superusers": bool(settings.superusers),
        "rulesets": list(registry.rulesets.values()),
    }
