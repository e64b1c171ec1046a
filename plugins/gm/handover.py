"""Giving a seat or the GM's place to another account, once it has accepted."""

from bot import identity
from bot.commands.call import Call
from bot.games import seats
from bot.store import codes, games, history, inbox, members, speakers
from bot.store.codes import Code, Purpose
from bot.store.games import Game
from bot.store.members import Member, Offer
from plugins.gm import inviting, naming
from plugins.gm.people import at_table, character_name, take_seat, tell, write_to
from rules.core.text.notices import GM, GROUP, Fact, Refusal, Text, say
from rules.core.text.typed import CANCEL, CLOSING, Cursor, excerpt, squash, whole

REPORTS_FOR_A_NEWCOMER = 3
MOST_CO_GMS_INVITED = 3
_BY_CODE = {"邀请码": True}


def replace_player(call: Call) -> None:
    cursor = Cursor(call.argument)
    seat = take_seat(call, cursor)
    if user_id := _newcomer(call, cursor.rest(), "seat", seat):
        _offer(call, user_id, "seat", seat)
        former = [one.seat for one in members.tenures_of(call.db, call.game.id) if one.user_id == user_id]
        if knows := [name for other in former if other != seat and (name := character_name(call, other))]:
            call.reply(say("gm.knows_another_seat", names=knows))


def _newcomer(call: Call, argument: str, purpose: Purpose, seat: str) -> str | None:
    """None if the GM has asked for a code or withdrawn the offer instead, which is then done."""
    typed, cancelled = naming.without_cancel(argument)
    if whole(typed, CANCEL) or (cancelled and whole(typed, _BY_CODE)):
        _cancel_offer(call, purpose, seat)
    elif cancelled:
        raise Refusal("gm.stray_words", typed=excerpt(typed), example=call.command.example)
    elif whole(typed, _BY_CODE):
        inviting.issue_code(call, purpose, seat)
    else:
        user_id = naming.anyone(call, typed)
        _require_free(call, user_id, seat)
        return user_id
    return None


def _require_free(call: Call, user_id: str, seat: str) -> None:
    seats.require_eligible(call.db, call.game.id, user_id, seat)
    if any(one.user_id == user_id and one.plays for one in at_table(call)):
        raise Refusal("gm.already_seated")


def _offer(call: Call, user_id: str, purpose: Purpose, seat: str) -> None:
    shared = purpose == "share"
    how = inviting.invite(call, user_id, seat, shared=shared)
    if not shared:
        codes.drop(call.db, game_id=call.game.id, purpose=purpose, seat=seat)
    name, who, account = character_name(call, seat), naming.as_the_group_knows(call, user_id), identity.shown(user_id)
    call.reply(say("gm.invited", who=who, account=account, name=name, gm=seat == GM, shared=shared, how=how))


def _cancel_offer(call: Call, purpose: Purpose, seat: str) -> None:
    if not inviting.withdraw(call, purpose, seat):
        raise Refusal("gm.no_offer_made")
    call.reply(say("gm.offer_cancelled"))


def _take_offer(call: Call) -> Offer:
    offers = members.offers_to(call.db, call.message.user_id)
    # A page knows of its own game alone.
    offers = [offer for offer in offers if call.message.game_id in (None, offer.game_id)]
    names = {offer: call.session.game(offer.game_id).name for offer in offers}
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
    inviting.note_answer(call, offer, accepted=False)
    call.reply(say("gm.you_declined"))
    tell(call, GM, say("gm.declined", account=naming.as_the_group_knows(call, offer.user_id)))


def accept(call: Call) -> None:
    _take_up(call, _take_offer(call))


def accept_code(call: Call, game: Game, code: Code) -> None:
    user_id = call.message.user_id
    if not identity.share_ids(game.account, call.message.account):
        raise Refusal("people.other_bot")
    if user_id == code.user_id:
        raise Refusal("people.own_invitation")
    if code.purpose == "share":
        seats.require_free(call.db, game.id, user_id, GM)
    call.found_game = game
    _take_up(call, Offer(game.id, user_id, code.seat, code.user_id, call.now.timestamp(), code.purpose == "share"))


def _take_up(call: Call, offer: Offer) -> None:
    if offer.seat != GM and not character_name(call, offer.seat):
        raise Refusal("gm.seat_is_gone")
    _require_free(call, offer.user_id, offer.seat)
    leaving = [
        one for one in at_table(call) if one.seat == offer.seat and (one.plays or one.user_id == offer.offered_by)
    ]
    in_group = call.message.nickname or speakers.nickname_in(call.db, call.game.group_id, offer.user_id)
    known_as = next((one.nickname for one in at_table(call) if one.user_id == offer.user_id), in_group)
    call.member = seats.take(call.db, offer.game_id, offer.user_id, offer.seat, known_as)
    inviting.note_answer(call, offer, accepted=True)
    if offer.seat == GM:
        call.reply(say("gm.you_are_gm"))
        if offer.shared:
            _join_the_gms(call, call.member)
        else:
            _step_down(call, leaving[0], call.member)
        return
    name = character_name(call, offer.seat)
    for old in leaving:
        seats.vacate(call.db, old)
        write_to(call, old.user_id, say("gm.you_are_replaced", name=name))
    tell(call, GM, say("gm.replaced", name=name, player=call.member.nickname, account=identity.shown(offer.user_id)))
    entries = inbox.latest(call.db, offer.game_id, offer.seat, 1)
    reports = history.latest_reports(call.db, offer.game_id, offer.seat, REPORTS_FOR_A_NEWCOMER)
    count = entries[0].serial if entries else 0
    call.reply(say("gm.welcome", name=name, count=count, reports=reports))
    call.apply("take_over", call.member.nickname)
    call.reply(say("gm.review_orders"))


def add_gm(call: Call) -> None:
    table, offers = at_table(call), members.offers_of(call.db, call.game.id)
    if Cursor(call.argument).done:
        rows = [_roll_call(call, one) for one in sorted(table, key=lambda one: one.plays)]
        invited = [naming.as_the_group_knows(call, one.user_id) for one in offers]
        call.reply(say("gm.table", rows=rows + [say("invitations.waiting", accounts=invited)] * bool(offers)))
        return
    gms, shared = {one.user_id: one for one in table if one.seat == GM}, [one.user_id for one in offers if one.shared]
    typed, cancelled = naming.without_cancel(call.argument)
    if cancelled and not whole(typed, _BY_CODE):
        if (user_id := naming.among(call, typed, [*gms, *shared])) is None:
            raise Refusal("gm.not_a_gm", account=excerpt(typed))
        if user_id in gms:
            _remove_gm(call, gms[user_id])
        else:
            members.drop_offers(call.db, call.game.id, user_id=user_id)
            call.reply(say("gm.offer_cancelled"))
    elif user_id := _newcomer(call, call.argument, "share", GM):
        if user_id in gms:
            raise Refusal("gm.already_gm", account=naming.as_the_group_knows(call, user_id))
        if len(others := [one for one in shared if one != user_id]) >= MOST_CO_GMS_INVITED:
            raise Refusal("invitations.too_many_open", most=MOST_CO_GMS_INVITED, account=identity.shown(others[0]))
        _offer(call, user_id, "share", GM)


def _remove_gm(call: Call, member: Member) -> None:
    if sum(one.seat == GM for one in at_table(call)) == 1:
        raise Refusal("gm.last_gm")
    seats.vacate(call.db, member)
    write_to(call, member.user_id, say("gm.no_longer_gm"))
    tell(call, GROUP, announced := say("gm.gm_removed", name=member.nickname))
    call.reply(announced)


def _join_the_gms(call: Call, newcomer: Member) -> None:
    # Players should know who can read their secrets.
    tell(call, GROUP, announced := say("gm.gm_added", name=newcomer.nickname))
    for other in at_table(call):
        if other.seat == GM and other.user_id != newcomer.user_id:
            write_to(call, other.user_id, announced)


def _roll_call(call: Call, member: Member) -> Text:
    return say(
        "gm.table_row",
        role=member.seat if not member.plays else "",
        name=character_name(call, member.seat),
        nickname=member.nickname,
        account=identity.shown(member.user_id),
        automated=member.seat in call.game.state.automated,
    )


def hand_over(call: Call) -> None:
    assert call.member is not None
    if (user_id := _newcomer(call, call.argument, "succeed", GM)) is None:
        return
    if user_id == call.member.user_id:
        raise Refusal("gm.already_gm", account=naming.as_the_group_knows(call, user_id))
    if identity.is_unclaimed(user_id):
        raise Refusal("moving.heir_unclaimed")
    if heir := next((one for one in at_table(call) if (one.user_id, one.seat) == (user_id, GM)), None):
        _step_down(call, call.member, heir)
    else:
        # A mistyped account must not leave the game without a GM.
        _offer(call, user_id, "succeed", GM)


def _step_down(call: Call, old: Member, heir: Member) -> None:
    seats.vacate(call.db, old)
    members.add(call.db, old.game_id, old.user_id, GROUP, old.nickname)
    games.note_tended(call.db, call.game, call.now)
    write_to(call, old.user_id, say("gm.you_handed_over", name=heir.nickname))
    tell(call, GROUP, say("gm.handed_over", old=old.nickname, new=heir.nickname))
