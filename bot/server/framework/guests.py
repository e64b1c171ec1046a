"""Loading the guests: other people's NoneBot plugins, which ZISHI_PLUGINS names."""

import re
import sys
import traceback
from pathlib import Path

import nonebot
from nonebot.config import SettingsError
from pydantic import ValidationError

from bot.server.framework.configuration import keys_at_fault
from bot.server.framework.guest_startup import containing_startup_hooks
from bot.server.logs import loading_guests
from bot.settings import Settings, SetupError

_OWN_PACKAGES = ("bot", "data", "plugins", "rules")


def module_of(name: str) -> str:
    """From a module's name, a package's as pip spells it, or a path within the working directory."""
    module = ".".join(filter(None, re.split(r"[./\\]", name.removesuffix(".py"))))
    path = Path(*module.split("."))
    if "-" in module and not (path.is_dir() or path.with_suffix(".py").is_file()):
        return module.lower().replace("-", "_")
    return module or name


def load_guests(settings: Settings) -> list[str]:
    """Their modules' names. Call it once the adapters are registered. Raises SetupError."""
    modules = list(dict.fromkeys(map(module_of, settings.plugins)))
    if modules:
        # Last, so that no file there can stand in for a library.
        sys.path.append(str(Path.cwd()))
        with loading_guests(settings) as errors, containing_startup_hooks():
            for module in modules:
                errors.clear()
                if not _load(module, errors):
                    # The first is the cause, if it was a plugin that this one requires.
                    raise _explained(settings, module, errors[0] if errors else ImportError(module))
    return modules


def _load(module: str, errors: list[BaseException]) -> bool:
    package, plugin_id = module.partition(".")[0], module.rpartition(".")[2]
    if package in _OWN_PACKAGES:
        raise SetupError("setup.plugin_clash", name=module, taken=package)
    if any(plugin.module_name == module for plugin in nonebot.get_loaded_plugins()):
        # Another has required it.
        return True
    if nonebot.get_plugin(plugin_id):
        raise SetupError("setup.plugin_clash", name=module, taken=plugin_id)
    try:
        return nonebot.load_plugin(module) is not None
    except (Exception, SystemExit) as error:
        errors.append(error)
        return False


def _explained(settings: Settings, module: str, error: BaseException) -> SetupError:
    if isinstance(error, ModuleNotFoundError) and error.name:
        if not f"{module}.".startswith(f"{error.name}."):
            return SetupError("setup.plugin_needs", name=module, module=error.name, python=sys.executable)
        package, folder = module.partition(".")[0].replace("_", "-"), str(Path.cwd())
        return SetupError("setup.plugin_missing", name=module, package=package, python=sys.executable, folder=folder)
    if isinstance(error, SettingsError | ValidationError):
        return SetupError("setup.plugin_settings", name=module, keys=keys_at_fault(error))
    # No message has arrived yet, so the exception's own words can quote none.
    reason = settings.without_secrets(f"{type(error).__name__}: {error}")
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    place = "".join(f"{frame.filename}:{frame.lineno}" for frame in frames if not frame.filename.startswith("<"))
    return SetupError("setup.plugin_broken", name=module, reason=reason, place=place)
