"""Zishi's NoneBot plugins. Importing any of them loads them all, since NoneBot disowns a module imported before it."""

from importlib import import_module
from pkgutil import iter_modules

import nonebot
from nonebot.plugin import Plugin


def _load() -> list[Plugin]:
    names = [module.name for module in iter_modules(__path__, f"{__name__}.")]
    # It would print a line for each into whatever a command writes.
    nonebot.logger.disable("nonebot")
    try:
        loaded = {plugin.module_name: plugin for plugin in nonebot.load_all_plugins(names, [])}
    finally:
        nonebot.logger.enable("nonebot")
    for name in set(names) - loaded.keys():
        # NoneBot only logs a plugin's error. This raises it.
        import_module(name)
    return [loaded[name] for name in names]


LOADED = _load()
