"""Looking things up, and dice."""

from plugins.web.tabs.tab import Tab

TAB = Tab("help", "帮助", lambda reader, _: {}, ["help"])
