from bot.settings import Settings
from plugins.web import links
from rules.core.text.notices import Text, say

# A new host needs nothing but the console.
FIRST = True


def text(settings: Settings, with_tokens: bool) -> Text:
    # Made even if it is not shown, so that its file is there from the first start.
    address = links.address(f"http://{settings.address}", links.host_token(settings))
    return say("web.banner", address=address if with_tokens else None)
