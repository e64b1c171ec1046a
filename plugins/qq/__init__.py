"""QQ's official bots, over their WebSocket gateway."""

from nonebot.plugin import PluginMetadata

__plugin_meta__ = PluginMetadata("子时·QQ 官方机器人", "通过 QQ 开放平台收发消息", "无需指令", type="library")
