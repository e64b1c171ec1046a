"""The shape of simulated wars: `python -m tests.bench.intrigue wars|plans|messages [count]`. See docs/balance.md."""

import statistics
import sys
from collections import Counter
from multiprocessing import Pool

from bot.messages import render, texts_among
from bot.packs.loading import starter_pack
from bot.sandbox.simulation import MOST_DAYS, OPENING, playthrough_of, started_game, summarise
from rules.core import engine
from rules.core.model.state import Input, Move
from rules.core.text.notices import CLOCK, say
from rules.grail.day.approaches import APPROACH
from rules.grail.model.scenes import Approach, Manner
from rules.grail.ruleset import GrailWar
from rules.grail.simulated.view import view_of
from tests.support.many_wars import simulated_war

RULESET = GrailWar()
PACK = starter_pack(RULESET)
SEATS = 7
# Signs of a rival that put nobody in a side's notes.
_SIGNS = {
    "grail.probe.taken",
    "grail.interfere.tremor",
    *(f"grail.kind.{key}" for key in ("noticed", "sprung", "caught", "lost")),
}
_SCHEMES = ("结盟", "背叛", "跟踪", "陷阱得手", "猜中", "赠予", "悬赏")
PLANS = {"hide": "部署 躲藏", "probe": "侦察", "trap": "部署 陷阱", "provoke": "挑衅"}


def days_of(ruleset, state):
    """Plays a war. For each day: the turns that resolved it, and the seats that began it alive, and with a servant."""
    while state.stage == "running" and state.day <= MOST_DAYS:
        day, turns = state.day, []
        living = [seat for seat in state.sides if state.in_play(seat)]
        armed = [seat for seat in living if state.servant_of(seat)]
        while state.day == day and (alarm := engine.next_alarm(ruleset, state)):
            given = Input(verb=alarm.verb, actor=CLOCK, text=alarm.text, at=alarm.at)
            turns.append(engine.apply(ruleset, state, PACK, given))
        yield day, turns, living, armed
        if not turns:
            return


def _held(state, seat, day, turns):
    """Whether a player's day had a question, a sign of a rival, a lead on one, and any lead, rumours included."""
    told = {text.key for text in texts_among(one.text for turn in turns for one in turn.notices if one.to == seat)}
    asked = any(who == seat for turn in turns for who, _ in turn.decisions)
    known = state.sides[seat].known
    seen = any(known[one].seen_day == day for one in known if one in state.units and state.units[one].side != seat)
    leads = {key for key in told if key.startswith("grail.lead.")}
    return asked, seen or bool(told & _SIGNS), bool(leads - {"grail.lead.rumour"}), bool(leads)


def one_war(seed):
    state, counts, first_fall = started_game(RULESET, PACK, seed, SEATS), Counter(), None
    for day, turns, living, armed in days_of(RULESET, state):
        counts.update({"seat-days": SEATS, "unarmed": SEATS - len(armed), "living": len(living)})
        for asked, sign, lead, any_lead in (_held(state, seat, day, turns) for seat in living):
            counts.update({"empty": not (asked or sign or any_lead), "rumour at most": not (asked or sign or lead)})
            counts.update({"unasked": not asked, "no sign": not sign})
        if first_fall is None and any(unit.is_servant and not unit.alive for unit in state.units.values()):
            first_fall = day
    counts.update({name: sum(side.tally.get(name, 0) for side in state.sides.values()) for name in _SCHEMES})
    counts["结盟"] //= 2
    return playthrough_of(RULESET, state, MOST_DAYS), first_fall, counts


def wars(pool, count=1000):
    played = pool.map(one_war, [f"1-{number}" for number in range(count)], 10)
    figures, counts = summarise([one for one, *_ in played]), sum((one for *_, one in played), Counter())
    print(
        f"{figures.finished} of {count} ended, {figures.draws} drawn, {figures.stuck} stuck; "
        f"median {figures.median_days:g} days"
    )
    print("days:", dict(figures.days))
    print("wins:", ", ".join(f"{name} {wins / count:.1%}" for name, wins in figures.wins.items()))
    falls = sorted(day for _, day, _ in played if day)
    print(f"first servant falls on day {statistics.median(falls):g} at the median:", dict(Counter(falls)))
    print(f"seat-days without a servant: {counts['unarmed'] / counts['seat-days']:.1%}")
    shares = ("empty", "rumour at most", "unasked", "no sign")
    print("living player-days:", ", ".join(f"{name} {counts[name] / counts['living']:.1%}" for name in shares))
    print("in each war:", ", ".join(f"{name} {counts[name] / count:.1f}" for name in _SCHEMES))


class OneNote(GrailWar):
    """One seat gives the same order every day. In all else it plays as well as the others do."""

    def __init__(self, seat, plan):
        self.seat, self.plan = seat, plan

    def moves(self, state, pack, seat):
        moves = super().moves(state, pack, seat)
        if seat != self.seat or state.stage != "running":
            return moves
        view = view_of(state, pack, seat)
        for prompt in view.prompts[:1] if self.plan in ("hide", "probe") else ():
            if prompt.purpose.startswith(APPROACH):
                return [Move("choose", str(self._approach(prompt).number))]
        return [Move("order", self._order(view)) if move.verb == "order" else move for move in moves]

    def _approach(self, prompt):
        """The prober plays its dearest card, which comes last. Otherwise both stay out of it."""
        probes = [
            one
            for one in prompt.choices
            if one.value and Approach.model_validate_json(one.value).manner is Manner.PROBE
        ]
        return probes[-1] if probes and self.plan == "probe" else prompt.choices[0]

    def _order(self, view):
        """All but the hider go where others were last seen."""
        whim, leads = view.whim("plan"), [one.notes for one in view.strangers if not one.harmless]
        warm = [one.seen_at for one in leads if one.last_day >= view.day - 1 and one.seen_at in view.places]
        return f"{whim.choice(view.places if self.plan == 'hide' else warm or view.places)} {PLANS[self.plan]}"


def one_plan(job):
    plan, number = job
    ruleset = OneNote(f"player{number % SEATS + 1}", plan)
    ruleset.verbs = RULESET.verbs
    state = started_game(ruleset, PACK, f"{plan}-{number}", SEATS)
    list(days_of(ruleset, state))
    return state.winner == ruleset.seat


def plans(pool, count=700, *names):
    for plan in names or PLANS:
        share = sum(pool.map(one_plan, [(plan, number) for number in range(count)], 10)) / count
        print(f"always {plan}: wins {share:.1%} of {count}, {share * SEATS:.2f} times its share", flush=True)


def one_chat(number):
    """The length of each message that tells a 回合, and of each that only asks for one."""
    table = simulated_war(f"chat-{number}", OPENING)
    mail = [
        line.text
        for line in table.play(MOST_DAYS)
        if line.chat in table.simulated - {table.gm} and line.speaker is None
    ]
    headings = [render(say("grail.battle.round", round=one)) for one in range(PACK.numbers.most_rounds + 1)]
    telling = [text for text in mail if any(heading in text for heading in headings)]
    return list(map(len, telling)), [len(text) for text in mail if "请出招" in text and text not in telling]


def messages(pool, count=20):
    told, asked = (
        sorted(length for lengths in column for length in lengths)
        for column in zip(*pool.map(one_chat, range(count)), strict=True)
    )
    for name, lengths in (("tell a 回合", told), ("tell or ask for one", sorted(told + asked))):
        print(
            f"{len(lengths)} messages {name}: median {statistics.median(lengths):g}, "
            f"9 in 10 within {lengths[len(lengths) * 9 // 10]}"
        )


if __name__ == "__main__":
    with Pool() as workers:
        {"wars": wars, "plans": plans, "messages": messages}[sys.argv[1]](
            workers, *map(int, sys.argv[2:3]), *sys.argv[3:]
        )
