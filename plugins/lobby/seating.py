"""Opening a game, taking a seat, and choosing among one's games."""

from collections.abc import Iterator
from datetime import timedelta

from bot import identity
from bot.commands.arguments import require_wanted
from bot.commands.call import Call, Viewer
from bot.commands.router import route
from bot.games import seats
from bot.store import games, members, users
from bot.store.members import Member
from rules.core.forms import Form
from rules.core.text.lookalikes import heading_fault, honest
from rules.core.text.notices import GM, GROUP, Fact, Refusal, say
from rules.core.text.typed import CANCEL, CLOSING, MAX_NAME, Cursor, excerpt, limited, squash, whole

ABANDONED_AFTER = timedelta(days=14)
HELD_FOR = timedelta(minutes=30)


def take_seat(call: Call, game_id: int, seat: str) -> Member:
    return seats.take(call.db, game_id, call.message.user_id, seat, call.message.nickname)


def open_game(call: Call) -> None:
    if call.found_game:
        raise Refusal("lobby.already_open")
    host, message = call.host, call.message
    rulesets = host.registry.rulesets.values()
    cursor = Cursor(call.argument)
    ruleset = cursor.take({name: ruleset for ruleset in rulesets for name in ruleset.names})
    if ruleset is None:
        raise Refusal("lobby.which_ruleset", rulesets=[[one.names[0], one.title] for one in rulesets])
    name = limited(" ".join(cursor.rest().split()), MAX_NAME) or f"{ruleset.names[0]}团"
    honest(name, f".开团 {ruleset.names[0]} 冬木", check=heading_fault)
    earlier = map(ruleset.state_type.model_validate_json, games.states_in(call.db, str(message.group_id), ruleset.id))
    state, pack = ruleset.opening(host.new_seed(), host.starters(ruleset), earlier)
    with call.db.begin_nested():
        game_id = games.create(
            call.db,
            ruleset.id,
            name,
            message.account,
            str(message.group_id),
            pack,
            state,
            call.now,
        )
        call.member = take_seat(call, game_id, GM)
    call.found_game = call.session.game(game_id)
    call.reply(say("lobby.opened", title=ruleset.title, gm=call.member.nickname, setting_up=ruleset.setting_up))


def _require_outsider(call: Call) -> None:
    if call.member and call.member.seat != GROUP:
        raise Refusal("lobby.gm_cannot_play" if call.member.seat == GM else "lobby.already_joined")


def join(call: Call) -> None:
    _require_outsider(call)
    if call.game.state.stage != "lobby":
        raise Refusal("lobby.closed")
    with call.db.begin_nested():
        member = take_seat(call, call.game.id, members.seat_for(call.message.user_id))
        call.apply("join", member.nickname, actor=member.seat)


def leave(call: Call) -> None:
    member = call.member
    if member is None:
        raise Refusal("lobby.not_joined")
    if member.seat == GM:
        raise Refusal("lobby.gm_cannot_leave")
    if member.plays:
        if call.game.state.stage != "lobby":
            raise Refusal("lobby.cannot_leave")
        call.apply("leave", "", actor=member.seat)
    seats.vacate(call.db, member)
    call.reply(say("lobby.left", name=member.nickname))


def watch(call: Call) -> None:
    if whole(call.argument, CANCEL):
        # A player who types this must not lose their seat.
        if call.member is None or call.member.seat != GROUP:
            raise Refusal("names.not_watching")
        leave(call)
        return
    require_wanted(call.command, call.argument)
    _require_outsider(call)
    call.reply(say("lobby.watching", name=take_seat(call, call.game.id, GROUP).nickname))


def disband(call: Call) -> None:
    started = call.game.state.stage != "lobby"
    if call.member is None or call.member.seat != GM:
        moderator = call.message.group_admin or identity.is_listed(call.message.user_id, call.host.superusers)
        abandoned = call.now.timestamp() - call.game.tended_at >= ABANDONED_AFTER.total_seconds()
        if not moderator or (started and not abandoned):
            raise Refusal("lobby.cannot_disband", days=ABANDONED_AFTER.days)
    require_wanted(call.command, call.argument)
    if started and squash(call.argument).rstrip(CLOSING) != "确认":
        raise Refusal("lobby.confirm_disband")
    call.session.apply(call.game, call.input("end", "", actor=GM))


def disband_forms(viewer: Viewer) -> Iterator[Form]:
    """Once the game has begun, `.gm 结束` does the same with time to think again."""
    if viewer.member.seat == GM and viewer.game.state.stage == "lobby":
        confirm = "解散本团？报名和建好的卡都不会保留。"
        yield Form("散团", shape="button", confirm=confirm, section="setup", tone="danger")


def switch(call: Call) -> None:
    message = call.message
    live = [one for one in members.of_user(call.db, message.user_id) if one.stage != "ended"]
    live = [one for one in live if message.game_id in (None, one.game_id)]
    if not live:
        raise Refusal("host.no_game", over=[])
    user = users.load(call.db, message.user_id)
    wanted = {squash(call.argument), squash(call.argument).rstrip(CLOSING)}
    named = [one for one in live if str(one.number) in wanted] or [
        one for one in live if squash(one.game_name) in wanted
    ]
    if len(named) != 1:
        listed: list[Fact] = [[one.number, one.game_name, one.game_id == user.current_game] for one in live]
        raise Refusal("lobby.your_games", games=listed, typed=excerpt(call.argument))
    call.reply(say("lobby.switched", name=named[0].game_name))
    if message.game_id is not None:
        # A page opens one game. It must not steer the chat, nor see what waits there for another.
        return
    users.save(call.db, users.User(user.id, named[0].game_id))
    if user.held and user.held_at:
        if call.now.timestamp() - user.held_at > HELD_FOR.total_seconds():
            call.reply(say("lobby.held_too_long", text=user.held))
        else:
            held = call.host.registry.table.read(user.held, private=True)
            call.result.replies += route(call.host, call.session, message, held).replies
