"""OneBot 11 and 12, over reverse WebSocket."""

from nonebot.plugin import PluginMetadata

__plugin_meta__ = PluginMetadata("子时·OneBot", "通过 OneBot 11 和 12 收发消息", "无需指令", type="library")
