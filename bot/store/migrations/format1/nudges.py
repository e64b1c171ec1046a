"""Format 1 had no nudges."""

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.format1.company import create_table


def upgrade() -> None:
    where = {"user_id": sa.String, "service": sa.String, "target": sa.String}
    create_table("nudge_targets", ["user_id"], **where, failures=sa.Integer, answered_at=sa.Double)
    proof = {"account": sa.String, "code": sa.String, "made_at": sa.Double, "status": sa.String}
    create_table("nudge_codes", ["user_id"], **where, **proof, wrong_tries=sa.Integer)
    occasion = {"user_id": sa.String, "game_id": sa.Integer, "key": sa.String}
    create_table("nudge_occasions", [*occasion], **occasion, since=sa.Double, tries=sa.Integer, next_try=sa.Double)
    op.add_column("nudge_occasions", sa.Column("sent_at", sa.Double()))
    sent = {"target": sa.String, "user_id": sa.String, "is_code": sa.Boolean, "words": sa.String}
    create_table("nudge_sends", ["id"], id=sa.Integer, **sent, at=sa.Double)
    for column in ("target", "at"):
        op.create_index(f"ix_nudge_sends_{column}", "nudge_sends", [column])
