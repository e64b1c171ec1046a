"""Telling each GM that their game was put back to a backup."""

from datetime import datetime

from pydantic import ValidationError
from sqlalchemy import Connection, select

from bot.commands.registry import load_registry
from bot.delivery.writer import OutboxWriter
from bot.store.schema import games
from rules.core.model.house import HouseRules
from rules.core.text.notices import GM, Notice, say


def tell_gms(db: Connection, taken_at: datetime, now: datetime) -> None:
    """No rules are run and no state is written, so no game can stand in the way of a restore."""
    writer, rulesets = OutboxWriter(db, now), load_registry().rulesets
    for row in db.execute(select(games).where(games.c.stage != "ended").order_by(games.c.id)).all():
        try:
            state = rulesets[row.ruleset].state_type.model_validate_json(row.state)
            clock, day = state.house.clock, state.day
        except (KeyError, ValidationError):
            clock, day = HouseRules().clock, 0
        text = say("host.restored", at=clock.stamp(taken_at), running=row.stage == "running")
        writer.push(row, Notice(to=GM, text=text, day=day))
    writer.flush()
