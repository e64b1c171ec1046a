from bot.settings import Settings
from rules.core.text.notices import Text, say


def text(settings: Settings, with_tokens: bool) -> Text:
    # One that the host chose is never echoed.
    chosen = bool(settings.access_token)
    token = settings.token if with_tokens and not chosen else None
    return say("setup.connect", address=settings.address, token=token, chosen=chosen)
