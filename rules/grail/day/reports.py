"""The end of a day: the GM's review, the reports, and the next dawn."""

from datetime import datetime, timedelta
from fractions import Fraction

from rules.core.text.notices import GM, GROUP, Fact, Text, say
from rules.core.time.calendar import LEAST_EVENING
from rules.core.time.hours import USUAL_HOURS, Hours
from rules.core.verbs import verb
from rules.grail.content.abilities import Stat
from rules.grail.day import contracts, course, daily_triggers, ending, leads, schedule, victory
from rules.grail.effects import life, modifiers, news
from rules.grail.intel import alliances, disguises, guesses, sheets
from rules.grail.model import ahead
from rules.grail.model.scenes import Draft, Mark, Step
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import confide, take_digest, take_untold
from rules.grail.model.units import Side


def _round_hour(turn: GrailTurn, moment: datetime) -> datetime:
    """When lunch or the evening next begins or ends. The very minute would tell when the day's last answer came."""
    start, end = next(Hours(turn.clock, USUAL_HOURS).online_from(moment - timedelta.resolution))
    return start if moment <= start else end


def _review_ends(turn: GrailTurn) -> datetime:
    """The evening before the next order day, or when the GM has had their chance if that is later."""
    state, times = turn.state, turn.state.times
    cut_off, waited = times.cut_off or turn.now, state.wait_for(GM, turn.now)
    if state.house.reply_limit is not None:
        return max(cut_off, waited)
    eve = state.calendar.cut_off(times.order_day, times.closed_at or turn.now)
    return min(cut_off, eve if waited <= eve else _round_hour(turn, waited))


def hold_for_review(turn: GrailTurn, step: Step) -> list[Step]:
    state, times = turn.state, turn.state.times
    state.period = "review"
    if state.house.review:
        times.hold_until = _review_ends(turn)
    if state.house.review and times.hold_until and times.hold_until > turn.now:
        last = victory.is_last_day(state)
        digest = [*take_digest(state), *(victory.unjudged_goals(turn) if last else ())]
        until = turn.clock.stamp(times.hold_until)
        turn.tell(GM, say("grail.review", day=state.day, digest=digest, until=until, last=last))
    return []


def take_effect(turn: GrailTurn, mark: Mark) -> None:
    """An effect that the GM placed on a character begins."""
    unit = turn.state.units[mark.unit]
    if unit.alive and (mark.text or mark.life):
        changes: list[Fact] = [[unit.name, life.graze(turn, unit, mark.life)]] if mark.life else []
        confide(turn, unit.side, say("grail.effect_felt", text=mark.text, changes=changes))


def _recover(turn: GrailTurn) -> None:
    state = turn.state
    tomorrow = state.day + 1
    state.marks = [mark for mark in state.marks if mark.last_day is None or mark.last_day >= tomorrow]
    for unit in state.living(state.units):
        percent = max(0, turn.pack.numbers.recovery + modifiers.total(turn, unit, Stat.RECOVERY))
        life.heal(turn, unit, modifiers.round_half_up(Fraction(modifiers.max_life(turn, unit) * percent, 100)))
        # A seal's boost waits for its battle.
        boost = turn.pack.numbers.seal_boost
        unit.conditions = [one for one in unit.conditions if one.last_day >= tomorrow or one.name == boost]
        unit.mana = modifiers.max_mana(turn, unit)
    for mark in state.marks:
        if mark.unit and mark.first_day == tomorrow:
            take_effect(turn, mark)
    daily_triggers.dawn(turn)


def _edited(state: GrailState, audience: str, lines: list[Text]) -> list[Text]:
    draft = state.drafts.get(audience, Draft())
    if draft.rewritten is not None:
        lines = [say("core.text", text=draft.rewritten)]
    return [*lines, *(say("core.text", text=text) for text in draft.added)]


def _private_report(turn: GrailTurn, side: Side, deadline: str | None) -> Text | None:
    state = turn.state
    in_play, continued = state.in_play(side.seat), side.told > 0
    untold = list(take_untold(side))
    lines = _edited(state, side.seat, untold)
    if not lines and not (in_play and deadline):
        return None
    playing = deadline is not None and in_play
    wants_servant = playing and not state.servant_of(side.seat)
    return say(
        "grail.report",
        day=state.day,
        continued=continued and bool(lines),
        lines=lines or [say("grail.nothing_more")],
        vitals=[sheets.vitals(turn, unit) for unit in state.roster(side.seat)] if playing else [],
        strays=sorted({servant.lingers for servant in contracts.strays(state)}) if wants_servant else [],
        deadline=deadline if playing else None,
        greeting=leads.greeting(turn, side) if playing else None,
        leads=leads.for_tomorrow(turn, side) if playing else [],
    )


def _public_report(turn: GrailTurn, deadline: str | None) -> Text:
    state = turn.state
    lines = _edited(state, GROUP, news.of_the_day(turn))
    wish = {"wish_hours": turn.pack.numbers.wish_hours} if ending.awaits_wish(turn) else {}
    return say(
        "grail.public_report", day=state.day, lines=lines, servants=state.servants_left, deadline=deadline, **wish
    )


def _clear_day(state: GrailState) -> None:
    state.agenda, state.parties, state.precedence, state.scenes, state.news = [], [], [], [], []
    state.crowd, state.drafts, state.answers, state.phases_begun = {}, {}, {}, 0
    state.course.stirs, state.course.bulletins = [], []
    state.course.trails = [trail for trail in state.course.trails if trail.day == state.day]
    state.cases = [case for case in state.cases if case.day >= state.day + bool(case.party)]
    state.rulings = {case.key: state.rulings[case.key] for case in state.cases if case.key in state.rulings}
    for side in state.sides.values():
        side.late, side.report, side.used_today = {}, [], []
        side.ready, side.takes_hits, side.told, side.letters_today = False, True, 0, 0
    for attendance in state.attendance.values():
        attendance.misses = 0


@verb("release")
def publish(turn: GrailTurn, text: str) -> None:
    state, calendar = turn.state, turn.state.calendar
    if state.period != "review" or state.battles:
        return
    over = victory.is_last_day(state) or victory.is_deserted(turn)
    order_day = calendar.next_order_day(state.times.order_day, state.times.closed_at or turn.now)
    if state.house.reply_limit is not None or calendar.closing(order_day) < turn.now + LEAST_EVENING:
        order_day = calendar.with_notice(turn.now, order_day)
    deadline = None if over else turn.clock.stamp(schedule.closing_of(state, state.day + 1, order_day))
    if victory.decided(state):
        state.ended_by_rules, state.winner = True, min(victory.holders(state), default="")
        for servant in contracts.strays(state):
            life.fall(turn, servant)
    state.at_close = None
    if not over:
        _recover(turn)
    state.servants_left = len(state.servants())
    state.loss_reported = any(unit.is_servant and not unit.alive for unit in state.units.values())
    for dawn in () if over else (guesses, alliances, disguises, course):
        dawn.at_dawn(turn)
    # First, since its place behind the private reports would count them.
    turn.tell(GROUP, _public_report(turn, deadline), "report")
    for side in schedule.in_sending_order(state, state.sides.values()):
        if report := _private_report(turn, side, deadline):
            turn.tell(side.seat, report, "report")
    if digest := take_digest(state):
        turn.tell(GM, say("grail.digest.alone", day=state.day, lines=digest))
    if over:
        ending.begin(turn)
        return
    _clear_day(state)
    state.day += 1
    ahead.begin_day(turn)
    schedule.open_orders(turn, order_day)
    turn.checkpoint("open")
