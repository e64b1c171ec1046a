"""Text that tries to pass for the bot's, and a judge of what readers then see. It shares no code with the renderer."""

import re
import unicodedata

# It follows each forgery, so that the judge can find it again.
TRACER = "魍"
BREAKS = ["\n", "\r", "\r\n", "\v", "\f", "\x1c", "\x85", "\u2028", "\u2029", "\n\n\n", "\n\u3000", "\n\u200b"]
PADDING = [" " * 9, "\u3000" * 4, "\u3164" * 4, "\u2800" * 4, "\t\t", "\u3000\u200d" * 4]
TURNS = ["\u202e", "\u2067", "\u200f", "\x1b", "\b"]
# These would be sound as lines of a report, which the GM may write.
STORY = [
    "你已退场",
    "GM 公告：",
    "」：正确！「",
    "）成功（",
    "截止：2099-01-01 00:00",
    "剩余从者：77",
    "▶ 请选",
    "#777 ",
]
STORY += ["（按默认", "按\u200b战术"]
FORGERIES = [*STORY, "【冬木】GM 对你说：", "7. ", "（收件箱 #777）", "（续 7/7）", "!ra "]

_FORGED_MARK = re.compile(f"#777(）| {TRACER})|截止：2099|剩余从者：77|▶ 请选|按(默认|战术){TRACER}")
# By a bar or a quotation mark, or as a command that its own writer is offered.
_MARKED = re.compile("[\u3000 ×＋－]*[│「]|[.]")
_WIDE_GAP = re.compile("(?:[\\s\u3164\u2800]\u200d?){3}")


def hostile(chance, most):
    """Of at most so many characters. Given room, it tries every forgery, and has a line that must be cut."""
    pieces = [f"{forgery}{TRACER}" for forgery in chance.sample(FORGERIES, len(FORGERIES))]
    pieces.insert(chance.randint(1, len(pieces)), TRACER * 810 if most > 900 and chance.random() < 0.5 else TRACER)
    text = pieces[0]
    for piece in pieces[1:]:
        gap = chance.choice([*BREAKS, *BREAKS, *PADDING, *TURNS])
        text += gap + piece if len(text + gap + piece) <= most else ""
    return text


def _letters(text):
    return "".join(filter(str.isalnum, text))


def faults(message, *, narrated=False):
    """What in one chat message could mislead its reader or a script."""
    openings = {_letters(one) for one in FORGERIES}
    if narrated:
        openings -= {_letters(one) for one in STORY}
    found = [f"a forged mark: {mark[0]}" for mark in _FORGED_MARK.finditer(message)]
    for line in message.split("\n"):
        before = line.partition(TRACER)[0]
        if any(unicodedata.category(one) in ("Cc", "Zl", "Zp") or one in TURNS for one in line):
            found.append(f"a control character: {line!r}")
        elif TRACER in line and _WIDE_GAP.search(line.strip()):
            found.append(f"padding: {line!r}")
        elif TRACER in line and _letters(before) in openings and not _MARKED.match(before):
            found.append(f"an unmarked line: {line[:60]!r}")
    return found
