"""Seats, content and house rules, for the GM."""

from bot import identity
from bot.packs.files import MOST_BYTES
from bot.store import members
from plugins.web import links
from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab
from rules.core.text.notices import GM, GROUP

_PLACES = {links.NEW_PLAYER: "玩家", GROUP: "旁观", GM: "协管"}
# The commands whose controls stand in each of the tab's cards. A game's own have the rest of it.
_CARDS = {
    "inviting": ["gm 邀请"],
    "seats": ["gm 换人", "gm 托管", "gm 代", "gm 协管", "gm 移交"],
    "removing": ["gm 移除"],
    "house": ["gm 房规"],
    "delivery": ["gm 投递", "gm 迁移"],
    "ending": ["gm 结束", "散团"],
}


def _applies(reader: Reader, house_rule: str) -> bool:
    return house_rule != "群骰" or reader.game.account != links.ACCOUNT


def house(reader: Reader) -> Facts:
    ruleset, state = reader.game.ruleset, reader.game.state
    rules = [rule for rule in ruleset.house_rules if _applies(reader, rule.name)]
    return {
        "house": [(rule, rule.show(getattr(state.house, rule.field))) for rule in rules],
        "house_remark": reader.words(ruleset.house_remark(state)),
    }


def _people(reader: Reader) -> list[Facts]:
    game, removing = reader.game, reader.controls.of("gm 移除")
    names = game.ruleset.players(game.state)
    return [
        {
            "nickname": one.nickname,
            "place": "GM" if one.seat == GM else "旁观" if not one.plays else names.get(one.seat, ""),
            "automated": one.seat in game.state.automated,
            "forms": [shown for shown in removing if shown.form.fields[0].value == identity.bare(one.user_id)],
        }
        for one in sorted(members.of_game(reader.session.db, game.id), key=lambda one: (one.seat != GM, not one.plays))
    ]


def _invitations(reader: Reader) -> list[Facts]:
    names = reader.game.ruleset.players(reader.game.state)
    return [
        {
            "place": _PLACES.get(str(one.place)) or f"接手 {names.get(str(one.place), '')}",
            "token": one.invitation,
            "forms": reader.controls.about(f"invitation/{one.id}"),
        }
        for one in links.invitations(reader.session.db, reader.game.id)
    ]


def _setup(reader: Reader, _: int | None) -> Facts:
    game, controls = reader.game, reader.controls
    placed = [command for commands in _CARDS.values() for command in commands]
    ending = game.state.ending_at is not None and game.state.stage == "running"
    cards = {card: controls.of(*commands) for card, commands in _CARDS.items()}
    return house(reader) | {
        "cards": cards | {"house": [one for one in cards["house"] if _applies(reader, one.form.title)]},
        "own": [one for one in reader.forms("setup") if one.command not in placed],
        "invitations": _invitations(reader),
        "people": _people(reader),
        "pack": "" if reader.screen.pack_verb else game.pack.name,
        "packs": controls.about("content"),
        "delivery": reader.look(".gm 投递"),
        "world": reader.screen.world(reader.turn),
        "largest": MOST_BYTES,
        "workbook": reader.workbook,
        "ending_soon": ending,
        "undoing": controls.of("gm 撤销") if ending else [],
    }


# The upload is the control of `.gm 导入`.
TAB = Tab("setup", "设置", _setup, ["setup", "plans"], shows=["房规", "gm 投递", "gm 导入"])
