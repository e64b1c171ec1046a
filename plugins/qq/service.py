"""Keeping one official bot connected, as the settings name it now."""

import asyncio
from importlib import import_module

import nonebot
from loguru import logger

from bot import identity
from bot.server.runtime import Runtime
from bot.settings import Settings
from plugins.qq.credentials import Credentials, incomplete


async def _serve(runtime: Runtime, settings: Settings) -> None:
    account = identity.qualify(identity.QQ_BOT, settings.qq_app_id or "?")
    try:
        if credentials := Credentials.of(settings):
            # Only now, and off the loop: the adapter would add to every start-up.
            module = await asyncio.to_thread(import_module, "plugins.qq.account")
            await module.Account(runtime, account, credentials).run()
        elif trouble := incomplete(settings):
            runtime.note_trouble(account, trouble)
            await asyncio.Event().wait()
    except Exception:
        logger.exception("QQ 官方机器人出错")
    finally:
        runtime.note_trouble(account, None)


async def _follow_settings(runtime: Runtime) -> None:
    def named() -> object:
        return runtime.settings.qq_app_id, runtime.settings.qq_secret, runtime.settings.qq_api

    adopted = asyncio.Event()
    runtime.on_new_settings.append(lambda _: adopted.set())
    while True:
        served, serving = named(), asyncio.create_task(_serve(runtime, runtime.settings))
        try:
            while named() == served:
                await adopted.wait()
                adopted.clear()
        finally:
            serving.cancel()
            await asyncio.wait([serving])


def attach(runtime: Runtime) -> None:
    running: list[asyncio.Task[None]] = []

    async def start() -> None:
        running.append(asyncio.create_task(_follow_settings(runtime)))

    async def stop() -> None:
        for task in running:
            task.cancel()
            await asyncio.wait([task])

    nonebot.get_driver().on_startup(start)
    nonebot.get_driver().on_shutdown(stop)
