"""Format 1 kept no note of which words of an undelivered message could go out of date."""

import json

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "unread",
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("recipient", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("told", sa.Boolean(), nullable=False),
        sa.Column("saved_at", sa.Double(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("account", "private", "recipient", "user_id", name=op.f("pk_unread")),
    )
    op.add_column("outbox", sa.Column("turn", sa.String(), nullable=False, server_default=""))
    op.add_column("outbox", sa.Column("perishable", sa.Text(), nullable=False, server_default=""))
    op.add_column("outbox", sa.Column("held", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("outbox", sa.Column("buttons", sa.Text(), nullable=False, server_default=""))
    db = op.get_bind()
    note = sa.text("UPDATE outbox SET perishable = :perishable WHERE id = :id")
    timed = sa.text("SELECT id, kind, prompts, text FROM outbox WHERE kind IN ('prompt', 'reminder')")
    for row_id, kind, prompts, text in db.execute(timed).all():
        # A reminder's occasion is unknown, and so counts as past. Questions stand last, each opening with this mark.
        pieces = [["", text]] if kind == "reminder" else []
        keys, questions = prompts.splitlines(), text.rpartition("\n（收件箱 #")[0] or text
        pieces += [
            [key, f"▶{words.rstrip()}"] for key, words in zip(keys[::-1], questions.split("▶")[:0:-1], strict=False)
        ]
        if pieces:
            alone = kind == "reminder" or text.partition("】")[2].startswith("▶")
            db.execute(note, {"id": row_id, "perishable": json.dumps({"pieces": pieces, "alone": alone})})
