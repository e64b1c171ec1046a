"""Sending a bundle piece by piece: as a reply while one is allowed, else as a push, else not yet."""

import asyncio
import time
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from loguru import logger
from nonebot.adapters.qq.models import Media

from bot.delivery.rationing import Bundle, Picture
from bot.delivery.transport import Chat
from bot.delivery.turns import chat_of
from bot.messages import render
from plugins.qq import markup
from plugins.qq.allowance import DAY, Allowance, Ticket
from plugins.qq.api import Answer, Api
from rules.core.text.notices import say

# In seconds: before a reply of unknown fate is sent again. The platform drops it if the first one arrived.
REPEAT_AFTER = (0.5, 2.0)
# Refused words are found by halving. Past so many refusals, a paragraph that is refused is left out whole.
MOST_REFUSALS = 20
_WAY_REFUSED = (Answer.REPLIES_SPENT, Answer.NOT_WANTED, Answer.TOO_FAST)


class Sender:
    def __init__(self, api: Api, allowance: Allowance, names: Mapping[str, str]) -> None:
        self._api, self._allowance, self._names = api, allowance, names
        # When each chat was last told why its mail came late.
        self._explained: dict[Chat, float] = {}

    async def send(self, bundle: Bundle) -> Answer | None:
        """None if the rest must wait."""
        while bundle.pieces:
            piece = bundle.pieces[0]
            answer = await (self._send_text(bundle, piece) if isinstance(piece, str) else self._show(bundle, piece))
            if answer is Answer.SENT:
                bundle.begun, bundle.gap = True, False
                del bundle.pieces[0]
            elif answer is None or not _mend(bundle, answer):
                return answer
        return Answer.SENT

    async def _send_text(self, bundle: Bundle, text: str) -> Answer | None:
        chat, buttons = chat_of(bundle), [button for button in bundle.choices if button.words in text]
        # No message opens with a user's words.
        opening = render(say("official.continued")) if bundle.begun else ""
        gap = render(say("official.words_gap")) if bundle.gap else ""
        late = any(part.held for part in bundle.parts) and abs(time.time() - self._explained.get(chat, 0)) > DAY
        why = render(say("official.was_held", private=bundle.private)) if late else ""

        def fields(closing: str) -> dict[str, Any]:
            lines = opening, gap, markup.with_names(text, self._names), why, closing
            return markup.text_fields("\n".join(filter(None, lines)), buttons, private=bundle.private)

        answer = await self._post(bundle, fields)
        if answer is Answer.FAILED and buttons:
            # Not every bot may send Markdown or buttons, and the words have all that they do.
            buttons = []
            answer = await self._post(bundle, fields)
        if late and answer is Answer.SENT:
            self._explained[chat] = time.time()
        return answer

    async def _show(self, bundle: Bundle, picture: Picture) -> Answer | None:
        chat, allowance = chat_of(bundle), self._allowance
        scarce = allowance.takes_pushes(chat) is False and (bundle.more or allowance.replies_left(chat) <= 1)
        if picture.optional and (scarce or allowance.wait(chat)):
            return Answer.SENT
        if allowance.wait(chat):
            return None
        answer: Answer | None = Answer.FAILED
        if info := await self._api.upload(chat, picture.content) or await self._api.upload(chat, picture.content):
            media = {"msg_type": 7, "media": Media(file_info=info)}
            answer = await self._post(bundle, lambda closing: media | {"content": closing or None})
        return Answer.SENT if picture.optional else answer

    async def _post(self, bundle: Bundle, fields: Callable[[str], dict[str, Any]]) -> Answer | None:
        """`fields` is given the line that must end this message, if any."""
        chat, allowance = chat_of(bundle), self._allowance
        while True:
            closing = self._closing(bundle)
            if (ticket := allowance.take(chat, bundle.turn)) is None:
                return None
            answer = await self._post_once(ticket, fields(closing))
            if answer in _WAY_REFUSED:
                allowance.note_refusal(ticket, too_fast=answer is Answer.TOO_FAST)
            elif answer is Answer.REPEATED and ticket.opening:
                # By chance, an earlier process gave a reply this number.
                continue
            else:
                if answer is Answer.SENT:
                    allowance.note_sent(ticket)
                elif answer is not Answer.UNKNOWN:
                    allowance.give_back(ticket)
                return answer

    async def _post_once(self, ticket: Ticket, fields: dict[str, Any]) -> Answer:
        if ticket.opening is None:
            return await self._api.post(ticket.chat, **fields)
        fields = fields | {"msg_id": ticket.opening.id, "msg_seq": ticket.seq}
        answer = await self._api.post(ticket.chat, **fields)
        for pause in REPEAT_AFTER:
            if answer is Answer.UNKNOWN:
                await asyncio.sleep(pause)
                if (answer := await self._api.post(ticket.chat, **fields)) is Answer.REPEATED:
                    return Answer.SENT
        return answer

    def _closing(self, bundle: Bundle) -> str:
        """Nothing else would tell a reader that the bot has had to stop."""
        chat = chat_of(bundle)
        more = bundle.more or any(not (isinstance(one, Picture) and one.optional) for one in bundle.pieces[1:])
        if self._allowance.is_last(chat) and (more or self._allowance.takes_pushes(chat) is False):
            return render(say("official.last_reply", more=more, private=bundle.private))
        return ""


def _smaller(bundle: Bundle, piece: str) -> list[str]:
    """Receipts apart and first, since the search may use up the replies. Then by paragraphs, and then by lines."""
    receipts = [one.text for one in bundle.parts if one.kind == "reply" and one.text in piece]
    if bundle.refusals == 1 and 0 < len(receipts) < len(bundle.parts):
        others = reduce(lambda words, receipt: words.replace(receipt, "", 1), receipts, piece)
        halves = ["\n\n".join(receipts), others]
    else:
        separator = "\n\n" if "\n\n" in piece or bundle.refusals >= MOST_REFUSALS else "\n"
        if len(units := piece.split(separator)) == 1:
            return []
        halves = [separator.join(units[: len(units) // 2]), separator.join(units[len(units) // 2 :])]
    return [half.strip() for half in halves if half.strip()]


def _mend(bundle: Bundle, answer: Answer) -> bool:
    """Changes a refused piece so that the rest can go. False if that would not help."""
    piece, *later = bundle.pieces
    if isinstance(piece, Picture):
        if answer in (Answer.MUTED, Answer.REMOVED) or (answer is Answer.UNKNOWN and not bundle.parts[0].attempts):
            return False
        bundle.left_out.append(piece)
        bundle.pieces[0] = render(say("files.sent_without", in_inbox=False))
        return True
    if answer not in (Answer.LINK_REFUSED, Answer.WORDS_REFUSED):
        return False
    bundle.refusals += 1
    if answer is Answer.LINK_REFUSED and (links := markup.LINK.findall(piece)):
        logger.warning("QQ 官方机器人的一条消息里有链接被拦下了。要发个人链接，请在开放平台把域名加进消息 URL 白名单")
        bundle.left_out += links
        bundle.pieces[0] = markup.LINK.sub(render(say("official.link_gap")), piece)
    elif smaller := _smaller(bundle, piece):
        bundle.pieces[:1] = smaller
    elif piece:
        logger.warning("QQ 官方机器人的一条消息里有内容被拦下了，其余照发")
        bundle.left_out += filter(None, piece.split("\n"))
        bundle.gap = True
        # What follows may well go in one again. If nothing does, the note goes alone.
        texts = [one for one in later if isinstance(one, str)][: None if bundle.refusals < MOST_REFUSALS else 1]
        bundle.pieces = ["\n\n".join(texts), *later[len(texts) :]]
    else:
        return False
    return True
