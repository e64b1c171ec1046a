"""Format 1 did not know what a page had shown."""

import sqlalchemy as sa

from bot.store.migrations.format1.company import create_table


def upgrade() -> None:
    whose = {"game_id": sa.Integer, "user_id": sa.String, "audience": sa.String}
    create_table("bookmarks", [*whose], **whose, seen=sa.Integer, earlier=sa.Integer, at=sa.Double)
