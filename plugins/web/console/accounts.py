"""The bot's chat accounts, and how to connect one."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bot import identity
from bot.messages import render
from bot.server.health import account_states
from bot.server.runtime import Runtime
from bot.settings import Settings
from bot.store import links
from rules.core.model.house import HouseRules
from rules.core.text.notices import Text, say


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    official: bool
    # As `/health` has it.
    state: str
    games: int
    # When it was last heard, if it is not connected.
    since: str
    # What to do, if it is not working.
    advice: str


@dataclass(frozen=True)
class NapCat:
    address: str
    # None if the host chose it. Such a token is never echoed.
    token: str | None
    local_only: bool


def napcat(settings: Settings) -> NapCat:
    local_only = settings.host.startswith("127.") or settings.host in ("localhost", "::1")
    return NapCat(settings.address, None if settings.access_token else settings.token, local_only)


def _official(settings: Settings) -> str | None:
    return identity.qualify(identity.QQ_BOT, settings.qq_app_id) if settings.qq_app_id and settings.qq_secret else None


def _advice(runtime: Runtime, account: str, state: str) -> Text | None:
    if state in ("connected", "connecting"):
        return None
    if account in runtime.troubles:
        return runtime.troubles[account]
    if identity.platform_of(account) == identity.QQ_BOT:
        return say("console.account.official_down", is_set=account == _official(runtime.settings))
    return say(f"console.account.{state.replace(' ', '_')}")


async def listed(runtime: Runtime) -> list[Account]:
    hosting, games = await runtime.jobs.run(lambda session: (links.hosting(session.db), links.live_games(session.db)))
    # What is left of `hosting` is with another process.
    states = dict.fromkeys(hosting, "connected") | account_states(runtime, hosting)
    if (dialled := _official(runtime.settings)) and dialled not in (*runtime.links, *runtime.troubles):
        states[dialled] = "connecting"
    found = []
    for account, state in sorted(states.items()):
        heard_at = hosting.get(account) if state == "disconnected" else None
        since = HouseRules().clock.stamp(datetime.fromtimestamp(heard_at, UTC))[5:] if heard_at else ""
        official = identity.platform_of(account) == identity.QQ_BOT
        name = identity.bare(account) if official else identity.short(account)
        advice = _advice(runtime, account, state)
        found.append(
            Account(account, name, official, state, games.get(account, 0), since, render(advice) if advice else "")
        )
    return found
