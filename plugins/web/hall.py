"""The host's page: practice tables, and games that no chat bot carries. It shows no game's secrets."""

from fastapi import Request, Response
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
from plugins.web.practice import Practices
from rules.core.text.notices import GM, GROUP, Notice, say


def _open_game(host: Host, session: Session, base: str, command: str, nickname: str) -> Feedback:
    group_id, user_id = (identity.beside(links.ACCOUNT, links.new_id()) for _ in range(2))
    message = Incoming(links.ACCOUNT, user_id, group_id, command, session.now, nickname=nickname)
    replies = host.carry_out(session, message, host.read(message)[:1]).words
    if (game_id := games.latest_in_group(session.db, group_id)) is None:
        return Feedback(replies)
    (gm,) = members.of_game(session.db, game_id)
    link = links.address(base, links.issue(session.db, gm))
    return Feedback([render(say("web.opened"), session.game(game_id).name)], accepted=True, link=link)


def _reissue(session: Session, base: str, game_id: int | None, bare_id: str) -> Feedback:
    """For a GM who has lost the link. The table is told, since the host could now read its secrets."""
    for listed, name, gm in _gms(session):
        if (listed, identity.bare(gm.user_id)) == (game_id, bare_id):
            game = session.game(listed)
            session.outbox.push(game, Notice(to=GROUP, text=say("web.gm_relinked", gm=gm.nickname), day=game.state.day))
            link = links.address(base, links.issue(session.db, gm))
            return Feedback([render(say("web.reissued"), name)], accepted=True, link=link)
    return pages.refused(say("web.no_such_page"))


def _gms(session: Session) -> list[tuple[int, str, members.Member]]:
    table = schema.games.c
    live = select(table.id, table.name).where(table.account == links.ACCOUNT, table.stage != "ended")
    return [
        (game_id, name, member)
        for game_id, name in session.db.execute(live.order_by(table.id.desc())).all()
        for member in members.of_game(session.db, game_id)
        if member.seat == GM
    ]


async def answer(runtime: Runtime, practices: Practices, request: Request) -> Response:
    rulesets, settings, feedback = runtime.host.registry.rulesets, runtime.settings, None
    if request.method == "POST":
        base = settings.public_url or str(request.base_url).rstrip("/")
        async with pages.posted(request) as form:
            wanted, ruleset = form.get("do"), rulesets.get(pages.text_of(form, "rules"))
            name, nickname = (" ".join(pages.text_of(form, key).split()) for key in ("name", "nickname"))
            game_id, bare_id = pages.number_in(form.get("game")), pages.text_of(form, "gm")
        if wanted == "practice" and ruleset:
            return pages.redirect(await practices.open(ruleset))
        if wanted == "open" and ruleset:
            command = f".开团 {ruleset.names[0]} {name}"
            feedback = await runtime.jobs.run(
                lambda session: _open_game(runtime.host, session, base, command, nickname or "GM")
            )
        elif wanted == "reissue":
            feedback = await runtime.jobs.run(lambda session: _reissue(session, base, game_id, bare_id))
        else:
            feedback = pages.refused(say("web.bad_form"))
    facts = {
        "rulesets": list(rulesets.values()),
        "gms": await runtime.jobs.run(_gms),
        "public_url": settings.public_url,
    }
    facts["blurbs"] = {name: screen.blurb for name, screen in runtime.host.registry.screens.items()}
    facts["bare"] = identity.bare
    return pages.page("hall", facts, feedback)
