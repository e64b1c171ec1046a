"""Who has which tabs, and what stands above them all."""

from collections.abc import Mapping
from typing import get_args

from plugins.web import links
from plugins.web.pages import number_in
from plugins.web.reader import Reader
from plugins.web.tabs import board, desk, drafts, help, journal, mail, news, now, overview, people, plans, setup, sheet
from plugins.web.tabs.tab import Facts, Tab
from rules.core.forms import Section


def tabs_for(reader: Reader, *, practice: bool) -> list[Tab]:
    """The last is not in the bar."""
    has_map = bool(reader.screen.regions(reader.turn))
    on_the_map = board.MAP if has_map else board.STANDING
    if reader.member.plays:
        met = [people.TAB] * reader.screen.has_strangers
        return [now.TAB, plans.TAB, *met, sheet.TAB, on_the_map, mail.PRIVATE, mail.PUBLIC, help.TAB]
    if not reader.is_gm:
        return [mail.PUBLIC, on_the_map, help.TAB]
    reports = [drafts.TAB] * reader.screen.has_drafts
    own = [] if practice else [setup.TAB]
    return [desk.TAB, overview.TAB, *reports, journal.TAB, mail.PRIVATE, mail.PUBLIC, *own, help.TAB]


def heading(reader: Reader) -> Facts:
    game, status = reader.game, reader.status()
    boxes, waits = news.boxes(reader), news.waits(reader)
    return {
        "game": game.name,
        "rules": game.ruleset.title,
        "stage": game.state.stage,
        "day": game.state.day,
        "status": status,
        "due": status.due and reader.stamp(status.due),
        "name": reader.name,
        "role": "GM" if reader.is_gm else "玩家" if reader.member.plays else "旁观",
        "pending": reader.controls.about("pending"),
        "waiting": len(reader.open_prompts()),
        "boxes": boxes,
        "unread": sum(box.unread for box in boxes),
        "waits": waits,
        "browser_only": game.account == links.ACCOUNT,
    }


def _subject(reader: Reader, tab: Tab, subject: str) -> Facts | None:
    kind, _, key = subject.partition("/")
    if kind in tab.subjects:
        facts = tab.subjects[kind](reader, key)
        return None if facts is None else {"body": f"subjects/{kind}"} | facts
    profile = reader.screen.profile(reader.turn, kind, key)
    return {"body": "subjects/profile", "profile": profile} if profile else None


def contents(reader: Reader, tabs: list[Tab], tab: Tab, query: Mapping[str, str]) -> Facts:
    """A subject that the reader does not know of is the same as none."""
    if (subject := query.get("of")) and (facts := _subject(reader, tab, subject)):
        return {"forms": reader.controls.about(subject)} | facts
    # A practice table has no seats or settings to look after.
    taken = {"setup", *(section for one in tabs for section in one.sections)}
    strays = [section for section in get_args(Section) if section not in taken and tab is tabs[0]]
    forms = reader.forms(*tab.sections, *strays) if tab.sections else []
    return {"body": f"tabs/{tab.id}", "forms": forms} | tab.gather(reader, number_in(query.get("n")))


def gather(reader: Reader, query: Mapping[str, str], *, practice: bool = False) -> Facts:
    """A tab that is not this member's is the same as none."""
    tabs = tabs_for(reader, practice=practice)
    tab = next((one for one in tabs if one.id == query.get("tab")), tabs[0])
    frame = {"tabs": tabs, "tab": tab.id, "practice": practice, "words": reader.words}
    frame |= {
        "place": f"{tab.id}/{query.get('of', '')}",
        "owner": links.digest_of(f"{reader.game.id}/{reader.member.user_id}")[:16],
    }
    return heading(reader) | contents(reader, tabs, tab, query) | frame
