"""The web table: one more way into the same router, for people with a browser and no chat bot."""

from nonebot.plugin import PluginMetadata

from bot.commands.call import Command
from bot.games import seats
from plugins.web import commands, links
from rules.core.syntax import Where, Who

__plugin_meta__ = PluginMetadata("子时·网页", "个人页面、练习桌和配图", ".链接", type="application")

seats.ON_VACATED.append(links.revoke_all)

COMMANDS = [
    Command(("链接", "连接", "网页"), Where.PRIVATE, Who.TABLE, "[关闭]", "得到只属于你的网页；再发一次，旧的随即失效",
            ".链接", "查询", run=commands.give_link, after_end=True, form=commands.link_forms),
    Command(("gm 邀请",), Where.PRIVATE, Who.GM, "玩家 [人数]|旁观|协管|接手 <角色>|取消 [编号]",
            "网页团里，生成一次性的入座邀请", ".gm 邀请 玩家 7", "座位", run=commands.invite,
            form=commands.invitation_forms,
            about={"person": commands.take_over_forms, "invitation": commands.withdrawal_forms}),
]  # fmt: skip
