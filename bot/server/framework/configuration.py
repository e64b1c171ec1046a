"""Configuring NoneBot from the host's `.env`, but for what Zishi must decide itself."""

import json
import os
import re
from ipaddress import ip_address
from typing import Any

import nonebot
from loguru import logger
from nonebot.config import SettingsError
from pydantic import ValidationError

from bot.server.framework import internals
from bot.server.framework.superusers import Superusers
from bot.settings import ENV_FILE, Settings, SetupError, env_encoding

# A line copied from another project could otherwise open a route, stop the clock or fail to parse.
_FIXED: dict[str, Any] = {
    "driver": "~fastapi",
    "log_level": "INFO",
    "fastapi_openapi_url": None,
    "fastapi_extra": {},
    "apscheduler_autostart": True,
    "apscheduler_log_level": 30,
    "apscheduler_config": {"apscheduler.timezone": "Asia/Shanghai"},
    "onebot_v11_ws_urls": [],
    "onebot_v12_ws_urls": [],
    "onebot_v11_api_roots": {},
    "onebot_v12_api_roots": {},
    "onebot_v12_use_msgpack": False,
}


def keys_at_fault(error: SettingsError | ValidationError) -> list[str]:
    """Without their values, which may be secret."""
    if isinstance(error, SettingsError):
        return re.findall(r'"(.+)"', str(error).upper())
    return list(
        dict.fromkeys(str(fault["loc"][0]).upper() if fault["loc"] else error.title for fault in error.errors())
    )


def _numeric(host: str) -> str:
    """NoneBot takes no name such as localhost. It does not do the listening."""
    try:
        return str(ip_address(host))
    except ValueError:
        return "127.0.0.1"


def start_nonebot(settings: Settings) -> None:
    """It leaves the log without a sink. Raises SetupError."""
    values = _FIXED | {
        "host": _numeric(settings.host),
        "port": settings.port,
        "superusers": sorted(settings.superusers),
        "onebot_v11_access_token": settings.token,
        "onebot_v12_access_token": settings.token,
        "onebot_v11_secret": settings.signing_secret,
    }
    # NoneBot parses the file's lists and tables before it looks at ours, unless the environment hides them.
    os.environ.update(
        {key.upper(): json.dumps(value) for key, value in values.items() if isinstance(value, list | dict)}
    )
    logger.remove()
    try:
        # With no other plugin, the rest of the file has no reader, and a slip in it need not stop the bot.
        internals.init(ENV_FILE if settings.plugins else None, env_encoding(), values)
    except (SettingsError, ValidationError) as error:
        raise SetupError("setup.bad_nonebot_values", keys=keys_at_fault(error)) from None
    share_superusers(settings)


def share_superusers(settings: Settings) -> None:
    nonebot.get_driver().config.superusers = Superusers(settings.superusers)
