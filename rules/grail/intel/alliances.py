"""Alliances: offering, making, leaving and betraying them."""

from rules.core import prompts
from rules.core.forms import Form, button
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor, excerpt
from rules.core.verbs import reads, verb
from rules.grail.intel import contacts, knowledge
from rules.grail.model import standing, tale
from rules.grail.model.parties import at_rest, choice
from rules.grail.model.seats import living_side
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import brief_gm, confide, label
from rules.grail.model.units import Offer, Side, Unit

ALLY = "ally"
ACCEPT, DECLINE = "accept", "decline"


def _purpose(offerer: str, asked: str) -> str:
    return f"{ALLY}/{offerer}/{asked}"


def _addressee(turn: GrailTurn, side: Side, made: Offer) -> str:
    return label(turn.state, side.seat, knowledge.subject(turn, side.numbered(made.whom)))


def _is_being_asked(state: GrailState, offerer: str, asked: str) -> bool:
    return any(prompt.purpose == _purpose(offerer, asked) for prompt in state.prompts)


def _drop_offer(turn: GrailTurn, offerer: str, asked: str) -> None:
    turn.state.sides[offerer].offers.pop(asked, None)
    for prompt in turn.state.prompts_for(asked):
        if prompt.purpose == _purpose(offerer, asked):
            prompts.withdraw(turn, prompt)


def _set_friends(state: GrailState, pair: tuple[str, str], *, friends: bool) -> None:
    for battle in state.battles:
        teams = [team for team in battle.teams if team.side in pair]
        for team, other in zip(teams, reversed(teams), strict=True) if len(teams) == 2 else ():
            team.friends = [side for side in team.friends if side != other.side] + [other.side] * friends


def _say_to(turn: GrailTurn, seat: str, key: str, **facts: str | int) -> None:
    if seat == turn.actor:
        turn.reply(say(key, **facts))
    elif turn.state.in_play(seat):
        turn.tell(seat, say(key, **facts))


def form(turn: GrailTurn, first: str, second: str) -> None:
    """Each learns who the other's master is."""
    state = turn.state
    for seat, other in ((first, second), (second, first)):
        side, master = state.sides[seat], state.units[other]
        _drop_offer(turn, seat, other)
        side.allies.append(other)
        side.score("结盟")
        was = label(state, seat, contacts.face(turn, other, seat))
        knowledge.identify(turn, seat, master, "结盟")
        side.known[other].contact = True
        state.reach(seat)
        _say_to(turn, seat, "grail.alliance.made", was=was, name=master.name, explain=side.first_time(ALLY))
    _set_friends(state, (first, second), friends=True)
    made = say("grail.tale.alliance", first=state.units[first].name, second=state.units[second].name)
    tale.record(turn, made, tale.Weight.NOTABLE)
    brief_gm(turn, made)


def dissolve(state: GrailState, first: str, second: str) -> None:
    for seat, other in ((first, second), (second, first)):
        side = state.sides[seat]
        side.allies = [one for one in side.allies if one != other]
        side.parting = [one for one in side.parting if one != other]
    _set_friends(state, (first, second), friends=False)


def betray(turn: GrailTurn, traitor: str, victim: str) -> None:
    state = turn.state
    dissolve(state, traitor, victim)
    state.sides[traitor].score("背叛")
    state.sides[victim].score("被背叛")
    names = state.units[traitor].name, state.units[victim].name
    confide(turn, traitor, say("grail.alliance.betrayal", own=True, name=names[1]))
    confide(turn, victim, say("grail.alliance.betrayal", own=False, name=names[0]))
    tale.record(turn, say("grail.tale.betrayal", traitor=names[0], victim=names[1]), tale.Weight.FATAL)


def take_answers(turn: GrailTurn) -> None:
    """Only an outright no is passed on. Silence tells nothing, not even that anyone is left to answer."""
    state = turn.state
    for offerer, side in state.sides.items():
        for asked in list(side.offers):
            answer = state.answers.pop(_purpose(offerer, asked), "")
            if answer == ACCEPT:
                form(turn, offerer, asked)
            elif answer == DECLINE:
                _say_to(turn, offerer, "grail.alliance.declined", whom=_addressee(turn, side, side.offers.pop(asked)))


def at_dawn(turn: GrailTurn) -> None:
    """Partings take effect, and an offer that has stood through a whole day lapses."""
    state = turn.state
    for seat, side in state.sides.items():
        for other in list(side.parting):
            dissolve(state, seat, other)
            names = state.units[seat].name, state.units[other].name
            confide(turn, seat, say("grail.alliance.parted", own=True, name=names[1]))
            if state.in_play(other):
                confide(turn, other, say("grail.alliance.parted", own=False, name=names[0]))
            tale.record(turn, say("grail.tale.parting", first=names[0], second=names[1]))
        for asked, made in [pair for pair in side.offers.items() if pair[1].day < state.day]:
            _drop_offer(turn, seat, asked)
            if state.in_play(seat):
                confide(turn, seat, say("grail.alliance.lapsed", whom=_addressee(turn, side, made)))


def _ask(turn: GrailTurn, offerer: str, asked: str) -> None:
    who, _ = contacts.get_in_touch(turn, offerer, asked)
    question = say("grail.alliance.question", who=who, explain=not turn.state.sides[asked].tally.get("结盟"))
    choices = [choice(ACCEPT, "grail.alliance.accept"), choice(DECLINE, "grail.alliance.decline")]
    default = standing.by_tactics(turn.state, at_rest(asked), question, choices)
    prompts.ask(turn, asked, _purpose(offerer, asked), question, choices, default, aside=True)
    if not (default.value or _is_being_asked(turn.state, offerer, asked)):
        # Someone who is not waited for can still take it up.
        turn.tell(asked, say("grail.alliance.in_passing", who=who))


def _reader_of_one(cursor: Cursor, turn: GrailTurn, example: str) -> str:
    cursor.take_word(["和", "与", "跟"])
    unit_id = contacts.take_contact(turn, cursor, example)
    if not cursor.done:
        raise Refusal("grail.alliance.idle_words", typed=excerpt(cursor.rest()), example=example)
    return unit_id


def _read_offer(turn: GrailTurn, text: str) -> str:
    return _reader_of_one(Cursor(text), turn, ".结盟 1号")


def _is_offered(side: Side, unit: Unit) -> bool:
    return unit.side in side.offers and side.offers[unit.side].whom == side.known[unit.id].number


def _offer_form(turn: GrailTurn, unit: Unit) -> list[Form]:
    side, whom = turn.state.sides[turn.actor], contacts.number_of(turn, unit)
    if unit not in contacts.contacts(turn) or _is_offered(side, unit):
        return []
    if unit.side in side.allies:
        return [button("不解盟了", whom)] * (unit.side in side.parting)
    return [button("提议结盟", whom, confirm="双方都愿意就结成同盟，并互知御主的姓名。确定？")]


@verb(
    "ally",
    for_player(
        "结盟",
        usage="<对象>",
        help="向交谈或交过手的人提议结盟；对方同意后，你们互知姓名",
        example=".结盟 1号",
        topic="盟友",
        place=172,
    ),
    form=None,
    about=contacts.on_their_page(_offer_form),
)
@reads(_read_offer, needs=living_side)
def offer(turn: GrailTurn, unit_id: str) -> None:
    state, side, unit = turn.state, turn.state.sides[turn.actor], contacts.contact(turn, unit_id)
    other, whom = unit.side, label(turn.seen.state, side.seat, unit)
    if other in side.parting:
        side.parting.remove(other)
        turn.reply(say("grail.alliance.kept", whom=whom))
    elif other in side.allies:
        raise Refusal("grail.alliance.already", whom=whom)
    elif side.seat in state.sides[other].offers:
        form(turn, other, side.seat)
    else:
        contacts.count_letter(side)
        side.offers[other], side.faces[other] = Offer(day=state.day, whom=side.known[unit.id].number), unit.id
        if state.in_play(other) and not _is_being_asked(state, side.seat, other):
            _ask(turn, side.seat, other)
        turn.log(say("grail.log.offer", who=state.units[side.seat].name, whom=state.units[other].name))
        turn.reply(say("grail.alliance.offered", whom=whom, last_day=state.day + 1))


def _read_parting(turn: GrailTurn, text: str) -> str:
    allies = turn.state.sides[turn.actor].allies
    if Cursor(text).done and len(allies) == 1:
        return allies[0]
    return _reader_of_one(Cursor(text), turn, ".解盟 1号")


def _parting_form(turn: GrailTurn, unit: Unit) -> list[Form]:
    side, whom = turn.state.sides[turn.actor], contacts.number_of(turn, unit)
    if unit not in contacts.contacts(turn) or unit.side in side.parting:
        return []
    if unit.side in side.allies:
        return [button("天亮时解盟", whom, confirm="盟约到天亮时解除，对方到那时才知道。确定？")]
    return [button("收回结盟的提议", whom)] * _is_offered(side, unit)


@verb(
    "part",
    for_player(
        "解盟",
        usage="<对象>",
        help="天亮时解除盟约，对方到那时才知道；也用来收回提议",
        example=".解盟 1号",
        topic="盟友",
        place=173,
    ),
    form=None,
    about=contacts.on_their_page(_parting_form),
)
@reads(_read_parting, needs=living_side)
def part(turn: GrailTurn, unit_id: str) -> None:
    state, side, unit = turn.state, turn.state.sides[turn.actor], contacts.contact(turn, unit_id)
    whom = label(turn.seen.state, side.seat, unit)
    if unit.side in side.allies:
        side.parting = list(dict.fromkeys([*side.parting, unit.side]))
        turn.reply(say("grail.alliance.parting", whom=whom))
    elif _is_offered(side, unit):
        _drop_offer(turn, side.seat, unit.side)
        turn.reply(say("grail.alliance.taken_back", whom=whom))
    else:
        raise Refusal("grail.alliance.none", whom=whom, allies=[state.units[seat].name for seat in side.allies])
