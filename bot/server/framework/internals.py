"""Every private name of NoneBot's that Zishi relies on. tests/bot/server/test_internals.py fails when one moves."""

import os
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any

import nonebot
from nonebot.adapters import Adapter, Bot
from nonebot.config import Env
from nonebot.drivers import Request, Response, WebSocket
from nonebot.drivers.fastapi import FastAPIWebSocket

# By which a plugin says how long to wait for an answer.
TIMEOUT_ARGUMENT = "_timeout"

# The socket whose frames are being read.
current_socket: ContextVar[WebSocket] = ContextVar("socket")


def init(env_file: Path | None, encoding: str, values: dict[str, Any]) -> None:
    # Only to choose a `.env.prod`, which is not used, NoneBot would first read `.env` as UTF-8.
    Env.model_config["env_file"] = None
    # A bare path would be read together with `.env`.
    nonebot.init(_env_file=(env_file or os.devnull,), _env_file_encoding=encoding, **values)


def startup_hooks() -> list[Callable[[], Any]]:
    """The driver's own list, not a copy."""
    return nonebot.get_driver()._lifespan._startup_funcs


class AdapterSeams(Adapter):
    """Goes before one of NoneBot's OneBot adapters among a class's bases."""

    async def call_for_plugin(self, bot: Bot, api: str, data: dict[str, Any]) -> Any:
        """Every `bot.call_api` ends here, and its hooks see only what this returns. Zishi's own calls do not."""
        return await super()._call_api(bot, api, **data)  # type: ignore[safe-super]

    async def _call_api(self, bot: Bot, api: str, **data: Any) -> Any:
        return await self.call_for_plugin(bot, api, data)

    async def _handle_http(self, request: Request) -> Response:
        # An event that is posted could not be answered, and is the easiest way to forge an order.
        return Response(403, content="Connect by reverse WebSocket")

    async def _handle_ws(self, websocket: WebSocket) -> None:
        current_socket.set(websocket)
        # NoneBot chooses no subprotocol, and a client that offered one, as OneBot 12's do, may then hang up.
        if isinstance(websocket, FastAPIWebSocket) and (offered := websocket.websocket.scope.get("subprotocols")):
            chosen = next((name for name in offered if name.startswith("12.")), offered[0])
            websocket.accept = partial(websocket.websocket.accept, chosen)  # type: ignore[method-assign]
        await super()._handle_ws(websocket)  # type: ignore[misc]
