"""A QQ account's friends. It can write only to them, and a friend request can be filtered, missed or mixed up."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Collection
from functools import partial

from loguru import logger

from bot import identity
from bot.games import company
from bot.games.session import Session
from bot.server.sharing import keeps_secrets
from bot.store import groups
from plugins.onebot.asking import ask, ids_in, keep_doing, number
from plugins.onebot.connection import Account

LOOK_EVERY = 15.0
# While somebody is not a friend, the pause between two readings of the list doubles up to this.
LONGEST_PAUSE = 600.0
# Time enough to send a request after signing up.
GRACE = 60.0
# An invitation may never be answered.
INVITED_SOUGHT_FOR = 7 * 86400.0
# Asking whether a stranger is in a group can cost a refresh of all its members.
MOST_GROUPS_ASKED = 3
MOST_STRANGERS_AN_HOUR = 20
MOST_REQUESTS_KEPT = 500
_HOUR = 3600.0


class Friends:
    def __init__(self, account: Account) -> None:
        self._account, self._jobs = account, account.runtime.jobs
        self._friends: set[str] = set()
        # Since when each of those whom the account must reach has been missing from the list.
        self._missing: dict[str, float] = {}
        # The flags of requests that were not approved. Their senders may yet sign up.
        self._requests: OrderedDict[str, str] = OrderedDict()
        self._strangers: dict[str, float] = {}
        self._one_at_a_time = asyncio.Lock()
        self._read_at, self._pause = 0.0, LOOK_EVERY
        self._looking = asyncio.Lock()

    async def watch(self) -> None:
        await keep_doing(self._account, LOOK_EVERY, self._look)

    def note_request(self, user_id: str, flag: str) -> None:
        self._requests[user_id] = flag
        if len(self._requests) > MOST_REQUESTS_KEPT:
            self._requests.popitem(last=False)
        self._account.start_errand(self._consider(user_id))

    def note_failure(self, user_id: str) -> None:
        """They may have deleted the account. If they are no friend, there is no more cause to wait."""
        if self._missing.get(user_id) != 0 and not self._looking.locked():
            self._friends.discard(user_id)
            self._account.start_errand(self._look(failed=user_id))

    def _is_superuser(self, user_id: str) -> bool:
        return identity.is_listed(user_id, self._account.runtime.settings.superusers)

    async def _consider(self, user_id: str) -> None:
        def look(session: Session) -> tuple[bool, list[str]]:
            return keeps_secrets(session, user_id), groups.with_games(session.db, self._account.id, MOST_GROUPS_ASKED)

        known, likely = await self._jobs.run(look)
        if known or self._is_superuser(user_id) or await self._is_in_one_of(likely, user_id):
            await self._approve(user_id)
        else:
            logger.info("{} 的好友申请未处理：对方在群里 .报名 之后会自动通过", identity.bare(user_id))

    async def _is_in_one_of(self, group_ids: Collection[str], user_id: str) -> bool:
        now = time.monotonic()
        self._strangers = {one: at for one, at in self._strangers.items() if now - at < _HOUR}
        if not group_ids or user_id in self._strangers or len(self._strangers) >= MOST_STRANGERS_AN_HOUR:
            return False
        self._strangers[user_id] = now
        async with self._one_at_a_time:
            for group_id in group_ids:
                if await ask(
                    self._account, "get_group_member_info", group_id=number(group_id), user_id=number(user_id)
                ):
                    del self._strangers[user_id]
                    return True
        return False

    async def _approve(self, user_id: str) -> None:
        """Only the list shows whether it worked: NapCat may approve another request of the same second."""
        if (flag := self._requests.pop(user_id, None)) is not None:
            await ask(self._account, "set_friend_add_request", flag=flag, approve=True)
            logger.info("{} 的好友申请已通过", identity.bare(user_id))

    async def _look(self, failed: str | None = None) -> None:
        async with self._looking:
            since = time.time() - INVITED_SOUGHT_FOR
            readers = await self._jobs.run(lambda session: groups.readers(session.db, self._account.id, since))
            if failed is not None and failed not in readers:
                return
            wanted, now = readers - self._friends, time.time()
            if failed or not wanted <= self._missing.keys():
                self._read_at, self._pause = 0, LOOK_EVERY
            self._missing = {one: self._missing.get(one, now) for one in wanted}
            if wanted and abs(now - self._read_at) >= self._pause:
                self._read_at, self._pause = now, min(2 * self._pause, LONGEST_PAUSE)
                await self._seek(failed)

    async def _seek(self, failed: str | None) -> None:
        for user_id in self._missing.keys() & self._requests.keys():
            await self._approve(user_id)
            self._missing[user_id] = time.time()
        if (listed := await ids_in(self._account, "get_friend_list", "user_id", no_cache=True)) is None:
            return
        self._friends = listed
        self._missing = {one: since for one, since in self._missing.items() if one not in listed}
        if failed in self._missing:
            self._missing[failed] = 0
        if self._missing:
            await self._approve_filtered()
        if overdue := {one for one, since in self._missing.items() if abs(time.time() - since) >= GRACE}:
            self._jobs.submit(partial(company.note_unreachable, account=self._account.id, user_ids=overdue))

    async def _approve_filtered(self) -> None:
        """QQ files a request that it finds doubtful apart, and no event tells of it."""
        rows = await ask(self._account, "get_doubt_friends_add_request", count=50)
        for row in rows if isinstance(rows, list) else []:
            user_id = self._account.qualified(row.get("uin"))
            if user_id in self._missing or (self._is_superuser(user_id) and user_id not in self._friends):
                await ask(self._account, "set_doubt_friends_add_request", flag=row["flag"], approve=True)
                logger.info("{} 的好友申请被 QQ 过滤了，已通过", identity.bare(user_id))
                self._missing[user_id] = time.time()
