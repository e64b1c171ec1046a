"""Format 1 carried nothing but words."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "arrivals",
        sa.Column("id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("token", "user_id", "account", "kind")),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_arrivals"),
    )
    op.create_table(
        "pictures",
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("seat", "user_id", "media_type")),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("token", "game_id", name="pk_pictures"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_pictures_game_id"),
    )
