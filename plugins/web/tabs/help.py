"""Looking things up, and dice."""

from plugins.web.tabs import setup
from plugins.web.tabs.tab import Tab

TAB = Tab("help", "帮助", lambda reader, _: setup.house(reader), ["help"], shows=["房规"])
