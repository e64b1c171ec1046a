"""A QQ account's groups: mutes, people leaving, its own removal, and invitations.

Notices say when these begin and end, but those sent while the socket is down are gone. So the implementation is
asked after a send fails, and now and then while mail is held.
"""

import time
from collections import Counter
from functools import partial
from typing import Any

from loguru import logger

from bot import identity
from bot.store import groups
from bot.store.groups import Silence
from plugins.onebot.asking import ask, ids_in, keep_doing, number
from plugins.onebot.connection import Account
from plugins.onebot.forwarding import Json

ASK_EVERY = 300.0
# Where the implementation cannot say, a held message is tried instead.
TRY_EVERY = 1800.0
_EVERYONE = "0"


def _is_admin(member: Any) -> bool:
    return isinstance(member, dict) and member.get("role") in ("owner", "admin")


def _all_muted(group: Any) -> bool | None:
    match group:
        case {"group_all_shut": napcat}:
            return bool(int(napcat))
        case {"shut_up_all_timestamp": llbot}:
            return int(llbot) < 0 or int(llbot) > time.time()
    return None


class Groups:
    def __init__(self, account: Account) -> None:
        self._account, self._id = account, account.id
        self._jobs, self._silences = account.runtime.jobs, account.runtime.silences
        # A notice that comes while a question is open is newer than its answer.
        self._notices = Counter[str]()
        self._asking: set[str] = set()
        self._tried_at: dict[str, float] = {}

    async def watch(self) -> None:
        # Replies are not held, so a silence is looked into on connecting even if no mail waits.
        unseen = set(self._silences.groups_of(self._id))

        async def look_again() -> None:
            if silent := self._silences.groups_of(self._id):
                waiting = await self._jobs.run(lambda session: groups.awaiting_mail(session.db, self._id))
                for group_id in silent:
                    silence = self._silences.of(self._id, group_id)
                    # Any message from a group shows that the account is back in it.
                    if group_id in unseen or (group_id in waiting and silence and not silence.removed):
                        await self._look_into(group_id)
            unseen.clear()

        await keep_doing(self._account, ASK_EVERY, look_again)

    def take(self, event: Json) -> None:
        group_id, user = self._account.qualified(event["group_id"]), str(event["user_id"])
        own = user == self._account.bare_id or event.get("sub_type") in ("kick_me", "disband")
        change = partial(self._silences.change, self._id, group_id)
        match event:
            case {"request_type": "group", "sub_type": "invite"}:
                self._account.start_errand(self._consider(self._account.qualified(user), group_id, event["flag"]))
            case {"notice_type": "group_ban", "sub_type": sub_type} if user == _EVERYONE:
                change(all_muted=sub_type == "ban", tell=False)
                if sub_type == "ban":
                    self._tried_at[group_id] = time.monotonic()
                    self._account.start_errand(self._speak_if_admin(group_id))
            case {"notice_type": "group_ban", "sub_type": sub_type} if own:
                self._tried_at[group_id] = time.monotonic()
                change(muted_until=time.time() + float(event["duration"]) if sub_type == "ban" else 0)
            case {"notice_type": "group_admin", "sub_type": "set"} if own:
                change(all_muted=False)
            case {"notice_type": "group_decrease" | "group_increase" as kind}:
                who = self._account.bare_id if own else user
                self._account.note_membership(event["group_id"], who, left=kind == "group_decrease")
        if own or user == _EVERYONE:
            self._notices[group_id] += 1

    def note_failure(self, group_id: str) -> None:
        self._tried_at[group_id] = time.monotonic()
        self._account.start_errand(self._look_into(group_id))

    async def _own_standing(self, group_id: str) -> Any:
        ids = {"group_id": number(group_id), "user_id": number(self._id)}
        return await ask(self._account, "get_group_member_info", **ids, no_cache=True)

    async def _speak_if_admin(self, group_id: str) -> None:
        if _is_admin(await self._own_standing(group_id)):
            self._silences.change(self._id, group_id, all_muted=False)
        elif (silence := self._silences.of(self._id, group_id)) and silence.all_muted:
            self._silences.tell(self._id, group_id)

    async def _look_into(self, group_id: str) -> None:
        if group_id in self._asking:
            return
        self._asking.add(group_id)
        notices = self._notices[group_id]
        try:
            found = await self._find_out(group_id)
        finally:
            self._asking.discard(group_id)
        if notices != self._notices[group_id]:
            return
        self._silences.change(self._id, group_id, **found)
        silence, now = self._silences.of(self._id, group_id), time.monotonic()
        confirmed = Silence(**found).reason(time.time())
        if silence and not confirmed and now - self._tried_at.get(group_id, now - TRY_EVERY) >= TRY_EVERY:
            self._tried_at[group_id] = now
            self._silences.doubt(self._id, group_id)

    async def _find_out(self, group_id: str) -> dict[str, Any]:
        """Those fields of its `Silence` that the implementation can tell."""
        if not isinstance(member := await self._own_standing(group_id), dict):
            joined = await ids_in(self._account, "get_group_list", "group_id", no_cache=True)
            return {} if joined is None or group_id in joined else {"removed": True}
        found: dict[str, Any] = {"removed": False}
        if member.get("shut_up_timestamp") is not None:
            found["muted_until"] = float(member["shut_up_timestamp"])
        if _is_admin(member):
            return found | {"all_muted": False}
        all_muted = _all_muted(await ask(self._account, "get_group_info", group_id=number(group_id), no_cache=True))
        return found if all_muted is None else found | {"all_muted": all_muted}

    async def _consider(self, user_id: str, group_id: str, flag: str) -> None:
        welcome = identity.is_listed(user_id, self._account.runtime.settings.superusers)
        if welcome:
            await ask(self._account, "set_group_add_request", flag=flag, sub_type="invite", approve=True)
        verdict = "已同意" if welcome else "未处理：对方不在 SUPERUSERS 里"
        logger.info("{} 邀请加入群 {}，{}", identity.bare(user_id), identity.bare(group_id), verdict)
