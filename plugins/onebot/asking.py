"""Asking a OneBot 11 implementation about its account."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from loguru import logger

from bot import identity
from plugins.onebot.connection import Account


def number(qualified: str) -> int | str:
    bare_id = identity.bare(qualified)
    return int(bare_id) if bare_id.isdecimal() else bare_id


async def ask(account: Account, action: str, **params: object) -> Any:
    """The answer's data. None if the call failed, or the implementation lacks it."""
    answer = await account.question({"action": action, "params": params})
    return answer.get("data") if answer and answer.get("status") == "ok" else None


async def ids_in(account: Account, action: str, field: str, **params: object) -> set[str] | None:
    """The users or groups in a list."""
    rows = await ask(account, action, **params)
    if not isinstance(rows, list):
        return None
    return {account.qualified(row[field]) for row in rows if isinstance(row, dict) and field in row}


async def keep_doing(account: Account, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    """At once and then every so often, while the account is online."""
    done_at = 0.0
    while True:
        if not ((link := account.runtime.links.get(account.id)) and link.hears):
            done_at = 0.0
        elif abs(time.time() - done_at) >= seconds:
            done_at = time.time()
            try:
                await chore()
            except Exception:
                logger.exception("查询好友或群的状态时出错")
        await asyncio.sleep(1)
