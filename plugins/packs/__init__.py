"""A game's content: `.gm 卡池` chooses among the host's Grail packs, and `.gm 导入` takes the GM's own."""

from collections.abc import Iterator

from nonebot.plugin import PluginMetadata

from bot.commands.call import Call, Command, Viewer
from bot.packs.loading import starter_pack
from bot.packs.reading import Read
from plugins.packs.importing import adopt_pack, import_pack
from rules.core.forms import Field, Form, options
from rules.core.syntax import Where, Who
from rules.core.text.notices import Fact, Refusal, say
from rules.core.text.typed import excerpt, squash

__plugin_meta__ = PluginMetadata("子时·卡池", "改用自制的卡池或剧本", ".gm 卡池", type="application")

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
    adopt_pack(call, read or Read(game.ruleset, starter_pack(game.ruleset), []))


def pack_forms(viewer: Viewer, _: str) -> Iterator[Form]:
    """They have a subject, so that no other tab reads the disk."""
    game = viewer.game
    if game.state.stage == "lobby":
        names = viewer.host.shelf_of(viewer.member.user_id).names(game.ruleset)
        fields = [Field("卡池", "chips", options(STARTER, *names))]
        confirm = f"现在的卡池「{game.pack.name}」会被换掉；上传的要重新上传才能恢复。继续？"
        yield Form("换一个卡池", fields, "换用", "folded", confirm=confirm, section="setup", acts_on=game.pack_digest)


COMMANDS = [
    Command(("gm 卡池",), Where.PRIVATE, Who.GM, "[名]", "列出可用的卡池；开始前可以换成其中一个",
            ".gm 卡池 自带", "主持", run=choose_pack, ruleset="grail", about={"content": pack_forms}),
    Command(("gm 导入",), Where.PRIVATE, Who.GM, "<文件>", "开始前改用自己的卡池或剧本：直接私聊发文件即可",
            ".gm 导入", "主持", run=import_pack, files=True),
]  # fmt: skip
