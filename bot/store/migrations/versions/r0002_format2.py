"""Format 2."""

from bot.store.migrations.format1 import (
    attachments,
    bookmarks,
    company,
    history,
    identities,
    lanes,
    mail,
    nudges,
    people,
)

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    history.upgrade()
    lanes.upgrade()
    mail.upgrade()
    company.upgrade()
    identities.upgrade()
    attachments.upgrade()
    people.upgrade()
    nudges.upgrade()
    bookmarks.upgrade()
