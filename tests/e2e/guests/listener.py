"""A plugin that writes down everything that NoneBot shows it, and does a few things on request."""

import json
import logging
from pathlib import Path

from nonebot import get_driver, logger, on_command
from nonebot.adapters import Bot, Event
from nonebot.exception import ActionFailed
from nonebot.message import event_preprocessor


def note(*seen):
    with Path("heard.txt").open("a", encoding="utf-8") as heard:
        print(json.dumps(seen, ensure_ascii=False, default=str), file=heard)


@event_preprocessor
async def _event(event: Event):
    note(event.model_dump())


@Bot.on_calling_api
async def _calling(bot, api, data):
    note(api, data)


@Bot.on_called_api
async def _called(bot, exception, api, data, result):
    note(api, result)


@on_command("greet").handle()
async def _greet(bot: Bot, event: Event):
    try:
        answer = await bot.send(event, get_driver().config.listener_greeting)
    except ActionFailed:
        note("refused", event.get_user_id())
    else:
        await bot.send(event, f"sent as {answer['message_id']}")


@on_command("blab").handle()
async def _blab(event: Event):
    logger.warning(event.get_plaintext())
    logging.getLogger(__name__).warning(event.get_plaintext())
    raise ValueError(event.get_plaintext())
