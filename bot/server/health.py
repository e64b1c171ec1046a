"""`/health`. Anyone may ask, so it names no game, and an account only to whoever has the access token."""

import asyncio
import secrets
import time
from collections.abc import Mapping

from fastapi import Request
from fastapi.responses import JSONResponse

from bot import identity
from bot.server.runtime import Runtime
from bot.store import links

# In seconds: for the database thread to answer, and for the sweep, which runs every second, to have run.
DATABASE_PATIENCE = 5.0
SWEEP_PATIENCE = 10.0


def account_states(runtime: Runtime, hosting: Mapping[str, float]) -> dict[str, str]:
    """Of this process's chat accounts, and of those that should be connected. `hosting` is `links.hosting`."""
    alone = runtime.host.engine.dialect.name == "sqlite"
    # One that was heard just now may be with another process.
    lately = time.time() - links.SHORTEST_OUTAGE
    states = {one: "disconnected" for one, heard_at in hosting.items() if alone or heard_at < lately}
    states |= dict.fromkeys(runtime.troubles, "disconnected")
    return states | {account: link.watch.state for account, link in runtime.links.items() if link.chat}


def add_health_route(runtime: Runtime) -> None:
    token = f"Bearer {runtime.settings.token}".encode()

    @runtime.app.get("/health")
    async def health(request: Request) -> JSONResponse:
        database, hosting = await ask_database(runtime)
        sweep = "ok" if time.monotonic() - runtime.ticked_at < SWEEP_PATIENCE else "stopped"
        states = account_states(runtime, hosting)
        named = secrets.compare_digest(request.headers.get("authorization", "").encode(), token)
        faults = {
            "database unavailable": database != "ok",
            "sweep stopped": sweep != "ok",
            "account unavailable": not set(states.values()) <= {"connecting", "connected"},
        }
        body = {
            "status": next((fault for fault, found in faults.items() if found), "ok"),
            "accounts": sum(state in ("connecting", "connected") for state in states.values()),
            "outbox": sum(len(link.queue.known) for link in runtime.links.values()),
            "backlog": runtime.backlog,
            "database": database,
            "sweep": sweep,
            "links": [
                {"state": state} | ({"account": identity.short(account)} if named else {})
                for account, state in sorted(states.items())
            ],
        }
        # A monitor may restart the bot on a 503, which would not log an account in.
        return JSONResponse(body, 200 if database == sweep == "ok" else 503)


async def ask_database(runtime: Runtime) -> tuple[str, dict[str, float]]:
    """Its state, and the chat accounts that have a game."""
    try:
        hosting = await asyncio.wait_for(runtime.jobs.run(lambda session: links.hosting(session.db)), DATABASE_PATIENCE)
    except TimeoutError:
        return "not answering", {}
    except Exception:
        return "failing", {}
    return "ok" if all(link.storing for link in runtime.links.values()) else "failing", hosting
