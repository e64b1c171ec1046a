"""Logs that hold no secrets: whoever runs the bot may be playing in one of its games."""

from __future__ import annotations

import logging
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from loguru import logger

from bot.settings import Settings
from bot.store.database import is_unavailable, reason

if TYPE_CHECKING:
    from loguru import Record

LOG_FILE = "zishi.log"

_FORMAT = "{time:YYYY-MM-DD HH:mm:ss} {level: <7} {message}"
# Where NoneBot's adapters go on to quote an event or a message that they could not read.
_QUOTATION = re.compile(r"(Failed to parse event|Error when getting message reply info).*", re.DOTALL)
# The packages whose warnings are known to hold no chat.
_KNOWN = frozenset({"bot", "plugins", "nonebot", "uvicorn", "asyncio", "apscheduler", "sqlalchemy", "psycopg"})


def describe(error: BaseException) -> str:
    """Its type and where it arose. An exception's own message can quote an order or a true name."""
    if is_unavailable(error):
        return f"{type(error).__name__}: {reason(error)}"
    return f"{type(error).__name__}\n" + "".join(traceback.format_tb(error.__traceback__)).rstrip()


def _without_secrets(record: Record) -> None:
    record["message"] = _QUOTATION.sub(r"\1", record["message"])
    if (raised := record["exception"]) and raised.value:
        record["message"] += f": {describe(raised.value)}"
    record["exception"] = None


def _without_guests_words(record: Record) -> None:
    module, line = record["extra"].get("origin") or (record["name"] or "", record["line"])
    if module.partition(".")[0] not in _KNOWN:
        record["message"] = f"{module} 第 {line} 行写了一条日志，可能含有聊天内容，已略去"
    _without_secrets(record)


class _Forward(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # asyncio's later lines hold the reprs of tasks and their results.
        first_line = record.getMessage().partition("\n")[0]
        forwarded = logger.bind(origin=(record.name, record.lineno))
        forwarded.opt(exception=record.exc_info).log("ERROR" if record.exc_info else "WARNING", first_line)


def _worth_keeping(record: Record) -> bool:
    # NoneBot's and uvicorn's quieter levels print events, tokens and personal links.
    return record["level"].no >= logging.WARNING or (record["name"] or "").startswith(("bot.", "plugins."))


def start_logging(folder: Path) -> None:
    logger.remove()
    logger.configure(patcher=_without_secrets)
    logger.add(sys.stderr, level="INFO", format=_FORMAT, filter=_worth_keeping)
    logger.add(
        folder / LOG_FILE,
        level="INFO",
        format=_FORMAT,
        filter=_worth_keeping,
        rotation="5 MB",
        retention=5,
        encoding="utf-8",
    )
    logging.basicConfig(handlers=[_Forward(logging.WARNING)], level=logging.WARNING, force=True)


@contextmanager
def loading_guests(settings: Settings) -> Iterator[list[BaseException]]:
    """Gives the exceptions of the plugins that fail to load, which NoneBot only logs."""
    errors: list[BaseException] = []

    def note(record: Record) -> None:
        if (raised := record["exception"]) and raised.value and record["name"] == "nonebot.plugin.manager":
            errors.append(raised.value)
        record["message"] = settings.without_secrets(record["message"])
        _without_secrets(record)

    logger.configure(patcher=note)
    # Without a sink, as in the doctor, no record is even made.
    sink = logger.add(lambda _: None, level="ERROR")
    try:
        yield errors
    finally:
        # A plugin may have removed every sink.
        with suppress(ValueError):
            logger.remove(sink)
        # From here on another plugin's warning may quote a message, so only its place is kept.
        logger.configure(patcher=_without_guests_words)
