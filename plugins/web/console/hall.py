"""Practice tables, and games that no chat bot carries."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sqlalchemy import select

from bot import identity
from bot.chat import Incoming
from bot.games.session import Session
from bot.host import Host
from bot.messages import render
from bot.server.runtime import Runtime
from bot.store import games, members, schema
from plugins.web import links, pages
from plugins.web.pages import Feedback
from rules.core.ruleset import Turn
from rules.core.text.notices import GM, GROUP, Notice, say

# Each takes reading a whole game, so older ones are listed without.
MOST_RESULTS = 20


def open_game(host: Host, base: str, fields: Mapping[str, str], session: Session) -> Feedback:
    if (ruleset := host.registry.rulesets.get(fields.get("rules", ""))) is None:
        return pages.refused(say("web.bad_form"))
    name, nickname = (" ".join(fields.get(key, "").split()) for key in ("name", "nickname"))
    command = f".开团 {ruleset.names[0]} {name}"
    group_id, user_id = (identity.beside(links.ACCOUNT, links.new_id()) for _ in range(2))
    message = Incoming(links.ACCOUNT, user_id, group_id, command, session.now, nickname=nickname or "GM")
    replies = host.carry_out(session, message, host.read(message)[:1]).words
    if (game_id := games.latest_in_group(session.db, group_id)) is None:
        return Feedback(replies)
    (gm,) = members.of_game(session.db, game_id)
    link = links.address(base, links.issue(session.db, gm))
    return Feedback([render(say("web.opened"), session.game(game_id).name)], accepted=True, link=link)


def reissue(base: str, fields: Mapping[str, str], session: Session) -> Feedback:
    """For a GM who has lost the link. The table is told, since the host could now read its secrets."""
    for listed, name, gm in _gms(session):
        if (listed, identity.bare(gm.user_id)) == (pages.number_in(fields.get("game")), fields.get("gm")):
            game = session.game(listed)
            session.outbox.push(game, Notice(to=GROUP, text=say("web.gm_relinked", gm=gm.nickname), day=game.state.day))
            link = links.address(base, links.issue(session.db, gm))
            return Feedback([render(say("web.reissued"), name)], accepted=True, link=link)
    return pages.refused(say("web.no_such_page"))


def _gms(session: Session) -> list[tuple[int, str, members.Member]]:
    table = schema.games.c
    own = select(table.id, table.name).where(table.account == links.ACCOUNT)
    return [
        (game_id, name, member)
        for game_id, name in session.db.execute(own.order_by(table.id.desc())).all()
        for member in members.of_game(session.db, game_id)
        if member.seat == GM
    ]


def _results(host: Host, session: Session) -> dict[int, str]:
    """By ended game: how it ended, as its group was told."""
    table = schema.games.c
    over = select(table.id).where(table.account == links.ACCOUNT, table.stage == "ended").order_by(table.id.desc())
    results = dict.fromkeys(session.db.scalars(over), "已结束")
    for game in map(session.game, list(results)[:MOST_RESULTS]):
        turn = Turn(game.ruleset, game.state, game.pack, session.now, GROUP).seen
        if ending := host.registry.screens[game.ruleset.id].ending(turn):
            results[game.id] = render(ending.headline, game.name, medium="page")
    return results


async def facts(runtime: Runtime) -> dict[str, Any]:
    registry = runtime.host.registry
    return {
        "rulesets": list(registry.rulesets.values()),
        "blurbs": {name: screen.blurb for name, screen in registry.screens.items()},
        "gms": await runtime.jobs.run(_gms),
        "results": await runtime.jobs.run(partial(_results, runtime.host)),
        "public_url": runtime.settings.public_url,
        "bare": identity.bare,
    }
