"""Seats, content and house rules, for the GM."""

from bot.packs.files import MOST_BYTES
from bot.store import members
from plugins.web import links
from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab
from rules.core import characters
from rules.core.text.notices import GM, GROUP

_PLACES = {links.NEW_PLAYER: "玩家", GROUP: "旁观", GM: "协管"}


def _setup(reader: Reader, _: int | None) -> Facts:
    game, db = reader.game, reader.session.db
    names = characters.seat_names(game.ruleset, game.state)
    return {
        "invitations": [
            (
                _PLACES.get(str(one.place)) or f"接手 {names.get(str(one.place), '')}",
                one.invitation,
                reader.controls.about(f"invitation/{one.id}"),
            )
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
        "world": reader.screen.world(reader.turn),
        "largest": MOST_BYTES,
        "workbook": reader.workbook,
    }


TAB = Tab("setup", "设置", _setup, ["setup", "plans"], shows=["房规"])
