"""What `zishi doctor` would find, with the accounts as the running bot knows them."""

from collections.abc import Iterator
from typing import Any

from bot.messages import render
from bot.server.doctor import Finding, examine_running
from bot.server.giving_way import aside
from bot.server.runtime import Runtime
from bot.store.database import is_unavailable, reason
from plugins.web.console import accounts
from rules.core.text.notices import say


def _connections(listed: list[accounts.Account]) -> Iterator[Finding]:
    for one in listed:
        if one.advice:
            yield Finding(False, say("console.account.ailing", account=one.name, advice=one.advice))
    if connected := [one.name for one in listed if one.state == "connected"]:
        yield Finding(True, say("doctor.connected", accounts=connected))
    elif not listed:
        yield Finding(False, say("console.account.none"))


async def facts(runtime: Runtime) -> dict[str, Any]:
    try:
        findings = list(_connections(await accounts.listed(runtime)))
    except Exception as error:
        if not is_unavailable(error):
            raise
        findings = [Finding(False, say("setup.bad_database", reason=reason(error)))]
    findings += await aside(lambda: list(examine_running(runtime.settings)))
    return {
        "faults": list(dict.fromkeys(render(one.text) for one in findings if not one.ok)),
        "sound": [render(one.text) for one in findings if one.ok],
    }
