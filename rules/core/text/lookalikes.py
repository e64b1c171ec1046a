"""Names that could pass for somebody else, or for the bot's own words. A name opens lines, and has no bar before it."""

import re
import unicodedata
from collections.abc import Callable
from typing import Literal

from rules.core.text.notices import Refusal
from rules.core.text.typed import excerpt, fold, squash
from rules.core.text.unseen import BLANKS, BREAKS, CONTROLS, JOINERS

Fault = Literal["unseen", "symbol", "label", "title"]
Check = Callable[[str], Fault | None]

# A joiner is in its place only within an emoji, whose parts are no letters.
_UNSEEN = re.compile(rf"(?! )[{BLANKS}{BREAKS}{CONTROLS}]|(?:^|(?<=[\w ]))[{JOINERS}]")
_GAP = re.compile(f"[{BLANKS}{BREAKS}]+")
_CONTROL = re.compile(f"[{CONTROLS}]")
# Cyrillic, Greek, Armenian and Cherokee letters, and small capitals, that are drawn like those of GM and ST.
_LATIN = str.maketrans("ԍɢɡꮐꮆмμᴍꮇϻѕꜱꮪտтτᴛꭲ", "gggggmmmmmsssstttt")
# And whatever else is drawn like a Latin letter or a digit.
_ALIKE = str.maketrans("аαвβсеεһнηіιіјкκоοσрρуυхχνԁ01i|〇", "aabbceehhnllljkkoooppyyxxvdolllo")

# With these the bot sets off a speaker, a heading, a question or a list.
_OURS = "|│┃丨︱▶▷►★⚔■━→↳【】〖〗"
_IN_NO_NAME = re.compile(f"[{_OURS}:∶꞉,。!?#@]")
_IN_NO_HEADING = re.compile(rf"[{_OURS}]|#\d")
_OPENS_BADLY = re.compile(r"[.。/!#@×]|\d+ ?\.(?!\d)")
_MARK = re.compile("按默认|按战术|截止|剩余从者|收件箱")
_LABEL = re.compile(r"\d+号.*|[零〇一二两三四五六七八九十]+号|某人")

_TITLE = "gm|st|系统|子时|机器人|bot|主持人?|协管|管理员?|群主|官方"
_NOTICE = "公告|通知|消息|提示|提醒|更正|私信|裁定|答复|判定|调整|摘要|来信|日报|已记录|对你说"
_OFFICE = re.compile(f"(?:{_TITLE})(?:{_TITLE}|{_NOTICE}|的|说|本人|[0-9])*|(?:{_NOTICE})+|.*对你说.*")
# As a word of its own, so not in Gmork, nor in St. John.
_INITIALS = re.compile(r"(?<![a-z])(?:g\W?m(?![a-z])|s\W?t(?![a-z]|\W{1,2}[a-z]))")


def _as_seen(name: str) -> str:
    apart = unicodedata.normalize("NFKD", name)
    return fold("".join(one for one in apart if not unicodedata.combining(one))).translate(_LATIN)


def _letters(seen: str) -> str:
    return "".join(filter(str.isalnum, seen))


def outline(name: str) -> str:
    """Equal for two names that a reader could take for each other."""
    seen = _as_seen(name)
    return _letters(seen.translate(_ALIKE)).replace("rn", "m") or squash(seen)


def _is_titled(seen: str) -> bool:
    return bool(_OFFICE.fullmatch(_letters(seen)) or _INITIALS.search(seen))


def name_fault(name: str) -> Fault | None:
    """Of a character, an ability or an effect."""
    seen = _as_seen(name)
    if _UNSEEN.search(unicodedata.normalize("NFC", name)):
        return "unseen"
    if _LABEL.fullmatch(_letters(seen)) or _MARK.search(_letters(seen)):
        return "label"
    if _is_titled(seen):
        return "title"
    # Braces are the only brackets that the bot has no use for.
    bracketed = any(unicodedata.category(one) in ("Ps", "Pe") for one in seen if one not in "{}")
    return "symbol" if bracketed or _IN_NO_NAME.search(seen) or _OPENS_BADLY.match(seen) else None


def heading_fault(name: str) -> Fault | None:
    """Of a game, which speaks for nobody: 冬木（二） and GM的第一团 will do."""
    seen = _as_seen(name)
    if _UNSEEN.search(unicodedata.normalize("NFC", name)):
        return "unseen"
    if _MARK.search(_letters(seen)):
        return "label"
    if _OFFICE.fullmatch(_letters(seen)):
        return "title"
    return "symbol" if _IN_NO_HEADING.search(seen) or _OPENS_BADLY.match(seen) else None


def honest(name: str, example: str, *, vetted: bool = False, check: Check = name_fault) -> str:
    """A name that was once accepted is not judged again."""
    if not vetted and (fault := check(name)):
        raise Refusal("names.misleading", typed=name, fault=fault, example=example)
    return name


def shown_nickname(nickname: str, account: str, *, gm: bool = False) -> str:
    """A nickname is the platform's, and cannot be refused. One that would mislead is shown as a quotation."""
    name = excerpt(_GAP.sub(" ", _CONTROL.sub("", nickname)).strip())
    seen = _as_seen(name)
    if not re.sub(f"[{JOINERS} ]", "", name):
        return account
    misleads = _LABEL.fullmatch(_letters(seen)) or _MARK.search(_letters(seen)) or _OPENS_BADLY.match(seen)
    if misleads or seen.startswith(("【", "│")) or re.search("[:,。!?|]", seen) or (not gm and _is_titled(seen)):
        # One that is passed on from an earlier seat is quoted already.
        return name if re.fullmatch("「[^「」]*」?…?", name) else f"「{name.replace('「', '『').replace('」', '』')}」"
    return name
