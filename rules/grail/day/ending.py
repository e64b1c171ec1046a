"""The last wish, and the ending: the war's turning points, and what became of everyone."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from rules.core import lifecycle, prompts
from rules.core.forms import Form, note_form
from rules.core.syntax import for_player
from rules.core.text.notices import Fact, Refusal, Text, say
from rules.core.text.typed import limited
from rules.core.verbs import verb
from rules.grail.day import schedule, victory
from rules.grail.day.custom import USES
from rules.grail.intel import sheets
from rules.grail.model import tale
from rules.grail.model.parties import choice
from rules.grail.model.seats import own_master
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import Side, Unit

WISH = "wish"
LONGEST_WISH = 300
# What an epilogue remembers of a side, the most telling first.
_DEEDS = ("背叛", "击破", "陷阱得手", "猜中", "被背叛", "悬赏", "赠予", "结盟", "跟踪", "试探", "战斗", "交谈")
_MOST_DEEDS = 2


def awaits_wish(turn: GrailTurn) -> bool:
    state = turn.state
    return bool(state.winner and turn.pack.numbers.wish_hours and not state.sides[state.winner].wish)


def begin(turn: GrailTurn) -> None:
    """The last report has gone out."""
    state = turn.state
    if not awaits_wish(turn):
        lifecycle.finish(turn)
        return
    for prompt in list(state.prompts):
        prompts.withdraw(turn, prompt)
    state.period, state.times.hold_until = "wish", turn.now + timedelta(hours=turn.pack.numbers.wish_hours)
    silence, unattended = choice("", "grail.wish.silence"), state.house.reply_limit == timedelta()
    state.attendance_of(state.winner).misses = 0
    limit = timedelta() if unattended else state.times.hold_until - turn.now
    prompts.ask(turn, state.winner, WISH, say("grail.wish.question"), [silence], silence, limit=limit)
    for prompt in state.prompts:
        prompt.due = state.times.hold_until
    advance(turn)


def advance(turn: GrailTurn) -> None:
    if turn.state.period == "wish" and turn.state.stage == "running" and WISH in turn.state.answers:
        lifecycle.finish(turn)


def _wish_form(turn: GrailTurn) -> list[Form]:
    state = turn.state
    written = state.sides[turn.actor].wish
    if state.period == "wish" and state.winner == turn.actor:
        fields = note_form("许愿", "会写进结局，所有人都看得到", written).fields
        return [Form("许愿", fields, "许愿", answers=WISH, place=0)]
    playing = state.stage == "running" and state.in_play(turn.actor) and state.period != "wish"
    form = note_form("许愿", "可以先写好，赢了才会公开", written, place=90, section="sheet")
    return [replace(form, button="保存", saved=written or "还没写")] * playing


@verb(
    "wish",
    for_player(
        "许愿",
        usage="<内容>",
        help="对圣杯许愿，会写进结局；可以提前写好，赢了才公开",
        example=".许愿 让它留在这个时代",
        grave=True,
        topic="终局",
        place=202,
    ),
    rewind="standing",
    form=_wish_form,
)
def wish(turn: GrailTurn, text: str) -> None:
    state, side = turn.state, turn.state.sides[own_master(turn).side]
    if not text:
        raise Refusal("grail.needs_text", example=".许愿 让它留在这个时代", now=side.wish)
    if state.period == "wish" and state.winner != side.seat:
        raise Refusal("grail.wish.decided")
    if not state.in_play(side.seat) and state.winner != side.seat:
        raise Refusal("grail.out")
    side.wish = limited(text, LONGEST_WISH)
    turn.reply(say("grail.wish.noted", wish=side.wish, granted=state.period == "wish"))
    for prompt in [prompt for prompt in state.prompts_for(side.seat) if prompt.purpose == WISH]:
        prompts.answer(turn, prompt, "")


def sharers(state: GrailState) -> list[str]:
    """The winner's allies, unless they were killed."""
    allies = state.sides[state.winner].allies if state.winner else []
    return [seat for seat in allies if state.in_play(seat) or state.sides[seat].conceded]


def _servants_had(state: GrailState, seat: str) -> list[Unit]:
    return [
        one for one in state.units.values() if one.is_servant and (one.side == seat or one.id.startswith(f"{seat}:"))
    ]


def _last_words(turn: GrailTurn, seat: str) -> Text | None:
    won = turn.state.winner == seat
    own = sorted(_servants_had(turn.state, seat), key=lambda unit: not (unit.alive and unit.side == seat))
    card = turn.pack.servant(own[0].name) if own else None
    line = card and (card.voice.victory if won else card.voice.farewell)
    return say("grail.voice", who=card.name, line=line) if card and line else None


def _epilogue(turn: GrailTurn, side: Side) -> Text:
    state, tally = turn.state, side.tally
    deeds: list[Fact] = [[deed, tally[deed]] for deed in _DEEDS if tally.get(deed)]
    uses = {key.removeprefix(USES): count for key, count in tally.items() if key.startswith(USES) and count > 1}
    fates = {
        "won": state.winner == side.seat,
        "shared": side.seat in sharers(state),
        "conceded": side.conceded,
        "fell": not state.in_play(side.seat),
        "unfinished": state.servant_of(side.seat) is not None,
        "lived": True,
    }
    return say(
        "grail.epilogue",
        name=state.units[side.seat].name,
        deeds=deeds[:_MOST_DEEDS],
        habit=max(uses, key=uses.__getitem__, default=""),
        fate=next(fate for fate, holds in fates.items() if holds),
        place=side.visited[0] if side.visited else "",
        variant=list(state.sides).index(side.seat),
    )


def outcome(turn: GrailTurn) -> list[Text]:
    state = turn.state
    if not state.winner:
        return [say("grail.reveal.draw", none_left=state.ended_by_rules)]
    name, side = state.units[state.winner].name, state.sides[state.winner]
    servants = [servant.name for servant in state.servants() if servant.side == state.winner]
    lines = [say("grail.reveal.winner", name=name, servants=servants)]
    if helpers := [state.units[seat].name for seat in sharers(state)]:
        lines.append(say("grail.reveal.sharers", names=helpers))
    if side.wish or turn.pack.numbers.wish_hours:
        lines.append(say("grail.reveal.wish", name=name, wish=side.wish))
    return [*lines, *filter(None, [_last_words(turn, state.winner)])]


def unmasked(turn: GrailTurn, side: Side) -> Text:
    state = turn.state
    return say(
        "grail.reveal.side",
        nickname="" if side.npc else side.nickname,
        name=state.units[side.seat].name,
        alive=state.in_play(side.seat),
        servants=[[unit.name, unit.servant_class, unit.alive] for unit in _servants_had(state, side.seat)],
        goal=sheets.goal_text(turn, side),
        met=victory.goal_met(turn, side),
        epilogue=_epilogue(turn, side),
    )


def turning_points(state: GrailState) -> list[Text]:
    points = sorted(state.course.turning_points, key=lambda point: point.day)
    days: list[Fact] = [
        [day, [one.text for one in points if one.day == day]] for day in dict.fromkeys(one.day for one in points)
    ]
    return [say("grail.reveal.turning_points", days=days)] * bool(days)


def reveal(turn: GrailTurn) -> Sequence[Text]:
    """Every seat also gets a last word of its own."""
    state, result = turn.state, outcome(turn)
    epilogues = {seat: _epilogue(turn, side) for seat, side in state.sides.items()}
    for side in schedule.in_sending_order(state, state.sides.values()):
        seat = side.seat
        closing = say(
            "grail.war_over",
            won=state.winner == seat,
            shared=seat in sharers(state),
            epilogue=epilogues[seat],
            last_words=_last_words(turn, seat),
            met=victory.goal_met(turn, side) if side.goal else None,
        )
        turn.tell(seat, closing)
    turn.log(say(tale.ENDING, lines=[*result, *epilogues.values()]))
    cast = say("grail.reveal.cast", sides=[unmasked(turn, side) for side in state.sides.values()])
    return [*result, *turning_points(state), cast]
