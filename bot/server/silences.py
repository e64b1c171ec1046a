"""The groups in which an account cannot speak. Their mail is held, across reconnections and restarts too."""

import math
import time
from collections.abc import Awaitable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot.chat import Incoming
from bot.commands.result import Reply, Result
from bot.delivery.transport import SendResult
from bot.delivery.writer import reply_address
from bot.games import company
from bot.games.session import Session
from bot.server.jobs import Jobs
from bot.server.link import Link
from bot.store import groups, members
from bot.store.groups import Silence
from bot.store.outbox import Outgoing
from rules.core.text.notices import say


class Silences:
    def __init__(self, jobs: Jobs, links: Mapping[str, Link]) -> None:
        self._jobs, self._links = jobs, links
        self._known: dict[tuple[str, str], Silence] = {}

    async def load(self) -> None:
        self._known = await self._jobs.run(lambda session: groups.all_silences(session.db))

    def of(self, account: str, group_id: str) -> Silence | None:
        silence = self._known.get((account, group_id))
        return silence if silence and silence.reason(time.time()) else None

    def groups_of(self, account: str) -> list[str]:
        return [group_id for own, group_id in self._known if own == account and self.of(account, group_id)]

    def restore(self, account: str) -> None:
        """For an account's new queue, before it sends anything."""
        for group_id in self.groups_of(account):
            self.hold(account, group_id)

    def change(self, account: str, group_id: str, *, tell: bool = True, **fields: Any) -> None:
        """Sets some fields of the group's `Silence`. Its GM is told of a new one."""
        before = self.of(account, group_id)
        self._known[account, group_id] = replace(before or Silence(), **fields)
        if (after := self.of(account, group_id)) is None:
            del self._known[account, group_id]
        self.hold(account, group_id)
        if after != before:
            self._jobs.submit(lambda session: groups.save_silence(session.db, account, group_id, after))
            if tell and after and after.reason(now := time.time()) != (before and before.reason(now)):
                self.tell(account, group_id)

    def set_back(self, seconds: float) -> None:
        """The wall clock was, and a mute is for a length of time."""
        for (account, group_id), silence in list(self._known.items()):
            if silence.muted_until:
                self.change(
                    account, group_id, tell=False, **vars(silence) | {"muted_until": silence.muted_until - seconds}
                )

    def tell(self, account: str, group_id: str) -> None:
        if silence := self.of(account, group_id):
            self._jobs.submit(partial(company.note_silence, account=account, group_id=group_id, silence=silence))

    def hold(self, account: str, group_id: str) -> None:
        silence = self.of(account, group_id) or Silence()
        self._mute(account, group_id, math.inf if silence.all_muted or silence.removed else silence.muted_until)

    def doubt(self, account: str, group_id: str) -> None:
        """Its end may have been missed. One message is tried, and `attempt` learns from that."""
        self._mute(account, group_id, 0)

    async def attempt(self, message: Outgoing, sending: Awaitable[SendResult]) -> SendResult:
        """A message that arrives ends the silence that was in doubt when it left. One that fails renews the hold."""
        account, group_id = message.account, message.recipient
        doubted = None if message.private else self.of(account, group_id)
        result = await sending
        if doubted and result is SendResult.SENT and doubted == self.of(account, group_id):
            self.change(account, group_id, **vars(Silence()))
        elif doubted:
            self.hold(account, group_id)
        return result

    def hear(self, account: str, group_id: str, *, admin: bool) -> None:
        """Some messages should be impossible during a silence. One may only be late, so it proves nothing."""
        if silence := self.of(account, group_id):
            lifted = silence.all_muted and not admin and silence.muted_until <= time.time()
            if silence.removed or lifted:
                self.doubt(account, group_id)

    def _mute(self, account: str, group_id: str, until: float) -> None:
        if link := self._links.get(account):
            link.queue.mute(group_id, until)


def in_private(session: Session, message: Incoming, result: Result) -> Result:
    """A command from a group that cannot be answered still counts, so a member of its game is answered in private."""
    game_id = groups.live_game(session.db, message.account, str(message.group_id))
    if result.ignored or game_id not in {one.game_id for one in members.of_user(session.db, message.user_id)}:
        return result
    to = reply_address(message, privately=True)
    result.replies = [replace(reply, to=to) for reply in result.replies]
    if result.recorded:
        result.replies.append(Reply(to, say("groups.in_place_of_group")))
    return result
