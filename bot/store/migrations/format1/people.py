"""Format 1 knew people by their numbers alone, and no game could change its platform."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "speakers",
        *(sa.Column(name, sa.String(), nullable=False) for name in ("group_id", "user_id", "nickname")),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("group_id", "user_id", "nickname", name="pk_speakers"),
    )
    op.create_table(
        "aliases",
        *(sa.Column(name, sa.String(), nullable=False) for name in ("alias", "user_id")),
        sa.PrimaryKeyConstraint("alias", name="pk_aliases"),
    )
    op.create_table(
        "codes",
        *(sa.Column(name, sa.String(), nullable=False) for name in ("digest", "purpose")),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.Column("game_id", sa.Integer()),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("user_id", "seat", "typed_by")),
        sa.PrimaryKeyConstraint("digest", name="pk_codes"),
    )
    op.create_table(
        "move_pauses",
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id", name="fk_move_pauses_game_id"), nullable=False),
        sa.Column("since", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_move_pauses"),
    )
    for table, column in (("speakers", "user_id"), ("aliases", "user_id"), ("codes", "game_id")):
        op.create_index(f"ix_{table}_{column}", table, [column])
