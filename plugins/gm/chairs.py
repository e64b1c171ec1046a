"""Who plays and who runs the game: acting for a player, replacing one, simulated players and other GMs."""

import unicodedata

from bot import identity, seats
from bot.call import Call
from bot.commands import PREFIXES, Who
from bot.messages import split_number
from bot.post import Address, headed
from bot.store import games, history, mail, members
from bot.store.members import Member, Offer
from rules.core import desk
from rules.core.notices import GM, GROUP, Fact, Notice, Refusal, Text, say
from rules.core.typed import CLOSING, Cursor, excerpt, fold, squash, whole

LONGEST_ACCOUNT = 64
REPORTS_FOR_A_NEWCOMER = 3
_CANCEL = dict.fromkeys(("取消", "收回", "关", "结束"), True)


def _take_character(call: Call, cursor: Cursor) -> str:
    return desk.take_character(call.game.ruleset, call.game.state, cursor, call.command.example)


def _name(call: Call, seat: str) -> str:
    return desk.seat_names(call.game.ruleset, call.game.state).get(seat, "")


def _table(call: Call) -> list[Member]:
    return members.of_game(call.db, call.game.id)


def _write(call: Call, user_id: str, text: Text) -> None:
    """To an account rather than to a seat."""
    call.session.post.send(Address(call.game.account, True, user_id), headed(text, call.game.name), "notice")


def _tell(call: Call, audience: str, text: Text) -> None:
    call.session.post.push(call.game, Notice(to=audience, text=text, day=call.game.state.day))


def _take_account(call: Call, cursor: Cursor) -> str:
    """An account's id, a mention of it, or the nickname of someone at the table. It is on the game's platform."""
    table = _table(call)
    word = cursor.word()
    typed = unicodedata.normalize("NFKC", word).lstrip("@").rstrip(".。")
    named = {one.user_id for one in table if squash(one.nickname) == squash(typed)}
    if len(named) == 1 and typed not in {identity.bare(one.user_id) for one in table}:
        return named.pop()
    # The sender's own id shows whether this platform's ids are numbers.
    numeric = identity.bare(call.message.user_id).isdigit()
    typed = typed.lower().removeprefix("qq") if numeric else typed
    user_id = identity.beside(call.game.account, typed)
    if not 0 < len(typed) <= LONGEST_ACCOUNT or user_id == call.game.account or (numeric and not typed.isdigit()):
        raise Refusal("gm.bad_account", typed=excerpt(word), example=call.command.example)
    return user_id


def _is_cancelled(call: Call, cursor: Cursor) -> bool:
    """Whether the rest says 取消. Anything else there is an error."""
    cancelled = bool(cursor.take(_CANCEL))
    if not cursor.done:
        raise Refusal("gm.stray_words", typed=excerpt(cursor.rest()), example=call.command.example)
    return cancelled


def act_for(call: Call) -> None:
    game, cursor = call.game, Cursor(call.argument)
    seat = _take_character(call, cursor)
    order = cursor.rest()
    typed = call.session.host.registry.table.look_up(order[1:] if fold(order[:1]) in PREFIXES else order)
    rows = [row for row in typed.rows if row.ruleset in (None, game.ruleset.id) and row.who in (Who.PLAYER, Who.TABLE)]
    # A command without a verb acts on the account, as a personal link does, and not on the character.
    verb = next((row.verb for row in rows if row.verb), None)
    if verb is None:
        raise Refusal("gm.cannot_act", typed=excerpt(order), name=_name(call, seat))
    if game.ruleset.gm_competes(game.state) and verb in game.ruleset.guarded_verbs:
        raise Refusal("gm.not_for_an_opponent")
    text = typed.argument
    if verb == "choose" and (number := Cursor(text).number()) is not None:
        text = str(split_number(number)[0])
    given = call.input(verb, text, actor=seat).model_copy(update={"proxy": True})
    for reply in call.session.apply(game, given, override=True):
        call.reply(reply)


def automate(call: Call) -> None:
    cursor = Cursor(call.argument)
    seat = _take_character(call, cursor)
    cursor.take_word(["开"])
    if not _is_cancelled(call, cursor):
        call.apply("automate", seat)
        return
    if seat not in {one.seat for one in _table(call)}:
        raise Refusal("gm.nobody_to_take_back", name=_name(call, seat))
    call.apply("take_back", seat)
    _tell(call, seat, say("gm.yours_again"))


def come_back(call: Call) -> None:
    call.apply("take_back", call.actor)
    _tell(call, GM, say("gm.came_back", name=_name(call, call.actor)))


def replace_player(call: Call) -> None:
    cursor = Cursor(call.argument)
    seat = _take_character(call, cursor)
    if whole(cursor.rest(), _CANCEL):
        _cancel_offer(call, seat)
        return
    user_id = _take_newcomer(call, cursor, seat)
    _offer(call, user_id, seat)
    former = [one.seat for one in members.tenures_of(call.db, call.game.id) if one.user_id == user_id]
    if knows := [name for other in former if other != seat and (name := _name(call, other))]:
        call.reply(say("gm.knows_another_seat", names=knows))


def _take_newcomer(call: Call, cursor: Cursor, seat: str) -> str:
    user_id = _take_account(call, cursor)
    if not cursor.done:
        raise Refusal("gm.stray_words", typed=excerpt(cursor.rest()), example=call.command.example)
    _require_free(call, user_id, seat)
    return user_id


def _require_free(call: Call, user_id: str, seat: str) -> None:
    seats.require_eligible(call.db, call.game.id, user_id, seat)
    if any(one.user_id == user_id and one.plays for one in _table(call)):
        raise Refusal("gm.already_seated")


def _offer(call: Call, user_id: str, seat: str) -> None:
    members.add_offer(call.db, Offer(call.game.id, user_id, seat, call.message.user_id, call.now.timestamp()))
    # Until it is accepted, not even the character's name is told: the account may be a mistyped one.
    by = call.message.nickname or identity.bare(call.message.user_id)
    _write(call, user_id, say("gm.invitation", gm=seat == GM, by=by))
    call.reply(say("gm.invited", account=identity.bare(user_id), name=_name(call, seat), gm=seat == GM))


def _cancel_offer(call: Call, seat: str) -> None:
    if not members.drop_offers(call.db, call.game.id, seat=seat):
        raise Refusal("gm.no_offer_made")
    call.reply(say("gm.offer_cancelled"))


def _take_offer(call: Call) -> Offer:
    offers = members.offers_to(call.db, call.message.user_id)
    names = {offer: call.session.game(offer.game_id).name for offer in offers if call.message.game_id is None}
    wanted = {squash(call.argument), squash(call.argument).rstrip(CLOSING)}
    fitting = [offer for offer, name in names.items() if wanted & {"", squash(name), str(offer.game_id)}]
    if len(fitting) != 1:
        listed: list[Fact] = [[offer.game_id, name] for offer, name in names.items()]
        raise Refusal("gm.which_offer", command=call.command.name, offers=listed)
    call.found_game = call.session.game(fitting[0].game_id)
    return fitting[0]


def decline(call: Call) -> None:
    offer = _take_offer(call)
    members.drop_offers(call.db, offer.game_id, user_id=offer.user_id)
    call.reply(say("gm.you_declined"))
    _tell(call, GM, say("gm.declined", account=identity.bare(offer.user_id)))


def accept(call: Call) -> None:
    offer = _take_offer(call)
    if offer.seat != GM and not _name(call, offer.seat):
        raise Refusal("gm.seat_is_gone")
    _require_free(call, offer.user_id, offer.seat)
    leaving = [one for one in _table(call) if one.seat == offer.seat and (one.plays or one.user_id == offer.offered_by)]
    call.member = seats.take(call.db, offer.game_id, offer.user_id, offer.seat, call.message.nickname)
    if offer.seat == GM:
        call.reply(say("gm.you_are_gm"))
        _step_down(call, leaving[0], call.member)
        return
    name = _name(call, offer.seat)
    for old in leaving:
        seats.vacate(call.db, old)
        _write(call, old.user_id, say("gm.you_are_replaced", name=name))
    _tell(call, GM, say("gm.replaced", name=name, player=call.member.nickname, account=identity.bare(offer.user_id)))
    letters = mail.latest(call.db, offer.game_id, offer.seat, 1)
    reports = history.latest_reports(call.db, offer.game_id, offer.seat, REPORTS_FOR_A_NEWCOMER)
    count = letters[0].serial if letters else 0
    call.reply(say("gm.welcome", name=name, count=count, reports=reports))
    call.apply("take_over", call.member.nickname)
    call.reply(say("gm.review_orders"))


def add_gm(call: Call) -> None:
    cursor, table = Cursor(call.argument), _table(call)
    if cursor.done:
        call.reply(say("gm.table", rows=[_roll_call(call, one) for one in sorted(table, key=lambda one: one.plays)]))
        return
    user_id = _take_account(call, cursor)
    member = next((one for one in table if one.user_id == user_id), None)
    if _is_cancelled(call, cursor):
        if member is None or member.seat != GM:
            raise Refusal("gm.not_a_gm", account=identity.bare(user_id))
        if sum(one.seat == GM for one in table) == 1:
            raise Refusal("gm.last_gm")
        seats.vacate(call.db, member)
        _write(call, user_id, say("gm.no_longer_gm"))
        announced = say("gm.gm_removed", name=member.nickname)
    else:
        if member and member.seat == GM:
            raise Refusal("gm.already_gm", account=identity.bare(user_id))
        member = seats.take(call.db, call.game.id, user_id, GM, member.nickname if member else "")
        _write(call, user_id, say("gm.you_are_gm"))
        announced = say("gm.gm_added", name=member.nickname)
    # Players should know who can read their secrets.
    _tell(call, GROUP, announced)
    call.reply(announced)


def _roll_call(call: Call, member: Member) -> Text:
    return say(
        "gm.table_row",
        role=member.seat if not member.plays else "",
        name=_name(call, member.seat),
        nickname=member.nickname,
        account=identity.bare(member.user_id),
        automated=member.seat in call.game.state.automated,
    )


def hand_over(call: Call) -> None:
    assert call.member is not None
    if whole(call.argument, _CANCEL):
        _cancel_offer(call, GM)
        return
    user_id = _take_newcomer(call, Cursor(call.argument), GM)
    if user_id == call.member.user_id:
        raise Refusal("gm.already_gm", account=identity.bare(user_id))
    if heir := next((one for one in _table(call) if (one.user_id, one.seat) == (user_id, GM)), None):
        _step_down(call, call.member, heir)
    else:
        # A mistyped account must not leave the game without a GM.
        _offer(call, user_id, GM)


def _step_down(call: Call, old: Member, heir: Member) -> None:
    seats.vacate(call.db, old)
    members.add(call.db, old.game_id, old.user_id, GROUP, old.nickname)
    games.note_tended(call.db, call.game, call.now)
    _write(call, old.user_id, say("gm.you_handed_over", name=heir.nickname))
    _tell(call, GROUP, say("gm.handed_over", old=old.nickname, new=heir.nickname))
