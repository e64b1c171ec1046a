"""What each tab of a seat's page shows, gathered on the database thread as plain data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.packs.files import MOST_BYTES
from bot.store import members
from plugins.web import links
from plugins.web.reader import Reader
from rules.core import characters
from rules.core.text.notices import GM, GROUP
from rules.core.ui.screen import Draft

Facts = dict[str, Any]

LETTERS_A_PAGE = 30
_PLACES = {links.NEW_PLAYER: "玩家", GROUP: "旁观", GM: "协管"}


@dataclass(frozen=True)
class Tab:
    # Also its template's name.
    id: str
    title: str
    # Given the number in the address: a day, or how many pages of mail.
    gather: Callable[[Reader, int | None], Facts]


def board(reader: Reader, _: int | None = None) -> Facts:
    return {"regions": reader.screen.regions(reader.turn), "figures": reader.screen.figures(reader.turn)}


def act(reader: Reader, _: int | None = None) -> Facts:
    return board(reader) | {
        "todo": reader.look_up("todo"),
        "story": [reader.words(line) for line in reader.screen.story(reader.turn)],
        "questions": reader.questions(),
        "forms": reader.forms(),
        "latest": reader.inbox(1),
        "latest_public": reader.inbox(1, public=True),
    }


def _entries(reader: Reader, pages: int | None, *, public: bool) -> Facts:
    most = (pages or 1) * LETTERS_A_PAGE
    entries = reader.inbox(most + 1, public=public)
    return {"entries": entries[:most], "more": (pages or 1) + 1 if len(entries) > most else None}


def _mail(reader: Reader, pages: int | None) -> Facts:
    return _entries(reader, pages, public=False)


def _group(reader: Reader, pages: int | None) -> Facts:
    return _entries(reader, pages, public=True) | {"progress": reader.look_up("progress")}


def _sheet(reader: Reader, _: int | None) -> Facts:
    verbs = reader.screen.sheet_verbs if reader.game.state.day else reader.screen.sheet_verbs[:1]
    appendices = [reader.words(text) for text in reader.screen.appendices(reader.turn)]
    return {"sheets": [text for verb in verbs if (text := reader.look_up(verb))] + appendices}


def _draft(reader: Reader, draft: Draft) -> Facts:
    whole, body = reader.words(draft.whole), reader.words(draft.body)
    # The heading can repeat a short body, so the search is from the end.
    before, found, after = whole.rpartition(body) if body else ("", "", "")
    return {
        "to": draft.to,
        "sent": [reader.words(line) for line in draft.sent],
        "before": before.strip() if found else whole,
        "body": body if draft.body else None,
        "after": after.strip() if found else "",
        "edited": draft.edited,
    }


def drafts(reader: Reader, _: int | None = None) -> Facts:
    return {"drafts": [_draft(reader, draft) for draft in reader.screen.drafts(reader.turn)]}


def _overview(reader: Reader, _: int | None) -> Facts:
    return {"grid": reader.screen.grid(reader.turn), "overview": reader.look_up("overview")}


def _journal(reader: Reader, day: int | None) -> Facts:
    return {"journal": reader.look(f".gm 日志 {'' if day is None else day}"), "chosen_day": day}


def _setup(reader: Reader, _: int | None) -> Facts:
    game, db = reader.game, reader.session.db
    names = characters.seat_names(game.ruleset, game.state)
    return {
        "invitations": [
            (one.id, _PLACES.get(str(one.place)) or f"接手 {names.get(str(one.place), '')}", one.invitation)
            for one in links.invitations(db, game.id)
        ],
        "people": [
            (one.nickname, "GM" if one.seat == GM else names.get(one.seat, "玩家") if one.plays else "旁观")
            for one in sorted(members.of_game(db, game.id), key=lambda one: (one.seat != GM, not one.plays))
        ],
        "characters": list(names.values()),
        "house": [(rule, rule.show(getattr(game.state.house, rule.field))) for rule in game.ruleset.house_rules],
        "house_remark": reader.words(game.ruleset.house_remark(game.state)),
        "delivery": reader.look(".gm 投递"),
        "largest": MOST_BYTES,
        "workbook": reader.workbook,
    }


def tabs_for(reader: Reader, *, practice: bool) -> list[Tab]:
    inbox, group = Tab("mail", "信箱", _mail), Tab("group", "群", _group)
    has_map = bool(reader.screen.regions(reader.turn))
    on_the_map = Tab("board", "地图" if has_map else "局势", board)
    if reader.member.plays:
        return [Tab("act", "行动", act), inbox, Tab("sheet", "角色", _sheet), on_the_map, group]
    if not reader.is_gm:
        return [group, on_the_map]
    setup = [] if practice else [Tab("setup", "设置", _setup)]
    running = [
        Tab("desk", "桌面", act),
        *([Tab("drafts", "报告", drafts)] if reader.screen.has_drafts else []),
        Tab("overview", "总览", _overview),
        Tab("journal", "日志", _journal),
        inbox,
        group,
    ]
    return [*running, *setup]


def heading(reader: Reader) -> Facts:
    game, status = reader.game, reader.status()
    return {
        "game": game.name,
        "rules": game.ruleset.title,
        "stage": game.state.stage,
        "day": game.state.day,
        "status": status,
        "due": status.due and reader.stamp(status.due),
        "name": reader.name,
        "role": "GM" if reader.is_gm else "玩家" if reader.member.plays else "旁观",
        "confirming": reader.unconfirmed_rewind(),
        "waiting": len(reader.open_prompts()),
        "browser_only": game.account == links.ACCOUNT,
    }


def gather(reader: Reader, wanted: str, number: int | None, *, practice: bool = False) -> Facts:
    """A tab that is not this member's is the same as none."""
    tabs = tabs_for(reader, practice=practice)
    tab = next((one for one in tabs if one.id == wanted), tabs[0])
    return heading(reader) | tab.gather(reader, number) | {"tabs": tabs, "tab": tab.id, "practice": practice}
