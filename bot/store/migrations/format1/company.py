"""Format 1 kept nothing about groups, or about people who have no seat. Its offers of the GM's place hand it over."""

from typing import Any

import sqlalchemy as sa
from alembic import op


def create_table(table: str, key: list[str], /, **types: Any) -> None:
    columns = [sa.Column(name, kind, nullable=False) for name, kind in types.items()]
    op.create_table(table, *columns, sa.PrimaryKeyConstraint(*key, name=f"pk_{table}"))


def upgrade() -> None:
    op.add_column("offers", sa.Column("shared", sa.Boolean(), nullable=False, server_default=sa.false()))
    group = {"account": sa.String, "group_id": sa.String}
    create_table("silences", [*group], **group, muted_until=sa.Double, all_muted=sa.Boolean, removed=sa.Boolean)
    create_table("quiet_groups", [*group], **group)
    invited = {"game_id": sa.Integer, "user_id": sa.String}
    create_table(
        "approaches", [*invited], **invited, account=sa.String, made_by=sa.String, at=sa.Double, times=sa.Integer
    )
    text = {"user_id": sa.String, "digest": sa.String}
    create_table("idle_texts", [*text], **text, at=sa.Double, times=sa.Integer, unreadable=sa.Boolean)
