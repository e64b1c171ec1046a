"""What a host is told of the plugins in ZISHI_PLUGINS."""

from pkgutil import iter_modules

import nonebot
import pytest

import plugins
from bot.server.framework.guests import module_of
from tests.support.process import TOKEN, zishi
from tests.support.said import says

CONFIGURED = """
import nonebot, pydantic
class Config(pydantic.BaseModel):
    weather_key: str
nonebot.get_plugin_config(Config)
"""
LEAKY = "import nonebot\nraise ValueError('bad ' + nonebot.get_driver().config.onebot_v11_access_token)"


def test_nonebot_lists_each_of_our_plugins_with_its_metadata():
    listed = {plugin.module_name: plugin.metadata for plugin in nonebot.get_loaded_plugins()}
    for module in iter_modules(plugins.__path__, "plugins."):
        assert listed[module.name].name and listed[module.name].description and listed[module.name].usage


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("NoneBot-Plugin-Status", "nonebot_plugin_status"),
        ("./src/Mine.py", "src.Mine"),
        ("src\\mine\\", "src.mine"),
        ("my-own", "my-own"),
    ],
)
def test_a_name_is_read_as_people_write_it(tmp_path, monkeypatch, name, module):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-own").mkdir()
    assert module_of(name) == module


@pytest.mark.parametrize(
    ("name", "source", "key", "facts"),
    [
        ("not-installed", None, "setup.plugin_missing", {"name": "not_installed", "package": "not-installed"}),
        ("mine", "import nonebot; nonebot.require('absent')", "setup.plugin_needs", {"module": "absent"}),
        ("mine", CONFIGURED, "setup.plugin_settings", {"keys": ["WEATHER_KEY"]}),
        ("mine", LEAKY, "setup.plugin_broken", {"reason": "ValueError: bad ***"}),
        ("mine", "raise SystemExit(0)", "setup.plugin_broken", {"name": "mine"}),
        ("dice", "", "setup.plugin_clash", {"taken": "dice"}),
        ("plugins/mine", None, "setup.plugin_clash", {"taken": "plugins"}),
    ],
)
def test_a_plugin_that_cannot_load_stops_the_start(tmp_path, name, source, key, facts):
    if source is not None:
        (tmp_path / f"{name}.py").write_text(source)
    run = zishi(tmp_path, ZISHI_PLUGINS=name, ONEBOT_ACCESS_TOKEN=TOKEN)
    assert run.returncode == 1 and says(run.stderr, key, **facts)
    assert TOKEN not in run.stderr and "Traceback" not in run.stderr


def test_the_doctor_loads_them_too(tmp_path):
    folder = tmp_path / "src" / "mine"
    folder.mkdir(parents=True)
    (folder / "__init__.py").write_text("import nonebot; nonebot.require('nonebot_plugin_status')")
    found = zishi(tmp_path, "doctor", ZISHI_PLUGINS="src/mine nonebot-plugin-status", PYTHONSAFEPATH=1).stdout
    assert says(found, "doctor.plugins", names=["src.mine", "nonebot_plugin_status"])
    run = zishi(tmp_path, "doctor", ZISHI_PLUGINS="absent")
    assert run.returncode == 1 and says(run.stdout, "setup.plugin_missing", name="absent")


def test_a_wrong_setting_of_nonebots_is_named(tmp_path):
    (tmp_path / ".env").write_text("ZISHI_PLUGINS=nonebot_plugin_status\nCOMMAND_START=/")
    assert says(zishi(tmp_path).stderr, "setup.bad_nonebot_values", keys=["COMMAND_START"])
