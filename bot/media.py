"""Where a message is read, and the parts of a template that are only for some readers.

    已暂停。<chat>恢复请发 .gm 继续</chat><page>可以在你的页面上恢复。</page><example>例：.gm 继续</example>

A tag is settled once, when its template is compiled. A line that is left empty by it goes too.
"""

import re
from typing import Literal

# "box" is the answer to a command that was typed in a page's command box.
Medium = Literal["chat", "box", "page"]

_READ_IN: dict[str, tuple[Medium, ...]] = {"chat": ("chat",), "example": ("chat", "box"), "page": ("box", "page")}
_TAGGED = re.compile(rf"<({'|'.join(_READ_IN)})>(.*?)</\1>", re.DOTALL)
_GONE = "\0"
_EMPTIED_LINE = re.compile(f"^{_GONE}+\n", re.MULTILINE)


def for_medium(source: str, medium: Medium) -> str:
    kept = _TAGGED.sub(lambda found: found[2] if medium in _READ_IN[found[1]] else _GONE, source)
    return _EMPTIED_LINE.sub("", kept).replace(_GONE, "")


def is_tagged(source: str) -> bool:
    return _TAGGED.search(source) is not None
