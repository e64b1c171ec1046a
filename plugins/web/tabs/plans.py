"""What stands until further notice: plans, presets, tactics, hours and nudges."""

from plugins.web.tabs.tab import Tab

TAB = Tab("plans", "安排", lambda reader, _: {}, ["plans"])
