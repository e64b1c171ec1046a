"""`.出招`: reading and checking what a side declares for a 回合."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.core import prompts
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import Cursor
from rules.core.verbs import reads, verb
from rules.grail.battle import field
from rules.grail.battle.asking import describe_plan, example_for, own_units, purpose
from rules.grail.battle.hand import DEFEND, PHANTASM, RECOVERED, WAIT, Hand, own_play, show_play
from rules.grail.battle.picker import pickers
from rules.grail.battle.targets import must_aim
from rules.grail.battle.words import own_words, target_words
from rules.grail.content.abilities import BASIC_CARDS
from rules.grail.effects import cards
from rules.grail.effects.checks import champion
from rules.grail.model.scenes import Battle, Plan, Tactic, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label, names_known
from rules.grail.model.units import Play, Unit

_OPTIONS = {kind: Play(kind=kind) for kind in ("防御", "恢复", "反击", "护卫", "待机")}
_OPTIONS |= {"防守": _OPTIONS["防御"], "回复": _OPTIONS["恢复"]}
_TACTICS = {one.value: one for one in Tactic} | {"继续战斗": Tactic.FIGHT, "逃跑": Tactic.RETREAT}


def take_play(cursor: Cursor, names: Sequence[str]) -> Play | None:
    """One card or option, out of the cards that a character holds."""
    # Only a servant holds the basic cards.
    phantasm = [PHANTASM] * all(name in names for name in BASIC_CARDS)
    by_name = {name: Play(kind="card", card=name) for name in (*names, *phantasm, RECOVERED)}
    by_name["回复牌"] = by_name[RECOVERED]
    play = cursor.take(_OPTIONS | by_name)
    if play and play.kind == "反击":
        counter = cursor.take(by_name)
        if counter is None:
            raise Refusal("grail.declare.counter_what")
        return Play(kind="反击", card=counter.card)
    return play and play.model_copy()


class _Reader:
    def __init__(self, turn: GrailTurn, battle: Battle, team: Team, text: str) -> None:
        self.turn, self.battle, self.team = turn, battle, team
        self.cursor = Cursor(text)
        self.units = own_units(turn.state, team)
        known = turn.state.sides[team.side].known
        others = [unit for unit in field.fighters(turn.state, battle) if unit.side != team.side and unit.id in known]
        self.others = sorted(others, key=lambda unit: known[unit.id].number)
        self.words = target_words(turn.state, team.side, self.others, field.enemies(turn.state, battle, team))
        self.own = own_words(self.units)
        self.hands: dict[str, Hand] = {}

    def refusal(self, problem: str, typed: str = "", detail: Text | None = None, among: Sequence[Unit] = ()) -> Refusal:
        example = example_for(self.turn, self.battle, self.team)
        return Refusal(
            "grail.declare.bad",
            problem=problem,
            typed=typed,
            detail=detail,
            example=example,
            targets=[label(self.turn.state, self.team.side, unit) for unit in among or self.others],
        )

    def _target(self) -> str:
        word = self.cursor.take_word(self.words)
        if word is None:
            raise self.refusal("target", self.cursor.peek())
        if len(self.words[word]) > 1:
            raise self.refusal("several", word, among=self.words[word])
        return self.words[word][0].id

    def _friend(self, unit: Unit, play: Play) -> str:
        """Free text that does no harm may be meant for one's own, named outright: 御主 would be the enemy's."""
        ability = cards.playable(self.turn, unit).get(own_play(unit, play).card)
        if ability is None or not (card := cards.card_of(ability)).ruling or card.hostile:
            return ""
        return self.cursor.take({"自己": unit.id} | {one.name: one.id for one in self.units}) or ""

    def _ward(self, guard: Unit) -> str:
        """A servant names its ward after a colon, since 御主 would otherwise begin the master's action."""
        position = self.cursor.position
        glued = self.cursor.folded[position : position + 1] == ":"
        named = names_known(self.turn.state, self.team.side, self.others)
        ward = self.cursor.take(named | self.own) if glued or not guard.is_servant else None
        ward = ward or next((unit for unit in self.units if unit is not guard), None)
        if ward is None or ward is guard:
            raise self.refusal("ward")
        return ward.id

    def _unknown_word(self, acting: Unit) -> Refusal:
        for unit in self.units:
            held = [*cards.playable(self.turn, unit), *[PHANTASM] * unit.is_servant]
            if unit is not acting and (card := self.cursor.take_word(held)):
                return self.refusal(
                    "owner", card, say("core.text", text="御主" if unit.kind == "master" else unit.name)
                )
        return self.refusal("word", self.cursor.peek())

    def _another_round_begins(self, plan: Plan) -> bool:
        """A semicolon or a new line may also stand between the cards of one 回合, or before the master's action."""
        leader, cursor = champion(self.units), self.cursor
        position = cursor.position
        complete = len(plan.plays.get(leader.id, ())) >= self._plays_wanted(leader)
        if not (complete and re.compile(r"[ \t\r]*[;\n]").match(cursor.folded, position)):
            return False
        cursor.take({word: True for word, unit in self.own.items() if unit is leader})
        begins = take_play(cursor, list(cards.playable(self.turn, leader))) is not None
        cursor.position = position
        return begins

    def _plays_wanted(self, unit: Unit) -> int:
        return field.BEATS if unit.is_servant and self.battle.round else 1

    def read_rounds(self) -> list[Plan]:
        plans, most = [self.read()], field.most_rounds(self.turn)
        while not self.cursor.done:
            if not self.battle.round or len(plans) + (1 if self.battle.unlimited else self.battle.round) > most:
                example = example_for(self.turn, self.battle, self.team)
                raise Refusal("grail.later_rounds.not_now", ambush=not self.battle.round, most=most, example=example)
            plans.append(self.read())
            plans[-1].target = plans[-1].target or plans[-2].target
        return plans

    def read(self) -> Plan:
        plan, cursor = Plan(), self.cursor
        unit = champion(self.units)
        while not (cursor.done or self._another_round_begins(plan)):
            if play := take_play(cursor, list(cards.playable(self.turn, unit))):
                if play.kind == "护卫":
                    play.target = self._ward(unit)
                elif cursor.match(r"->|[>→]"):
                    play.target = self._friend(unit, play) or self._target()
                plan.plays.setdefault(unit.id, []).append(own_play(unit, play))
            elif cursor.take_word(["目标"]):
                plan.target = self._target()
            elif tactic := cursor.take(_TACTICS):
                plan.tactic = tactic
            elif named := cursor.take(self.own):
                unit = named
            elif not cursor.take_word(["战术", "+", "/", "然后"]):
                raise self._unknown_word(unit)
        return plan

    def check(self, plan: Plan) -> None:
        """Also has people who were given nothing to do wait, or cover themselves if they have no servant here.

        Each call goes on from the hands that the last one left.
        """
        named = {plan.target, *plan.plays, *(play.target for plays in plan.plays.values() for play in plays)}
        if not named <= {"", *(unit.id for unit in (*self.units, *self.others))}:
            raise self.refusal("target")
        if not (plan.plays or plan.tactic):
            raise self.refusal("empty")
        for unit in self.units:
            wanted = self._plays_wanted(unit)
            if unit.id not in plan.plays:
                if not unit.is_servant:
                    alone = self.battle.round and not champion(self.units).is_servant
                    plan.plays[unit.id] = [DEFEND if alone else WAIT]
                elif plan.tactic is Tactic.HOLD and self.battle.round:
                    # Whoever only says 停手 does not mean to strike first.
                    plan.plays[unit.id] = [
                        WAIT if Hand(self.turn, self.battle, unit).objection(DEFEND) else DEFEND
                    ] * wanted
                continue
            if len(plan.plays[unit.id]) != wanted:
                raise self.refusal("count", unit.name, say("core.text", text=str(wanted)))
            hand = self.hands.setdefault(unit.id, Hand(self.turn, self.battle, unit))
            for play in plan.plays[unit.id]:
                if objection := hand.objection(play):
                    raise self.refusal("impossible", show_play(play), objection)
                card = hand.cards[play.card].card if play.card in hand.cards else None
                aims = play.kind == "card" and (card is None or (card.hostile and not card.area))
                if aims and not (play.target or plan.target) and must_aim(self.turn.state, self.battle, self.team):
                    raise self.refusal("aim")
                hand.take(play)


def check_plan(turn: GrailTurn, battle: Battle, team: Team, plan: Plan) -> None:
    _Reader(turn, battle, team, "").check(plan)


class Declaration(NamedTuple):
    # Which 回合 of which battle it is for.
    purpose: str
    plan: Plan
    # For the 回合 after it.
    later: tuple[Plan, ...] = ()


def _asked_of(turn: GrailTurn) -> tuple[list[tuple[Battle, Team]], list[tuple[Battle, Team]]]:
    """Where the actor has yet to declare, and where it has and the 回合 has not been played."""
    state = turn.state
    teams = [(battle, team) for battle in state.battles for team in battle.teams if team.side == turn.actor]
    open_purposes = {prompt.purpose for prompt in state.prompts_for(turn.actor)}
    unanswered = [pair for pair in teams if purpose(pair[0], turn.actor) in open_purposes]
    return unanswered, [pair for pair in teams if purpose(pair[0], turn.actor) in state.answers]


def _read_declaration(turn: GrailTurn, text: str) -> Declaration:
    state, (unanswered, answered) = turn.state, _asked_of(turn)
    named = Cursor(text).take(
        {word: pair for pair in unanswered + answered for word in own_words(own_units(state, pair[1]))}
    )
    asked = [named] if named else unanswered or answered
    if not asked:
        raise Refusal("grail.declare.no_battle")
    if len(asked) > 1:
        raise Refusal("grail.declare.which", names=[own_units(state, team)[-1].name for _, team in asked])
    battle, team = asked[0]
    plan, *later = _Reader(turn, battle, team, text).read_rounds()
    return Declaration(purpose(battle, turn.actor), plan, tuple(later))


@verb(
    "declare",
    for_player(
        "出招",
        usage="<一> <二> <三> [御主 <行动>] [目标 <对象>] [继续|撤退|求援|停手]",
        help="宣言一个回合的三轮：每轮一张牌，或 防御、恢复、恢复牌、反击:<牌>、护卫:<对象>；几个回合可用分号连写",
        example=".出招 迅击 反击:技击 力击",
        topic="战斗",
        place=130,
    ),
    rewind="scene",
    form=pickers,
)
@reads(_read_declaration)
def declare(turn: GrailTurn, declaration: Declaration) -> None:
    """The latest declaration stands until the 回合 is played."""
    state, (asked, plan, later) = turn.state, declaration
    fitting = [pair for pairs in _asked_of(turn) for pair in pairs if purpose(pair[0], turn.actor) == asked]
    if not fitting:
        raise Refusal("grail.declare.no_battle")
    battle, team = fitting[0]
    reader = _Reader(turn, battle, team, "")
    for one in (plan, *later):
        reader.check(one)
    dropped = [round_ for round_ in team.ahead if round_ > battle.round + len(later)]
    team.ahead = dict(enumerate(later, battle.round + 1))
    if prompt := next((one for one in state.prompts_for(turn.actor) if one.purpose == asked), None):
        prompts.answer(turn, prompt, plan.model_dump_json())
    else:
        state.answers[asked] = plan.model_dump_json()
    first = describe_plan(turn, battle, team, plan, "grail.declare.recorded", battle.round)
    rest = [describe_plan(turn, battle, team, one, "grail.later_rounds.recorded", at) for at, one in team.ahead.items()]
    rest += [say("grail.later_rounds.dropped", rounds=dropped)] * bool(dropped)
    turn.reply(say("core.lines", lines=[first, *rest]) if rest else first)
