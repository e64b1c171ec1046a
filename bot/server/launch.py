"""Starting NoneBot with Zishi's plugins, and stopping cleanly."""

import asyncio
import gc
import signal
import socket
from contextlib import suppress
from importlib.metadata import version

import nonebot
import uvicorn
from loguru import logger

from bot.commands.registry import plugin_parts
from bot.messages import render
from bot.server import banner
from bot.server.console import console_on_threads
from bot.server.framework.configuration import share_superusers, start_nonebot
from bot.server.framework.guests import load_guests
from bot.server.health import add_health_route
from bot.server.home import check_packs, has_database, listen, lock_home, open_host
from bot.server.logs import start_logging
from bot.server.runtime import Runtime
from bot.settings import Settings, SetupError

# For other people's plugins to stop, after the 5 s that open connections are given.
SHUTDOWN_PATIENCE = 8.0


class _Server(uvicorn.Server):
    def __init__(self, runtime: Runtime, greeting: str) -> None:
        # An access log would hold personal links and OneBot 12's token.
        super().__init__(
            uvicorn.Config(
                runtime.app,
                log_config=None,
                access_log=False,
                ws_per_message_deflate=False,
                timeout_graceful_shutdown=5,
            )
        )
        self._runtime, self._greeting = runtime, greeting

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # What is loaded by now lives for ever, and the collector need not walk it again.
        gc.freeze()
        # An order makes and drops more objects than the usual threshold, so each would pay for a collection.
        gc.set_threshold(20_000)
        logger.info("子时 {} 已启动", version("zishi"))
        print(self._greeting, flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._runtime.finish_sending()
        patience = SHUTDOWN_PATIENCE if self._runtime.settings.plugins else None
        await asyncio.wait([asyncio.create_task(super().shutdown(sockets))], timeout=patience)
        # Not as one of NoneBot's hooks, which another that hangs or raises would keep from running.
        await self._runtime.stop()


@console_on_threads()
def serve(settings: Settings) -> None:
    """Raises SetupError or PackError before it starts to serve."""
    lock = lock_home(settings)
    if lock is None:
        raise SetupError("setup.already_running", home=str(settings.home))
    with listen(settings) as listener:
        new_home = not has_database(settings)
        host = open_host(settings)
        start_nonebot(settings)
        start_logging(settings.home / "logs")
        for faulty, text in check_packs(settings):
            logger.log("WARNING" if faulty else "INFO", "{}", render(text))
        runtime = Runtime(settings, host, nonebot.get_app())
        runtime.on_new_settings.append(share_superusers)
        nonebot.get_driver().on_startup(runtime.start)
        add_health_route(runtime)
        for service in plugin_parts("service"):
            service.attach(runtime)
        for name in load_guests(settings):
            logger.info("已加载插件 {}", name)
        # uvicorn raises the signal again once it has shut down, which would end the process with an error.
        signal.signal(signal.SIGTERM, lambda *_: None)
        with suppress(KeyboardInterrupt):
            _Server(runtime, banner.at_start(settings, new_home=new_home)).run([listener])
    host.engine.dispose()
    lock.release()
    logger.info("子时已停止")
