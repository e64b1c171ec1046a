"""`.gm 卡池`: choosing among the host's Grail packs."""

from nonebot.plugin import PluginMetadata

from bot.commands.call import Call, Command
from bot.packs.loading import host_pack_names, load_host_pack, starter_pack
from bot.store import games
from rules.core.syntax import Where, Who
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import squash

__plugin_meta__ = PluginMetadata("子时·卡池", "改用自制的圣杯卡池", ".gm 卡池", type="application")

STARTER = "自带"


def choose_pack(call: Call) -> None:
    game, host = call.game, call.host
    in_lobby = game.state.stage == "lobby"
    if not call.argument:
        names = host_pack_names(host.home, game.ruleset, host.registry.rulesets.values())
        call.reply(say("pack.listed", current=game.pack.name, starter=STARTER, names=names, in_lobby=in_lobby))
        return
    if not in_lobby:
        raise Refusal("pack.too_late")
    wants_starter = squash(call.argument) == STARTER
    game.pack = (
        starter_pack(game.ruleset)
        if wants_starter
        else load_host_pack(host.home, game.ruleset, call.argument, host.registry.rulesets.values())
    )
    game.pack_digest = games.keep_pack(call.db, game.pack)
    game.changed = True
    call.reply(say("pack.chosen", name=game.pack.name))


COMMANDS = [
    Command(("gm 卡池",), Where.PRIVATE, Who.GM, "[名]", "列出可用的卡池；开始前可以换成其中一个",
            ".gm 卡池 自带", "主持", run=choose_pack, ruleset="grail"),
]  # fmt: skip
