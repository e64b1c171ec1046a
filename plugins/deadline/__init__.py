"""The clock of the running bot."""

from nonebot.plugin import PluginMetadata

__plugin_meta__ = PluginMetadata("子时·时钟", "到点结算各团，每天备份", "无需指令", type="library")
