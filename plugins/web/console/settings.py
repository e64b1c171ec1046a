"""The settings that may be changed from a page. None of them loads code, moves the data or opens a port."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from loguru import logger

from bot.messages import render
from bot.server import env_file
from bot.server.runtime import Runtime
from bot.settings import ENV_FILE, PRIVATE_KEYS, Settings, SetupError, value_meant
from plugins.web import pages
from plugins.web.fonts import find_font
from plugins.web.pages import Feedback
from rules.core.text.notices import say

EDITABLE = (
    *("SUPERUSERS", "ZISHI_PUBLIC_URL", "ZISHI_FONT", "ZISHI_SEND_INTERVAL", "ZISHI_RATE_LIMIT"),
    *("ZISHI_QQ_APP_ID", "ZISHI_QQ_SECRET", "ZISHI_SMTP_URL", "ZISHI_NTFY_URL", "ZISHI_BARK_URL", "ZISHI_ALERT_URL"),
)


@dataclass(frozen=True)
class Shown:
    # Always empty for a secret.
    value: str
    secret: bool
    is_set: bool
    fixed: bool


def facts(settings: Settings, attempt: Mapping[str, str]) -> dict[str, Any]:
    """`attempt` is a form that was just refused."""

    def shown(key: str) -> Shown:
        given, secret, fixed = settings.given(key), key in PRIVATE_KEYS, settings.is_fixed(key)
        return Shown("" if secret else given if fixed else attempt.get(key, given), secret, bool(given), fixed)

    return {"settings": {key: shown(key) for key in EDITABLE}, "env_file": str(ENV_FILE.resolve())}


def _meant(typed: str) -> str:
    """On one line, and without the quotes that come along when a path or an example is copied."""
    line = value_meant(" ".join(typed.splitlines()))
    return quoted[2].strip() if (quoted := re.fullmatch(r"""(["'])([^"']*)\1""", line)) else line


def _changes(fields: Mapping[str, str]) -> dict[str, str]:
    """A secret's box is always empty, so to leave it so keeps the secret."""
    typed = {key: _meant(fields[key]) for key in EDITABLE if key in fields}
    if "clear" in fields:
        return dict.fromkeys(typed, "")
    return {key: value for key, value in typed.items() if value or key not in PRIVATE_KEYS}


def _stored(old: Settings, changes: Mapping[str, str]) -> Settings:
    """Raises SetupError, also for a valid value that would do nothing."""
    if fixed := [key for key in changes if old.is_fixed(key)]:
        raise SetupError("console.settings.fixed", keys=fixed)
    new = old.with_written(changes)
    if changes.get("ZISHI_FONT") and find_font(new.font) is None:
        raise SetupError("console.settings.no_font", file=str(new.font))
    if changes.keys() & {"ZISHI_QQ_APP_ID", "ZISHI_QQ_SECRET"} and bool(new.qq_app_id) != bool(new.qq_secret):
        raise SetupError("console.settings.half_a_bot")
    env_file.write(ENV_FILE, changes)
    return new


async def save(runtime: Runtime, fields: Mapping[str, str]) -> Feedback:
    if not (changes := _changes(fields)):
        return pages.refused(say("console.settings.nothing"))
    try:
        settings = await asyncio.to_thread(_stored, runtime.settings, changes)
    except SetupError as error:
        return pages.refused(say("console.settings.refused", fault=str(error)))
    runtime.adopt(settings)
    logger.info("控制台修改了设置 {}", "、".join(changes))
    return Feedback([render(say("console.settings.saved", cleared=not any(changes.values())))], accepted=True)
