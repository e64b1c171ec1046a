"""Every game, as its group may see it, with counts of the mail that has not arrived."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Connection, Row, func, select

from bot import identity
from bot.games.library import Library
from bot.games.moving import issue_gm_code
from bot.games.session import Session
from bot.host import Host
from bot.messages import render
from bot.store import codes, schema
from bot.store.database import reader_of
from plugins.web import links, pages
from plugins.web.console.accounts import Account
from plugins.web.pages import Feedback
from plugins.web.reader import status_of
from rules.core.ruleset import Turn
from rules.core.text.notices import GROUP, Refusal, say
from rules.core.ui.screen import Status

GAMES_A_PAGE = 30


@dataclass(frozen=True)
class Listed:
    id: int
    name: str
    rules: str
    live: bool
    # None if it cannot be read.
    status: Status | None
    due: str
    # None for a game that no chat bot carries.
    group: str | None
    account: Account | None
    failed: int
    held: int


def _mail(which: ColumnElement[bool]) -> ColumnElement[int]:
    return select(func.count()).where(schema.outbox.c.game_id == schema.games.c.id, which).scalar_subquery()


def _held() -> ColumnElement[int]:
    """In a running game, as of the group's last message. Where all mail is held, a count that moved with each letter
    or question would tell who is alive and when others are asked."""
    games, mail, outbox = schema.games.c, schema.mail.c, schema.outbox.c
    public = select(mail.created_at).where(mail.game_id == games.id, mail.audience == GROUP).correlate(schema.games)
    known = outbox.created_at <= public.order_by(mail.serial.desc()).limit(1).scalar_subquery()
    return _mail((outbox.status == "pending") & outbox.held & ((games.stage != "running") | known))


def _public_status(host: Host, library: Library, db: Connection, row: Row[Any]) -> tuple[Status | None, str]:
    """And its deadline, in the game's own zone. Not `wake_at`, which would tell that somebody is being asked."""
    try:
        ruleset = library.rulesets[row.ruleset]
        state = ruleset.state_type.model_validate_json(row.state)
        pack = library.pack(db, ruleset, row.pack_digest)
    except (KeyError, ValidationError):
        return None, ""
    status = status_of(host.registry.screens[ruleset.id], Turn(ruleset, state, pack, datetime.now(UTC), GROUP))
    return status, state.house.clock.stamp(status.due) if status.due else ""


def facts(host: Host, accounts: Sequence[Account], page: int) -> dict[str, Any]:
    """It reads beside the database thread, and so holds up no order."""
    games, rulesets = schema.games.c, host.registry.rulesets
    library, by_id = Library(rulesets), {one.id: one for one in accounts}
    failed = _mail(schema.outbox.c.status == "failed").label("failed")
    query = select(schema.games, failed, _held().label("held"))
    query = query.order_by(games.live_group.is_(None), failed.desc(), games.id.desc())
    with (reader_of(host.engine) or host.engine).connect() as db:
        total, live = db.execute(select(func.count(), func.count(games.live_group))).one()
        last = max(1, -(-total // GAMES_A_PAGE))
        page = min(page, last)
        listed = [
            Listed(
                row.id,
                row.name,
                rulesets[row.ruleset].title if row.ruleset in rulesets else row.ruleset,
                row.live_group is not None,
                *_public_status(host, library, db, row),
                None if row.account == links.ACCOUNT else identity.shown(row.group_id),
                by_id.get(row.account),
                row.failed,
                row.held,
            )
            for row in db.execute(query.limit(GAMES_A_PAGE).offset((page - 1) * GAMES_A_PAGE)).all()
        ]
    return {"games": listed, "live": live, "ended": total - live, "page": page, "last_page": last}


def give_moving_code(game_id: int | None, session: Session) -> Feedback:
    games = schema.games.c
    name = session.db.scalar(select(games.name).where(games.id == game_id, games.account != links.ACCOUNT))
    if game_id is None or name is None:
        return pages.refused(say("web.bad_form"))
    try:
        code = issue_gm_code(session, game_id)
    except Refusal as refusal:
        return pages.refused(refusal.text)
    how = say("console.moving_code", days=codes.GOOD_FOR["move"].days)
    return Feedback([render(how, name)], accepted=True, to_copy=f".gm 迁移 {code}")
