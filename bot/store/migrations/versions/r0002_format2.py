"""Format 2."""

from bot.store.migrations.format1 import history, identities

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    history.upgrade()
    identities.upgrade()
