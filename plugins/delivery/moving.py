"""`.gm 迁移` and `.迁入`, and what the codes of a move do."""

from datetime import timedelta

from bot import identity
from bot.commands.arguments import require_wanted
from bot.commands.call import Call, NotOurs
from bot.games import moving, seats
from bot.games.faults import tell_gm
from bot.store import codes, members, outbox
from bot.store.codes import Code
from bot.store.games import Game
from bot.store.members import Member
from plugins.gm import naming
from plugins.gm.people import at_table, tell, write_to
from rules.core.text.notices import GM, GROUP, Fact, Refusal, Text, Unsure, say
from rules.core.text.typed import CLOSING, Cursor, excerpt, fold, squash, whole

_ASKING_FOR_A_CODE = dict.fromkeys(("取码", "迁移码", "生成"), True)


def name_of(call: Call, member: Member) -> str:
    return call.game.ruleset.players(call.game.state).get(member.seat, member.nickname)


def move(call: Call) -> None:
    game, cursor = call.game, Cursor(call.argument)
    if whole(call.argument, _ASKING_FOR_A_CODE):
        code = codes.issue(call.db, call.now, "move", game.id, call.message.user_id)
        call.reply(say("moving.own_code", code=code, days=codes.GOOD_FOR["move"] // timedelta(days=1)))
    elif cursor.take_word(["重发"]):
        _reissue(call, "" if cursor.done or whole(cursor.rest(), {"全部": True}) else cursor.rest())
    elif call.message.game_id is None and call.message.account != game.account:
        require_wanted(call.command, call.argument)
        call.reply(say("delivery.moved"))
        moving.change_account(call.session, game, call.message.account)
    elif moving.unclaimed(call.db, game) or identity.is_unclaimed(game.group_id):
        call.reply(_progress(call))
    else:
        raise Refusal("delivery.already_here")


def _progress(call: Call) -> Text:
    game = call.game
    valid = {one.user_id for one in codes.standing(call.db, call.now, game_id=game.id, purpose="claim")}
    rows = [
        say(
            "moving.row",
            name=name_of(call, one),
            nickname=one.nickname,
            gm=one.seat == GM,
            by="" if identity.is_unclaimed(one.user_id) else naming.as_the_group_knows(call, one.user_id),
            has_code=one.user_id in valid,
        )
        for one in sorted(at_table(call), key=lambda one: identity.is_unclaimed(one.user_id))
        if one.seat != GROUP and one.user_id != call.message.user_id
    ]
    return say("moving.progress", rows=rows, no_group=identity.is_unclaimed(game.group_id), paused=_is_paused(call))


def _is_paused(call: Call) -> bool:
    return call.game.state.paused_at is not None


def _new_codes(call: Call, wanting: list[Member]) -> Text:
    rows: list[Fact] = []
    for one in sorted(wanting, key=lambda one: not one.plays):
        code = codes.issue(call.db, call.now, "claim", one.game_id, one.user_id)
        rows.append([one.nickname, name_of(call, one), one.seat == GM, code])
    return say("moving.codes", rows=rows)


def _reissue(call: Call, typed: str) -> None:
    wanting = moving.unclaimed(call.db, call.game)
    if typed:
        user_id = naming.among(call, typed, [one.user_id for one in at_table(call) if one.seat != GROUP])
        wanting = [one for one in wanting if one.user_id == user_id]
    if not wanting:
        raise Refusal("moving.nothing_to_reissue", typed=excerpt(typed))
    call.reply(say("moving.reissued"))
    call.reply(_new_codes(call, wanting))


def _whose_place(call: Call, game: Game, code: Code, typed: str) -> Member:
    gms = [one for one in members.of_game(call.db, game.id) if one.seat == GM and code.user_id in ("", one.user_id)]
    own = [one for one in gms if one.user_id == call.message.user_id]
    if own or len(gms) == 1:
        return (own or gms)[0]
    picked = fold(call.argument).rstrip(CLOSING).split()[-1]
    by_number = {str(number): one for number, one in enumerate(gms, 1)}
    if picked not in by_number:
        readings = [f".{call.command.name} {typed} {number}" for number in by_number]
        raise Unsure("moving.which_gm", readings, names=[one.nickname for one in gms])
    return by_number[picked]


def take_game(call: Call, game: Game, code: Code, typed: str) -> None:
    """Its sender becomes the GM whose code it is, and the game comes to the account that they wrote to."""
    session, account, user_id = call.session, call.message.account, call.message.user_id
    gm = _whose_place(call, game, code, typed)
    if (gm.user_id, game.account) == (user_id, account):
        raise Refusal("moving.same_bot")
    if gm.user_id != user_id:
        seats.require_free(call.db, game.id, user_id, GM)
    call.found_game = game
    if identity.share_ids(game.account, account):
        _take_game_nearby(call, gm)
        return
    call.member = moving.change_platform(session, game, account, gm, user_id)
    wanting = moving.unclaimed(call.db, game)
    mention = identity.platform_of(account) == identity.QQ_BOT
    call.reply(say("moving.arrived", mention=mention, paused=_is_paused(call), seats=bool(wanting)))
    if wanting:
        call.reply(_new_codes(call, wanting))


def _take_game_nearby(call: Call, gm: Member) -> None:
    """Everybody else keeps their id, and has nothing to claim."""
    game, message = call.game, call.message
    if game.account != message.account:
        call.reply(say("delivery.moved"))
        moving.change_account(call.session, game, message.account)
    if gm.user_id != message.user_id:
        call.member = moving.hand_place(call.session, game, gm, message.user_id)
        news = say("moving.new_gm", old=gm.nickname, new=naming.as_the_group_knows(call, message.user_id))
        tell(call, GROUP, news)
        if not identity.is_unclaimed(gm.user_id):
            write_to(call, gm.user_id, news)
        call.reply(say("gm.you_are_gm"))


def take_place(call: Call, game: Game, code: Code) -> None:
    session, user_id = call.session, call.message.user_id
    if not identity.share_ids(game.account, call.message.account):
        raise Refusal("people.other_bot")
    stand_in = next(one for one in members.of_game(call.db, game.id) if one.user_id == code.user_id)
    try:
        seats.require_free(call.db, game.id, user_id, stand_in.seat)
    except Refusal as refusal:
        raise Refusal("moving.cannot_claim", why=refusal.text) from None
    call.found_game, call.member = game, moving.hand_place(session, game, stand_in, user_id)
    name, waiting = name_of(call, stand_in), outbox.owed_to(call.db, game.id, user_id)
    resumed = moving.resume_if_all_are_back(session, game, stand_in.seat)
    by, left = naming.as_the_group_knows(call, user_id), len(moving.unclaimed(call.db, game))
    claimed = say("moving.claimed", name=name, gm=not stand_in.plays, by=by, left=left, resumed=resumed)
    tell_gm(session, game.id, claimed, but=user_id)
    if game.ruleset.gm_competes(game.state) or not stand_in.plays:
        # Players should know who can read their secrets, and a GM who competes has held every code.
        tell(call, GROUP, say("moving.claimed_openly", nickname=stand_in.nickname, by=by))
    call.reply(say("moving.welcome", name=name, gm=not stand_in.plays, mail=bool(waiting), paused=_is_paused(call)))
    on_their_way = {key for message in waiting for key in message.prompts.splitlines()}
    asked = {one.key for one in game.state.prompts_for(stand_in.seat) if one.announced}
    if stand_in.plays and asked - on_their_way:
        call.apply("todo", "")


def bring_in(call: Call) -> None:
    """The GM is known by then, so nothing need be typed in the group that a bystander could use."""
    message = call.message
    hosted = [call.session.game(one.game_id) for one in members.of_user(call.db, message.user_id) if one.seat == GM]
    homeless = [
        game
        for game in hosted
        if game.stage != "ended" and game.account == message.account and identity.is_unclaimed(game.group_id)
    ]
    if message.game_id is not None:
        raise Refusal("people.not_on_a_page")
    if not (homeless or message.mentioned or call.found_game):
        raise NotOurs
    if not homeless:
        raise Refusal("moving.nothing_to_bring", pairing=message.alias == message.user_id and not hosted)
    if call.found_game:
        raise Refusal("moving.group_taken")
    wanted = squash(call.argument).rstrip(CLOSING)
    named = [one for one in homeless if wanted == str(one.id)] or [
        one for one in homeless if wanted in ("", squash(one.name).rstrip(CLOSING))
    ]
    if len(named) != 1:
        raise Refusal("moving.which_game", games=[[one.id, one.name] for one in homeless])
    game = call.found_game = named[0]
    moving.change_group(call.session, game, str(message.group_id))
    resumed = moving.resume_if_all_are_back(call.session, game)
    waited_for = [one for one in moving.unclaimed(call.db, game) if one.plays]
    mention = identity.platform_of(message.account) == identity.QQ_BOT
    call.reply(say("moving.brought_in", gm=call.nickname, claiming=bool(waited_for), mention=mention))
    if resumed:
        tell_gm(call.session, game.id, say("moving.all_back"))
