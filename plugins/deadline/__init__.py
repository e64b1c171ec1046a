"""The clock of the running bot, and people's hours."""

from nonebot.plugin import PluginMetadata

from bot.commands.call import Command
from plugins.deadline import online
from rules.core.syntax import Where, Who

__plugin_meta__ = PluginMetadata("子时·时钟", "到点结算各团，每天备份", ".在线", type="application")

COMMANDS = [
    Command(("在线", "在线时间"), Where.PRIVATE, Who.ANYONE, "[<起>-<止>…]|默认",
            "你每天什么时候看手机（按团的时区）；问你的事会等到那时", ".在线 12:00-13:00 20:00-23:00", "座位",
            run=online.set_hours, form=online.hours_forms),
]  # fmt: skip
