"""All that a member, or the group, has been told."""

from plugins.web.reader import Reader
from plugins.web.tabs import now
from plugins.web.tabs.tab import Facts, Tab

LETTERS_A_PAGE = 30


def _entries(reader: Reader, pages: int | None, *, public: bool) -> Facts:
    most = (pages or 1) * LETTERS_A_PAGE
    entries = reader.inbox(most + 1, public=public)
    return {"entries": entries[:most], "more": (pages or 1) + 1 if len(entries) > most else None}


def _mail(reader: Reader, pages: int | None) -> Facts:
    return _entries(reader, pages, public=False)


def _group(reader: Reader, pages: int | None) -> Facts:
    # For a spectator this is the first screen.
    watched = {"scenes": [], "ending": None} if reader.member.plays or reader.is_gm else now.in_play(reader)
    return _entries(reader, pages, public=True) | {"progress": reader.look_up("progress")} | watched


PRIVATE = Tab("mail", "信箱", _mail, shows=["收件箱"])
PUBLIC = Tab("group", "群", _group, ["group"], shows=["进度", "日报"])
