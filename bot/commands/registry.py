"""Finding the plugins by name. Each may offer `COMMANDS` and a `RULESET`."""

import importlib
import pkgutil
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from bot.commands.table import CommandTable
from rules.core.ruleset import AnyRuleset
from rules.core.ui.screen import Screen


@dataclass(frozen=True)
class Registry:
    table: CommandTable
    rulesets: dict[str, AnyRuleset]
    screens: dict[str, Screen[Any, Any]] = field(default_factory=dict)


def plugin_names() -> list[str]:
    return [f"plugins.{module.name}" for module in pkgutil.iter_modules(importlib.import_module("plugins").__path__)]


def plugin_parts(part: str) -> list[ModuleType]:
    """Optional submodules, imported only by what needs them: `service` by the server, `doctor` by the doctor."""
    packages = [name for name in plugin_names() if hasattr(importlib.import_module(name), "__path__")]
    return [importlib.import_module(f"{name}.{part}") for name in packages if find_spec(f"{name}.{part}")]


@cache
def load_registry() -> Registry:
    plugins = [importlib.import_module(name) for name in plugin_names()]
    return Registry(
        CommandTable(command for plugin in plugins for command in getattr(plugin, "COMMANDS", ())),
        {plugin.RULESET.id: plugin.RULESET for plugin in plugins if hasattr(plugin, "RULESET")},
        {plugin.RULESET.id: plugin.SCREEN for plugin in plugins if hasattr(plugin, "SCREEN")},
    )
