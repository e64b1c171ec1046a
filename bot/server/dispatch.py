"""A message's last step: what of it still holds, its pictures, and its handing to the platform."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from bot.delivery import buttons
from bot.delivery.handed_over import HandedOver
from bot.delivery.perishable import Perishable
from bot.delivery.rationing import Bundle, Picture
from bot.delivery.transport import SendResult
from bot.games import stale, undelivered
from bot.host import note_delivery
from bot.server import pictures
from bot.server.jobs import Jobs
from bot.server.watch import Watch
from bot.store.outbox import Outgoing
from rules.core.text.pictures import shown, tokens_in


@dataclass
class Dispatch:
    jobs: Jobs
    watch: Watch
    # False where readers fetch their own mail.
    chat: bool
    picture_for: Callable[[Outgoing], Awaitable[bytes | None]]
    handed_over: HandedOver

    async def send(self, message: Outgoing) -> SendResult:
        if isinstance(message, Bundle):
            return await self._send_bundle(message)
        if (fresh := await self._what_holds(message)) is None:
            return SendResult.STALE
        drawn = await self._drawn_for(fresh)
        self.handed_over.note(fresh, datetime.now(UTC))
        if self.chat and shown(fresh.text) != fresh.text:
            return await pictures.send(self.jobs, self.watch, fresh, drawn)
        return await self.watch.send(fresh, drawn)

    async def _what_holds(self, message: Outgoing) -> Outgoing | None:
        aged = message.perishable and self.chat and abs(time.time() - message.created_at) > stale.FRESH_FOR
        if not (aged or message.held):
            return message
        try:
            text = await self.jobs.run(lambda session: stale.what_holds(session, message))
        except Exception:
            # Its game cannot be read just now, and a stale message does less harm than a lost one.
            return message
        return None if text is None else replace(message, text=text)

    async def _drawn_for(self, message: Outgoing) -> list[bytes]:
        # Pictures are what QQ blocks first, so a retry goes without the bot's own.
        plain = message.attempts or not self.chat
        picture = None if plain else message.picture or await self.picture_for(message)
        return [picture] if picture else []

    async def _fill(self, bundle: Bundle) -> None:
        parts = [fresh for part in bundle.parts if (fresh := await self._what_holds(part))]
        if not parts:
            return
        bundle.pieces = ["\n\n".join(shown(part.text) for part in parts)]
        # `.待办` may repeat a question that is in the same bundle.
        bundle.choices = list(dict.fromkeys(one for part in parts for one in buttons.still_in(part.text, part.buttons)))
        for part in parts:
            bundle.pieces += [Picture(one, optional=False) for one in await pictures.stored_for(self.jobs, part)]
        # Of several days' reports, only the last is worth a message for its picture.
        for part in reversed(parts):
            if drawn := await self._drawn_for(part):
                bundle.pieces.append(Picture(drawn[0], optional=True))
                break

    async def _send_bundle(self, bundle: Bundle) -> SendResult:
        if not bundle.begun:
            await self._fill(bundle)
            if not bundle.pieces:
                return SendResult.STALE
        for part in bundle.parts if bundle.has_words_left else ():
            self.handed_over.note(part, datetime.now(UTC))
        result = await self.watch.send(bundle, [])
        for part in bundle.parts:
            if result is SendResult.DEFERRED and bundle.has_words_left:
                self.handed_over.forget(part)
            elif result is SendResult.SENT and bundle.left_out:
                self._report_left_out(part, bundle.left_out)
        return result

    def _report_left_out(self, part: Outgoing, left_out: list[str | Picture]) -> None:
        words = [one for one in left_out if isinstance(one, str)]
        if len(words) < len(left_out) and tokens_in(part.text):
            self.jobs.submit(partial(undelivered.note_pictures_left_out, message=part))
        if part.game_id is None or not any(one in shown(part.text) for one in words):
            return
        self.jobs.submit(partial(undelivered.note_words_left_out, message=part))
        questions = Perishable.load(part.perishable).pieces if part.prompts and part.perishable else ()
        if any(one in question for one in words for _, question in questions):
            keys, part.prompts = part.prompts, ""
            self.jobs.submit_for_game(partial(note_delivery, game_id=part.game_id, keys=keys, verb="undelivered"))
