"""The tabs, and which form does what."""

import asyncio
from functools import partial
from typing import Any

from fastapi import Request, Response

from bot.server.giving_way import aside
from bot.server.runtime import Runtime
from bot.store.database import is_unavailable
from plugins.web import pages
from plugins.web.console import accounts, backups, checks, games, hall, packs, settings
from plugins.web.pages import Feedback
from plugins.web.practice import Practices
from rules.core.text.notices import say

TABS = {"": "首页", "games": "团", "checks": "检查", "backups": "备份", "packs": "内容包", "settings": "设置"}


class Console:
    def __init__(self, runtime: Runtime, practices: Practices) -> None:
        self._runtime, self._practices = runtime, practices
        # Made now: NapCat's token is the one that the bot started with, whatever has since become of its file.
        self._napcat = accounts.napcat(runtime.settings)
        # However often a slow tab is reloaded, it takes one thread from the games.
        self._one_at_a_time = asyncio.Lock()
        self._saving = asyncio.Lock()

    async def answer(self, request: Request) -> Response:
        query, feedback = request.query_params, None
        attempt: dict[str, str] = {}
        if request.method == "POST":
            async with pages.posted(request) as form:
                fields = {name: pages.text_of(form, name) for name in form}
            ruleset = self._runtime.host.registry.rulesets.get(fields.get("rules", ""))
            if fields.get("do") == "practice" and ruleset:
                return pages.redirect(await self._practices.open(ruleset))
            feedback = await self._act(fields, str(request.base_url).rstrip("/"))
            attempt = {} if feedback.accepted else fields
        elif "download" in query:
            return backups.download(self._runtime.settings, query["download"])
        tab = query.get("tab", "") if query.get("tab") in TABS else ""
        try:
            facts = await self._gather(tab, pages.number_in(query.get("n")) or 1, attempt)
        except Exception as error:
            if not is_unavailable(error):
                raise
            # The tabs that need no database stay within reach, and this one says what is wrong.
            facts = await self._gather(tab := "checks", 1, attempt)
        return pages.page("console", facts | {"tabs": TABS, "tab": tab}, feedback)

    async def _act(self, fields: dict[str, str], own_address: str) -> Feedback:
        runtime = self._runtime
        base = runtime.settings.public_url or own_address
        match fields.get("do"):
            case "open":
                return await runtime.jobs.run(partial(hall.open_game, runtime.host, base, fields))
            case "reissue":
                return await runtime.jobs.run(partial(hall.reissue, base, fields))
            case "move":
                return await runtime.jobs.run(partial(games.give_moving_code, pages.number_in(fields.get("game"))))
            case "backup":
                async with self._one_at_a_time:
                    return await asyncio.to_thread(backups.make, runtime.host.engine, runtime.settings)
            case "settings":
                async with self._saving:
                    return await settings.save(runtime, fields)
        return pages.refused(say("web.bad_form"))

    async def _gather(self, tab: str, page: int, attempt: dict[str, str]) -> dict[str, Any]:
        runtime, host = self._runtime, self._runtime.host
        match tab:
            case "":
                own = {"accounts": await accounts.listed(runtime), "napcat": self._napcat}
                return own | await hall.facts(runtime) | settings.facts(runtime.settings, attempt)
            case "settings":
                return settings.facts(runtime.settings, attempt)
            case "backups":
                return await asyncio.to_thread(backups.facts, runtime.settings)
        async with self._one_at_a_time:
            if tab == "packs":
                return await aside(packs.facts, runtime.settings, host.registry)
            if tab == "games":
                return await aside(games.facts, host, await accounts.listed(runtime), page)
            return await checks.facts(runtime)
