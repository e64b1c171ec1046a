"""Keeping text as text on a platform that reads tags in it, and Markdown wherever there are buttons."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from nonebot.adapters.qq.models import MessageKeyboard, MessageMarkdown

from bot.delivery.buttons import Button
from bot.identity import OPENID_MENTION
from bot.messages import render
from bot.quoting import inline
from rules.core.text.notices import say

LONGEST_LABEL, MOST_ROWS, MOST_IN_ROW = 10, 5, 5
_ADDRESS = r"https?://[\w./?=&%#:+-]+"
LINK = re.compile(rf"{_ADDRESS}|\b(?:[a-z0-9-]+\.)+(?:com|cn|net|org|top|xyz|io|cc|me|tv)\b(?:/[!-~]*)?", re.I | re.A)
# Such as <@openid> and <qqbot-at-everyone />.
_TAG = re.compile(r"<(?=\s*/?(?:[@#]|[A-Za-z]{2}))")
# Look-alikes, since which escapes QQ's Markdown honours is not documented. An address must stay as it is.
_MARKDOWN = re.compile(rf"({_ADDRESS})|[\\`*_~\[\]<>|$]|&(?=#?\w+;)|^[#+=-]", re.A | re.M)
_FULL_WIDTH = 0xFEE0
_TYPES_A_COMMAND, _ANYONE = 2, 2


def with_names(text: str, names: Mapping[str, str]) -> str:
    """A mention that a message echoes would otherwise show as an openid."""

    def named(found: re.Match[str]) -> str:
        return "@" + inline(names.get(found[1]) or render(say("official.somebody")))

    return OPENID_MENTION.sub(named, text)


def plain(text: str) -> str:
    return _TAG.sub("＜", text)


def markdown(text: str) -> str:
    return _MARKDOWN.sub(lambda found: found[1] or chr(ord(found[0]) + _FULL_WIDTH), text)


def _label(words: str) -> str:
    """A long one does without its number and its spaces."""
    words = words if len(words) <= LONGEST_LABEL else "".join(words.split()[1:])
    return words if len(words) <= LONGEST_LABEL else words[: LONGEST_LABEL - 1] + "…"


def keyboard(buttons: Sequence[Button], *, private: bool) -> MessageKeyboard:
    """Two to a row where that is enough, since a phone cuts the labels of more."""
    action = {"type": _TYPES_A_COMMAND, "permission": {"type": _ANYONE}, "enter": private}
    action["unsupport_tips"] = render(say("official.no_buttons"))
    drawn = [
        {
            "id": str(place),
            "render_data": {"label": _label(words), "visited_label": _label(words), "style": 1},
            "action": action | {"data": command},
        }
        for place, (words, command) in enumerate(buttons[: MOST_ROWS * MOST_IN_ROW], 1)
    ]
    width = max(2, -(-len(drawn) // MOST_ROWS))
    rows = [{"buttons": drawn[start : start + width]} for start in range(0, len(drawn), width)]
    return MessageKeyboard.model_validate({"content": {"rows": rows}})


def text_fields(text: str, buttons: Sequence[Button], *, private: bool) -> dict[str, Any]:
    if not buttons:
        return {"msg_type": 0, "content": plain(text)}
    words = MessageMarkdown(content=markdown(text))
    return {"msg_type": 2, "markdown": words, "keyboard": keyboard(buttons, private=private)}
