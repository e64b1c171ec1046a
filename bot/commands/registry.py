"""Gathering what the plugins offer, and checking it. A plugin's module may hold:

- `COMMANDS`: rows of the command table, for a handler on the host or for one of the verbs that all games share;
- `RULESET`: a game, whose verbs become commands by their own declarations;
- `SCREEN`: what that game draws on a page;
- `GRAMMAR`: the plain sentences of that game;
- `HANDLERS`: by verb, a handler on the host that does what the rules cannot, such as reading a file;
- `ABOUT`: by verb, its `Command.about`, for forms that the rules cannot fill in.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from bot.commands.call import Command, Registry
from bot.commands.table import CommandTable
from rules.core.ui.screen import Screen
from rules.core.verbs import DeclarationError


def own_plugins() -> list[ModuleType]:
    return [plugin.module for plugin in import_module("plugins").LOADED]


def plugin_parts(part: str) -> list[ModuleType]:
    """Optional submodules, imported only by what needs them: `service`, `banner` and `doctor`."""
    names = [f"{plugin.__name__}.{part}" for plugin in own_plugins()]
    return [import_module(name) for name in names if find_spec(name)]


def _rows_of(plugin: ModuleType, common: Sequence[Command]) -> list[Command]:
    rows: list[Command] = list(getattr(plugin, "COMMANDS", ()))
    if ruleset := getattr(plugin, "RULESET", None):
        handlers, about = getattr(plugin, "HANDLERS", {}), getattr(plugin, "ABOUT", {})
        for verb in ruleset.verbs.values():
            if verb.syntax is None or Command.of(verb) in (replace(row, run=None) for row in common):
                continue
            if any(row.verb == verb.name for row in common):
                raise DeclarationError(f"{verb.syntax.name!r} is typed alike in all games, so its syntax is fixed")
            rows.append(replace(Command.of(verb, ruleset.id, handlers.get(verb)), about=about.get(verb, {})))
    return sorted(rows, key=lambda row: row.place)


def _check(rows: Sequence[Command]) -> None:
    """The rows that one game's people can type."""
    table, taken = CommandTable(rows), set[str]()
    for row in rows:
        if clash := taken.intersection(row.names):
            raise DeclarationError(f"two commands are called {clash.pop()!r}")
        taken.update(row.names)
        if not any(row in typed.rows for typed in table.read(row.example, private=False)[:1]):
            raise DeclarationError(f"{row.example!r} is no example of {row.name!r}")


def gather(plugins: Sequence[ModuleType]) -> Registry:
    """Raises DeclarationError."""
    common = [row for plugin in plugins for row in getattr(plugin, "COMMANDS", ()) if row.ruleset is None]
    games = [plugin for plugin in plugins if hasattr(plugin, "RULESET")]
    registry = Registry(
        CommandTable(row for plugin in plugins for row in _rows_of(plugin, common)),
        {plugin.RULESET.id: plugin.RULESET for plugin in games},
        {plugin.RULESET.id: getattr(plugin, "SCREEN", Screen()) for plugin in games},
        {plugin.RULESET.id: plugin.GRAMMAR for plugin in games if hasattr(plugin, "GRAMMAR")},
    )
    for ruleset in registry.rulesets:
        _check(registry.commands_of(ruleset))
    return registry


@cache
def load_registry() -> Registry:
    return gather(own_plugins())
