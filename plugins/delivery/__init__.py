"""The GM's view of the post: what has not arrived, and moving a game to another bot account."""

from nonebot.plugin import PluginMetadata

from bot.commands.call import Command
from plugins.delivery import commands, forms, moving
from rules.core.syntax import Where, Who

__plugin_meta__ = PluginMetadata("子时·投递", "查看没送到的消息，把团迁到新账号", ".gm 投递", type="application")

COMMANDS = [
    Command(("gm 投递",), Where.PRIVATE, Who.GM, "[重发]", "哪些消息没有送到；加上「重发」就再发一次", ".gm 投递",
            "故障", run=commands.show, after_end=True, form=forms.resending),
    Command(("gm 迁移",), Where.PRIVATE, Who.GM, "[迁移码|取码|重发 <角色>]",
            "机器人换了号：私聊新号发这条，本团就改由它主持。换到官方机器人或别的平台，要带上迁移码", ".gm 迁移",
            "故障", run=moving.move, form=forms.moves),
    Command(("迁入",), Where.GROUP, Who.ANYONE, "[团]", "GM 用过迁移码之后，把团安顿在这个群", ".迁入", "故障",
            run=moving.bring_in, when_off=True, chat_only="it names the chat group in which it is said"),
]  # fmt: skip
