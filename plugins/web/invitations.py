"""An invitation's page. Opening it uses nothing up; only its button does.

The GM hands out invitations and never sees the personal links that they become, since a GM may be an opponent.
"""

import re
from dataclasses import replace

from fastapi import Request, Response

from bot import identity
from bot.chat import Incoming
from bot.games.session import Session
from bot.host import Host
from bot.server.runtime import Runtime
from bot.store import members
from plugins.web import links, pages
from plugins.web.links import Link
from plugins.web.pages import Feedback
from plugins.web.reader import NoSuchSeat
from rules.core import characters
from rules.core.text.notices import GM, GROUP, say
from rules.core.text.typed import MAX_NAME

REMEMBERED_SECONDS = 400 * 24 * 3600
_COOKIE = re.compile("seat-[0-9a-f]{16}")


def _cookie(token: str) -> str:
    return f"seat-{links.digest_of(token)[:16]}"


def remembered(request: Request, token: str) -> str | None:
    """The personal link that this browser got in place of an invitation or a link. People tap the old one again."""
    return request.cookies.get(_cookie(token))


def lead_on(runtime: Runtime, request: Request, old: str, new: str) -> Response:
    """To a new personal link, as every earlier way in will from now on, but only in this browser."""
    response = pages.redirect(f"{new}?new")
    secure = (runtime.settings.public_url or "").startswith("https:")
    kept = request.cookies.items()
    for name in (_cookie(old), *(name for name, value in kept if value == old and _COOKIE.fullmatch(name))):
        # With no path, it is sent only to the folder that the pages are in.
        response.set_cookie(name, new, REMEMBERED_SECONDS, path=None, secure=secure, httponly=True)
    return response


def _claim(host: Host, session: Session, invitation: Link, nickname: str) -> str | Feedback:
    """The newcomer's token, or why there is none. The commands are those that a group would have typed."""
    game, bare_id = session.game(invitation.game_id), links.new_id()
    user_id = identity.beside(game.account, bare_id)
    if game.state.stage == "ended" or invitation not in links.invitations(session.db, game.id):
        return pages.refused(say("web.no_such_page"))
    aloud = Incoming(game.account, user_id, game.group_id, "", session.now, nickname=nickname)
    by_gm = replace(aloud, user_id=invitation.user_id, group_id=None, nickname="GM", game_id=game.id)
    if invitation.place == links.NEW_PLAYER:
        script = [(aloud, ".报名")]
    elif invitation.place == GROUP:
        script = [(aloud, ".旁观")]
    else:
        name = characters.seat_names(game.ruleset, game.state).get(str(invitation.place), "")
        offer = ".gm 协管" if invitation.place == GM else f".gm 换人 {name}"
        script = [(by_gm, f"{offer} {bare_id}"), (replace(aloud, group_id=None), ".接受")]
    replies: list[str] = []
    for sender, text in script:
        message = replace(sender, text=text)
        replies = host.carry_out(session, message, host.read(message)).words
    member = next((one for one in members.of_game(session.db, game.id) if one.user_id == user_id), None)
    if member is None:
        # The last command is always the newcomer's own, if it can fail.
        return Feedback(replies)
    links.withdraw(session.db, invitation)
    return links.issue(session.db, member)


async def answer(runtime: Runtime, request: Request, invitation: Link) -> Response:
    feedback = None
    if request.method == "POST":
        async with pages.posted(request) as form:
            nickname = " ".join(pages.text_of(form, "nickname").split())
        if not 0 < len(nickname) <= MAX_NAME:
            feedback = pages.refused(say("web.needs_nickname", most=MAX_NAME))
        elif isinstance(
            claimed := await runtime.jobs.run(lambda session: _claim(runtime.host, session, invitation, nickname)),
            Feedback,
        ):
            feedback = claimed
        else:
            return lead_on(runtime, request, str(invitation.invitation), claimed)

    def describe(session: Session) -> dict[str, object] | None:
        game = session.game(invitation.game_id)
        facts = {"game": game.name, "rules": game.ruleset.title, "most": MAX_NAME}
        place = {links.NEW_PLAYER: "入座", GROUP: "旁观", GM: "协管"}.get(str(invitation.place), "接手角色")
        return None if game.state.stage == "ended" else facts | {"place": place}

    if (facts := await runtime.jobs.run(describe)) is None:
        raise NoSuchSeat
    return pages.page("invitation", facts, feedback)
