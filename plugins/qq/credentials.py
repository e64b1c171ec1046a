from dataclasses import dataclass, field
from typing import Self

from bot.settings import Settings
from rules.core.text.notices import Text, say


@dataclass(frozen=True)
class Credentials:
    app_id: str
    secret: str = field(repr=False)
    api: str

    @classmethod
    def of(cls, settings: Settings) -> Self | None:
        app_id, secret = settings.qq_app_id, settings.qq_secret
        return cls(app_id, secret, settings.qq_api) if app_id and secret else None


def incomplete(settings: Settings) -> Text | None:
    if bool(settings.qq_app_id) == bool(settings.qq_secret):
        return None
    return say("official.incomplete", missing="ZISHI_QQ_SECRET" if settings.qq_app_id else "ZISHI_QQ_APP_ID")
