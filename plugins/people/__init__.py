"""Who somebody is, where no number says so: one-time codes, pairing, and one's own id."""

from nonebot.plugin import PluginMetadata

from bot.commands.call import Command
from plugins.people import claiming, own_id, pairing
from rules.core.syntax import Where, Who

__plugin_meta__ = PluginMetadata("子时·认人", "认领码、配对和自己的账号", ".认领", type="application")

_CHAT_ID = "it is about the chat account that sends it"

COMMANDS = [
    Command(("认领",), Where.ANYWHERE, Who.ANYONE, "<码>", "私聊发 GM 给的认领码或邀请码，坐上座位；发到群里的码会作废",
            ".认领 ZS-7K2M-9QXD-4TFA", "座位", run=claiming.claim, when_off=True, chat_only=_CHAT_ID),
    Command(("配对",), Where.ANYWHERE, Who.ANYONE, "[确认|解除]",
            "QQ 官方机器人在私聊里认不出你时，把私聊和群里的你对上", ".配对", "座位", run=pairing.pair, when_off=True,
            chat_only=_CHAT_ID),
    Command(("账号", "我的账号"), Where.ANYWHERE, Who.ANYONE, "",
            "你在我这里的账号：GM 用它分清同名的人，主人用它填 SUPERUSERS",
            ".账号", "查询", run=own_id.show, listing=True, chat_only=_CHAT_ID),
]  # fmt: skip
