"""Format 2's history tables, and each game's past moved into them."""

import json
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.store.migrations import UnreadableGame
from bot.store.migrations.format1 import documents
from bot.store.migrations.format1.documents import Json, Row, dump
from bot.store.migrations.format1.words import worded


def upgrade() -> None:
    _create_tables()
    db, tables = op.get_bind(), sa.MetaData()
    tables.reflect(db)
    games = tables.tables["games"]
    for game_id, name in db.execute(sa.select(games.c.id, games.c.name).order_by(games.c.id)).all():
        try:
            _Game(db, tables, game_id, name).convert()
        except (LookupError, TypeError, ValueError) as error:
            raise UnreadableGame(game_id, name) from error


def _create_tables() -> None:
    def create(table: str, *columns: sa.Column[Any], key: Sequence[str] = ("id",)) -> None:
        op.create_table(
            table,
            *([sa.Column("id", sa.Integer(), nullable=False)] if "id" in key else []),
            sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id", name=f"fk_{table}_game_id"), nullable=False),
            *columns,
            sa.PrimaryKeyConstraint(*key, name=f"pk_{table}"),
        )

    def required(**types: Any) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]

    op.add_column("games", sa.Column("catching_up", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("staged_from", sa.Integer()))
    op.add_column("games", sa.Column("staged_by", sa.String()))
    op.add_column("games", sa.Column("presence", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("inputs", sa.Column("undone", sa.Boolean(), nullable=False, server_default=sa.false()))
    source = sa.Column("input_id", sa.Integer(), sa.ForeignKey("inputs.id", name="fk_reports_input_id"), nullable=False)
    create("reports", source, *required(audience=sa.String, day=sa.Integer, live=sa.Boolean, text=sa.Text))
    source = sa.Column("input_id", sa.Integer(), sa.ForeignKey("inputs.id", name="fk_remarks_input_id"), nullable=False)
    placed = required(seat=sa.String, thread=sa.String, day=sa.Integer, live=sa.Boolean, at=sa.Double)
    create("remarks", source, *placed, *required(text=sa.Text, verbatim=sa.Boolean, notice=sa.Text))
    create("kept", *required(day=sa.Integer, live=sa.Boolean, document=sa.Text))
    create("told", *required(document=sa.Text))
    asked = required(user_id=sa.String, command=sa.String, argument=sa.Text, shown=sa.Text, asked_at=sa.Double)
    create("confirmations", *asked, key=("game_id", "user_id"))
    op.add_column("confirmations", sa.Column("prose", sa.Text(), nullable=False, server_default=""))
    op.add_column("mail", sa.Column("struck", sa.Text(), nullable=False, server_default=""))
    offered = required(user_id=sa.String, game_id=sa.Integer, on_page=sa.Boolean, readings=sa.Text, leading=sa.Boolean)
    op.create_table(
        "read_backs",
        *offered,
        *required(situation=sa.Text, asked_at=sa.Double),
        sa.PrimaryKeyConstraint("user_id", "game_id", name="pk_read_backs"),
    )
    hours = required(user_id=sa.String, spans=sa.Text)
    op.create_table("online_hours", *hours, sa.PrimaryKeyConstraint("user_id", name="pk_online_hours"))
    for table in ("journal", "reports", "remarks", "checkpoints"):
        op.create_index(f"ix_{table}_input_id", table, ["input_id"])
    op.create_index("ix_remarks_thread", "remarks", ["game_id", "seat", "thread"])
    op.create_index("ix_reports_reader", "reports", ["game_id", "audience", "day"])
    op.create_index("ix_kept_game_day", "kept", ["game_id", "live", "day"])
    op.create_index("ix_told_game_id", "told", ["game_id"])


def _as_declaration(record: Json) -> Json:
    """A 回合's question now has other choices, and so another key. A waiting answer to it is kept for that 回合."""
    if len(record["settled"]) != 1 or record["input"]["verb"] not in ("declare", "choose"):
        return record
    ((key, plan),) = record["settled"].items()
    if not (key.startswith("battle/") and plan):
        return record
    purpose, given = key.rpartition("#")[0], record["input"]
    text = given["text"] if given["verb"] == "declare" else ""
    declared = given | {"verb": "declare", "text": text, "meaning": json.dumps([purpose, json.loads(plan)])}
    return record | {"input": declared, "settled": {}, "scenes": [purpose], "receipts": []}


class _Game:
    def __init__(self, db: sa.Connection, tables: sa.MetaData, game_id: int, name: str) -> None:
        self._db, self._tables, self._id, self._name = db, tables.tables, game_id, name
        self._rows = [Row(one.id, one.override, one.live, json.loads(one.document)) for one in self._read("inputs")]
        self._records = {row: documents.record(row, name) for row in self._rows}
        for row, keys in documents.swept_away([row for row in self._rows if row.live]).items():
            self._records[row]["settled"] = dict.fromkeys(keys)
        # The inputs in the order in which they were played, which their ids are to follow.
        self._new_ids: dict[int, int] = {}
        self._originals = {dump(row.given): row for row in reversed(self._rows)}

    def _read(self, table: str) -> Sequence[sa.Row[Any]]:
        columns = self._tables[table].c
        return self._db.execute(sa.select(*columns).where(columns.game_id == self._id).order_by(columns.id)).all()

    def _add(self, table: str, **values: object) -> int:
        into = self._tables[table]
        row_id: int = self._db.execute(
            sa.insert(into).returning(into.c.id), {"game_id": self._id, **values}
        ).scalar_one()
        return row_id

    def _set(self, table: str, row_id: int, **values: object) -> None:
        self._db.execute(sa.update(self._tables[table]).filter_by(id=row_id), values)

    def convert(self) -> None:
        games = self._tables["games"]
        present = json.loads(self._db.execute(sa.select(games.c.state).filter_by(id=self._id)).scalar_one())
        waiting = documents.waiting(present, self._rows) if present["stage"] != "ended" else []
        for row in waiting:
            row.live = False
        for row in self._rows:
            if verdict := documents.verdict(row, present):
                self._records[row]["input"]["meaning"] = verdict
        self._rewrite_inputs()
        self._keep(waiting, self._rows, live=True)

        rewinds = [row.old["rewind"] for row in self._rows if row.old["rewind"]]
        last = set(rewinds[-1]["retired"] if rewinds else ())
        retired = [notice for row in self._rows if row.id in last for notice in self._records[row]["notices"]]
        told = documents.told(present, retired)
        for entry in told:
            self._add("told", document=dump(entry))
        # A rollback dropped the seals posted since, and they are still to be revealed.
        seals = [seal for one in rewinds for seal in json.loads(one["state_before"]).get("script", {}).get("seals", ())]
        self._set(
            "games", self._id, state=documents.state(present, self._name, seals), catching_up=bool(waiting or told)
        )

    def _rewrite_inputs(self) -> None:
        ordered = documents.in_played_order(self._rows)
        for row in ordered:
            undoable = row.override and not row.old["replayed"]
            self._new_ids[row.id] = self._add("inputs", override=undoable, live=row.live, document="")
        for row in ordered:
            record, new_id = self._records[row], self._new_ids[row.id]
            if row.old["replayed"] and (original := self._originals[dump(row.given)]) is not row:
                record["origin"] = [self._new_ids[original.id], row.given["at"]]
            self._set("inputs", new_id, document=dump(record | {"rewind": self._rewind(row)}))
            for notice in (one for one in record["notices"] if one["kind"] == "report"):
                report = {"audience": notice["to"], "day": notice["day"], "text": notice["text"]["words"]}
                self._add("reports", input_id=new_id, live=row.live, **report)
        for line in self._read("journal"):
            entry = {key: value for key, value in json.loads(line.document).items() if key != "format"}
            self._set(
                "journal", line.id, input_id=self._new_ids[line.input_id], document=dump(worded(entry, self._name))
            )
        for mark in self._read("checkpoints"):
            state = documents.state(json.loads(mark.state), self._name)
            self._set("checkpoints", mark.id, input_id=self._new_ids[mark.input_id], state=state)
        inputs = self._tables["inputs"]
        old = inputs.c.game_id == self._id, inputs.c.id <= max(self._new_ids, default=0)
        self._db.execute(sa.delete(inputs).where(*old))

    def _rewind(self, row: Row) -> Json | None:
        if (old := row.old["rewind"]) is None:
            return None
        before, earlier = json.loads(old["state_before"]), [one for one in self._rows if one.id <= max(old["retired"])]
        return {
            "kind": old["kind"],
            "state_before": documents.state(before, self._name),
            "retired": sorted(self._new_ids[one] for one in old["retired"]),
            "kept": self._keep(documents.waiting(before, earlier), earlier, live=False),
        }

    def _keep(self, waiting: Sequence[Row], rows: Sequence[Row], *, live: bool) -> list[int]:
        ids = []
        for row in waiting:
            for one in (row, *documents.overtaking(row, rows)):
                origin = [self._new_ids[self._originals[dump(one.given)].id], one.given["at"]]
                record: Json = self._records[one] | {"position": row.old["position"], "origin": origin}
                if record["settled"] and one.given["verb"] == "publish":
                    record["input"] = one.given | {"verb": "settle", "text": dump(record["settled"])}
                document = dump(_as_declaration(record))
                ids.append(self._add("kept", day=record["position"][0], live=live, document=document))
        return ids
