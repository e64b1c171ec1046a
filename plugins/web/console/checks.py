"""What `zishi doctor` would find, with the accounts as the running bot knows them."""

from collections.abc import Sequence
from typing import Any

from bot.messages import render
from bot.server.doctor import Finding, examine_running
from bot.settings import Settings
from plugins.web.console.accounts import Account
from rules.core.text.notices import say


def facts(settings: Settings, accounts: Sequence[Account]) -> dict[str, Any]:
    findings = [
        *(
            Finding(False, say("console.account.ailing", account=one.name, advice=one.advice))
            for one in accounts
            if one.advice
        ),
        *examine_running(settings),
    ]
    if working := [one.name for one in accounts if not one.advice]:
        findings.append(Finding(True, say("doctor.connected", accounts=working)))
    elif not accounts:
        findings.append(Finding(False, say("console.account.none")))
    return {
        "faults": [render(one.text) for one in findings if not one.ok],
        "sound": [render(one.text) for one in findings if one.ok],
    }
