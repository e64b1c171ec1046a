"""The private names in bot/server/internals.py are still where NoneBot had them."""

import inspect
import re
from pathlib import Path

import nonebot
import pytest
from nonebot.adapters.onebot import v11, v12

from bot.server.framework import internals

ROOT = Path(__file__).parents[3]
OVERRIDDEN = [name for name in vars(internals.AdapterSeams) if re.fullmatch(r"_(?!_|abc)\w+", name)]


@pytest.mark.parametrize("adapter", [v11.Adapter, v12.Adapter])
@pytest.mark.parametrize("name", OVERRIDDEN)
def test_each_method_that_we_override_is_there_and_in_use(adapter, name):
    ours, theirs = (inspect.signature(vars(owner)[name]) for owner in (internals.AdapterSeams, adapter))
    assert list(ours.parameters) == list(theirs.parameters)
    assert f".{name}" in inspect.getsource(adapter) + inspect.getsource(nonebot.adapters.Bot)


def test_a_call_takes_its_timeout_by_that_name():
    assert f'"{internals.TIMEOUT_ARGUMENT}"' in inspect.getsource(v12.Adapter)


def test_the_settings_file_is_chosen_and_the_hooks_are_found(tmp_path, monkeypatch):
    monkeypatch.setattr(nonebot, "_driver", None)
    monkeypatch.setattr(nonebot, "logger", type("Silent", (), {"__getattr__": lambda self, _: lambda *a, **k: self})())
    monkeypatch.chdir(tmp_path)
    (tmp_path / "chosen").write_text("GREETING=你好", "utf-16")
    (tmp_path / ".env").write_text("GREETING=再见", "utf-16")
    internals.init(tmp_path / "chosen", "utf-16", {})
    assert nonebot.get_driver().config.greeting == "你好"
    nonebot.get_driver().on_startup(print)
    assert internals.startup_hooks() == [print]


def test_no_other_module_uses_them():
    names = re.compile(r"\b(_handle_http|_handle_ws|_call_api|_env_file\w*|_lifespan|_result_store)\b")
    sources = [path for package in ("bot", "plugins") for path in (ROOT / package).rglob("*.py")]
    assert [path.name for path in sources if names.search(path.read_text("utf-8"))] == ["internals.py"]
