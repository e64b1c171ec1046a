"""Reaching people outside chat: a player's nudges, and the host's alerts."""

from nonebot.plugin import PluginMetadata

from bot.commands.call import Command
from plugins.nudges import commands, forms
from rules.core.syntax import Where, Who

__plugin_meta__ = PluginMetadata("子时·提醒", "有事等你时，用邮件或推送提醒你", ".提醒", type="application")

COMMANDS = [
    Command(("提醒",), Where.PRIVATE, Who.ANYONE, "[邮箱|pushplus|server酱|bark|ntfy <地址或令牌>|<验证码>|关]",
            "有事等你而你没看到时，用邮件或推送提醒你；先发地址，再发收到的验证码", ".提醒 邮箱 10001@qq.com", "座位",
            run=commands.set_nudges, followed_by=commands.FOLLOWED_BY, form=forms.nudge_forms, after_end=True),
]  # fmt: skip
