"""`.gm 卡池`: choosing among the host's Grail packs."""

from nonebot.plugin import PluginMetadata

from bot.commands.call import Call, Command
from bot.packs.loading import starter_pack
from bot.store import games
from rules.core.syntax import Where, Who
from rules.core.text.notices import Fact, Refusal, say
from rules.core.text.typed import excerpt, squash

__plugin_meta__ = PluginMetadata("子时·卡池", "改用自制的圣杯卡池", ".gm 卡池", type="application")

STARTER = "自带"


def choose_pack(call: Call) -> None:
    game, shelf = call.game, call.shelf
    in_lobby = game.state.stage == "lobby"
    if not call.argument:
        names = shelf.names(game.ruleset) if in_lobby else []
        facts: dict[str, Fact] = {"starter": STARTER, "names": names, "how": shelf.how_to_get()}
        call.reply(say("pack.listed", current=game.pack.name, in_lobby=in_lobby, **facts))
        return
    if not in_lobby:
        raise Refusal("pack.too_late")
    wants_starter = squash(call.argument) == STARTER
    read = None if wants_starter else shelf.load(game.ruleset, call.argument)
    if not wants_starter and read is None:
        raise Refusal("pack.no_such_pack", typed=excerpt(call.argument), how=shelf.how_to_get())
    pack = read.pack if read else starter_pack(game.ruleset)
    game.pack, game.pack_digest = pack, games.keep_pack(call.db, pack)
    game.changed = True
    call.reply(say("pack.chosen", name=game.pack.name))
    if read and read.remarks:
        call.reply(say("core.lines", lines=read.remarks))


COMMANDS = [
    Command(("gm 卡池",), Where.PRIVATE, Who.GM, "[名]", "列出可用的卡池；开始前可以换成其中一个",
            ".gm 卡池 自带", "主持", run=choose_pack, ruleset="grail"),
]  # fmt: skip
