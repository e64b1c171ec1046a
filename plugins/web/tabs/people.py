"""The people whom a player has met."""

from plugins.web.tabs.tab import Tab

TAB = Tab("people", "人物", lambda reader, _: {}, ["people"])
