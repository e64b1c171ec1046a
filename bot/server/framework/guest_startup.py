"""NoneBot serves only once every start-up hook has returned. A guest's must not keep the games waiting."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from loguru import logger
from nonebot.utils import is_coroutine_callable, run_sync

from bot.server.framework.internals import startup_hooks

PATIENCE = 5.0

_running: set[asyncio.Task[None]] = set()


async def _run_in_order(hooks: Sequence[Callable[[], Any]]) -> None:
    for hook in hooks:
        try:
            await (hook if is_coroutine_callable(hook) else run_sync(hook))()
        except (Exception, SystemExit):
            logger.exception("插件 {} 启动时出错，它可能用不了", getattr(hook, "__module__", ""))


@contextmanager
def containing_startup_hooks() -> Iterator[None]:
    """Of the plugins that are loaded meanwhile."""
    hooks = startup_hooks()
    ours = len(hooks)
    yield
    theirs = hooks[ours:]

    async def start() -> None:
        _running.add(asyncio.create_task(_run_in_order(theirs)))
        _, late = await asyncio.wait(_running, timeout=PATIENCE)
        if late:
            logger.warning("有插件还没启动完，子时先开始工作")

    hooks[ours:] = [start]
