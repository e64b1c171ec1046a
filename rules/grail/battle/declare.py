"""Step ②: asking each side for its 回合, and reading `.出招` and `.战术`."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import prompts
from rules.core.notices import Fact, Refusal, Text, say
from rules.core.state import Choice
from rules.core.typed import Cursor
from rules.core.verbs import reads
from rules.grail import cards, life, seals, sheet
from rules.grail.battle import field
from rules.grail.battle.hand import RECOVERED, WAIT, Hand, show_play, standing_plays
from rules.grail.board import show_spot
from rules.grail.checks import champion
from rules.grail.day.parties import decider
from rules.grail.scenes import Battle, Plan, Tactic, Team
from rules.grail.state import GrailState, War
from rules.grail.story import label, names_known
from rules.grail.units import Play, Unit

DECLARE = "battle"
_OPTIONS = {kind: Play(kind=kind) for kind in ("防御", "恢复", "反击", "护卫", "待机")}
_OPTIONS |= {"防守": _OPTIONS["防御"], "回复": _OPTIONS["恢复"]}
_TACTICS = {one.value: one for one in Tactic} | {"继续战斗": Tactic.FIGHT, "逃跑": Tactic.RETREAT}


def purpose(battle: Battle, seat: str) -> str:
    return f"{DECLARE}/{battle.scene}/{battle.round}/{seat}"


def own_units(state: GrailState, team: Team) -> list[Unit]:
    """Those for whom it declares."""
    units = state.living(team.units + team.arriving)
    return [unit for unit in units if not (unit.master == team.side and seals.is_called_away(team))]


def _spell_play(state: GrailState, seat: str, play: Play) -> str:
    if not play.target:
        return show_play(play)
    return show_play(play) + (":" if play.kind == "护卫" else "→") + label(state, seat, state.units[play.target])


def spell_out(state: GrailState, units: Sequence[Unit], plan: Plan) -> str:
    """A plan's plays as they would be typed."""
    words = []
    for unit in sorted(units, key=lambda unit: not unit.is_servant):
        plays = plan.plays.get(unit.id, [])
        if plays and (unit.is_servant or plays != [WAIT]):
            words += [] if unit.is_servant else ["御主" if unit.kind == "master" else unit.name]
            words += [_spell_play(state, unit.side, play) for play in plays]
    return " ".join(words) or WAIT.kind


def standing_plan(turn: War, battle: Battle, team: Team) -> Plan:
    return Plan(plays={unit.id: standing_plays(turn, battle, unit) for unit in own_units(turn.state, team)})


def _hand_line(turn: War, battle: Battle, unit: Unit) -> Text:
    spent = battle.spent.get(unit.id, [])
    held: list[Fact] = [
        [name, cards.cost(turn, unit, one)] for name, one in cards.playable(turn, unit).items() if name not in spent
    ]
    return say("grail.declare.hand", vitals=sheet.vitals(turn, unit), held=held, spent=spent, servant=unit.is_servant)


def _choices(turn: War, battle: Battle, team: Team, usual: Plan) -> list[Choice]:
    state, units = turn.state, own_units(turn.state, team)
    target = field.usual_target(state, battle, team) if must_aim(state, battle, team) else None

    def option(plan: Plan) -> Choice:
        aimed = target and any(play.card for plays in plan.plays.values() for play in plays)
        whom = label(state, team.side, target) if target and aimed else ""
        text = say("grail.declare.option", plays=spell_out(state, units, plan), target=whom, tactic=plan.tactic)
        return Choice(value=plan.model_dump_json(), label=text)

    if not battle.round:
        striker = champion(units)
        hand = Hand(turn, battle, striker)
        plays = [Play(kind="card", card=name) for name in hand.cards]
        return [option(Plan(plays={striker.id: [play]})) for play in plays if not hand.objection(play)] or [
            option(usual)
        ]
    defence = Play(kind="防御")
    guarded = {
        unit.id: [defence] * (field.BEATS if unit.is_servant else 1)
        for unit in units
        if not Hand(turn, battle, unit).objection(defence)
    }
    plans = [
        usual,
        Plan(plays=usual.plays | guarded, tactic=Tactic.RETREAT),
        Plan(plays=usual.plays, tactic=Tactic.CALL),
    ]
    return [option(plan) for plan in plans]


def _example(turn: War, battle: Battle, team: Team) -> str:
    state = turn.state
    target = field.usual_target(state, battle, team)
    aim = f" 目标 {state.sides[team.side].known[target.id].number}" if target and must_aim(state, battle, team) else ""
    units = own_units(state, team)
    plays = spell_out(state, units, standing_plan(turn, battle, team))
    # A side that is in two battles has to say which one it means.
    elsewhere = any(one.side == team.side and one is not team for other in state.battles for one in other.teams)
    who = f"{champion(units).name} " if elsewhere else ""
    return f".出招 {who}{plays}{aim}"


def must_aim(state: GrailState, battle: Battle, team: Team) -> bool:
    return len(field.hostile_teams(state, battle, team)) > 1


def _hints(turn: War, team: Team) -> Text:
    state, units = turn.state, own_units(turn.state, team)
    master, servant = state.units[team.side], state.servant_of(team.side)
    return say(
        "grail.declare.hints",
        servant=champion(units).is_servant,
        card=next(iter(cards.playable(turn, master)), "") if master in units else "",
        recall=bool(master in units and master.seals and servant and servant not in units),
        retreat=state.sides[team.side].tactics.retreat_below,
    )


def ask(turn: War, battle: Battle, team: Team) -> None:
    state, units = turn.state, own_units(turn.state, team)
    known = state.sides[team.side].known
    enemies = sorted(field.enemies(state, battle, team), key=lambda unit: known[unit.id].number)
    question = say(
        "grail.declare.question",
        round=battle.round,
        spot=show_spot(battle.spot) if battle.spot else "",
        own=[_hand_line(turn, battle, unit) for unit in units],
        enemies=[[label(state, team.side, unit), life.condition_word(turn, unit)] for unit in enemies],
        example=_example(turn, battle, team),
        hints=_hints(turn, team) if battle.round == 1 else None,
        single=not must_aim(state, battle, team),
    )
    choices = _choices(turn, battle, team, standing_plan(turn, battle, team))
    default = Choice(value=Plan().model_dump_json(), label=say("grail.declare.standing"))
    prompts.ask(turn, decider(units), purpose(battle, team.side), question, choices, default)


def take_play(cursor: Cursor, names: Sequence[str]) -> Play | None:
    """One card or option, out of the cards that a character holds."""
    by_name = {name: Play(kind="card", card=name) for name in (*names, RECOVERED)}
    by_name["回复牌"] = by_name[RECOVERED]
    play = cursor.take(_OPTIONS | by_name)
    if play and play.kind == "反击":
        counter = cursor.take(by_name)
        if counter is None:
            raise Refusal("grail.declare.counter_what")
        return Play(kind="反击", card=counter.card)
    return play and play.model_copy()


def _own_words(units: Sequence[Unit]) -> dict[str, Unit]:
    titles = {"从者" if unit.is_servant else "御主": unit for unit in units[::-1] if unit.kind != "helper"}
    return {unit.name: unit for unit in units} | titles


class _Reader:
    def __init__(self, turn: War, battle: Battle, team: Team, text: str) -> None:
        self.turn, self.battle, self.team = turn, battle, team
        self.cursor = Cursor(text)
        self.units = own_units(turn.state, team)
        others = [unit for unit in field.fighters(turn.state, battle) if unit.side != team.side]
        self.others = names_known(turn.state, team.side, others)
        self.own = _own_words(self.units)

    def refusal(self, problem: str, typed: str = "", detail: Text | None = None) -> Refusal:
        example = _example(self.turn, self.battle, self.team)
        targets = [label(self.turn.state, self.team.side, unit) for unit in self.others.values()]
        return Refusal(
            "grail.declare.bad",
            problem=problem,
            typed=typed,
            detail=detail,
            example=example,
            targets=list(dict.fromkeys(targets)),
        )

    def _target(self) -> str:
        target = self.cursor.take(self.others)
        if target is None:
            raise self.refusal("target", self.cursor.peek())
        return target.id

    def _ward(self, guard: Unit) -> str:
        """A servant names its ward after a colon, since 御主 would otherwise begin the master's action."""
        position = self.cursor.position
        glued = self.cursor.folded[position : position + 1] == ":"
        ward = self.cursor.take(self.others | self.own) if glued or not guard.is_servant else None
        ward = ward or next((unit for unit in self.units if unit is not guard), None)
        if ward is None or ward is guard:
            raise self.refusal("ward")
        return ward.id

    def _unknown_word(self, acting: Unit) -> Refusal:
        for unit in self.units:
            if unit is not acting and (card := self.cursor.take_word(cards.playable(self.turn, unit))):
                return self.refusal(
                    "owner", card, say("core.text", text="御主" if unit.kind == "master" else unit.name)
                )
        return self.refusal("word", self.cursor.peek())

    def read(self) -> Plan:
        plan, cursor = Plan(), self.cursor
        unit = champion(self.units)
        while not cursor.done:
            if play := take_play(cursor, list(cards.playable(self.turn, unit))):
                if play.kind == "护卫":
                    play.target = self._ward(unit)
                elif cursor.match(r"->|[>→]"):
                    play.target = self._target()
                plan.plays.setdefault(unit.id, []).append(play)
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
        """Also has those wait who were given nothing to do."""
        named = {plan.target, *plan.plays, *(play.target for plays in plan.plays.values() for play in plays)}
        if not named <= {"", *(unit.id for unit in (*self.units, *self.others.values()))}:
            raise self.refusal("target")
        if not (plan.plays or plan.tactic):
            raise self.refusal("empty")
        for unit in self.units:
            wanted = field.BEATS if unit.is_servant and self.battle.round else 1
            if unit.id not in plan.plays:
                if not unit.is_servant:
                    plan.plays[unit.id] = [WAIT]
                continue
            if len(plan.plays[unit.id]) != wanted:
                raise self.refusal("count", unit.name, say("core.text", text=str(wanted)))
            hand = Hand(self.turn, self.battle, unit)
            for play in plan.plays[unit.id]:
                if objection := hand.objection(play):
                    raise self.refusal("impossible", show_play(play), objection)
                card = hand.cards[play.card].card if play.card in hand.cards else None
                aims = play.kind == "card" and (card is None or (card.hostile and not card.area))
                if aims and not (play.target or plan.target) and must_aim(self.turn.state, self.battle, self.team):
                    raise self.refusal("aim")
                hand.take(play)


class Declaration(NamedTuple):
    # Which 回合 of which battle it is for.
    purpose: str
    plan: Plan


def _asked_of(turn: War) -> tuple[list[tuple[Battle, Team]], list[tuple[Battle, Team]]]:
    """Where the actor has yet to declare, and where it has and the 回合 has not been played."""
    state = turn.state
    teams = [(battle, team) for battle in state.battles for team in battle.teams if team.side == turn.actor]
    open_purposes = {prompt.purpose for prompt in state.prompts_for(turn.actor)}
    unanswered = [pair for pair in teams if purpose(pair[0], turn.actor) in open_purposes]
    return unanswered, [pair for pair in teams if purpose(pair[0], turn.actor) in state.answers]


def _read_declaration(turn: War, text: str) -> Declaration:
    state, (unanswered, answered) = turn.state, _asked_of(turn)
    named = Cursor(text).take(
        {word: pair for pair in unanswered + answered for word in _own_words(own_units(state, pair[1]))}
    )
    asked = [named] if named else unanswered or answered
    if not asked:
        raise Refusal("grail.declare.no_battle")
    if len(asked) > 1:
        raise Refusal("grail.declare.which", names=[own_units(state, team)[-1].name for _, team in asked])
    battle, team = asked[0]
    return Declaration(purpose(battle, turn.actor), _Reader(turn, battle, team, text).read())


@reads(_read_declaration)
def declare(turn: War, declaration: Declaration) -> None:
    """The latest declaration stands until the 回合 is played."""
    state, (asked, plan) = turn.state, declaration
    fitting = [pair for pairs in _asked_of(turn) for pair in pairs if purpose(pair[0], turn.actor) == asked]
    if not fitting:
        raise Refusal("grail.declare.no_battle")
    battle, team = fitting[0]
    _Reader(turn, battle, team, "").check(plan)
    if prompt := next((one for one in state.prompts_for(turn.actor) if one.purpose == asked), None):
        prompts.answer(turn, prompt, plan.model_dump_json())
    else:
        state.answers[asked] = plan.model_dump_json()
    units = own_units(state, team)
    shown = Plan(plays=standing_plan(turn, battle, team).plays | plan.plays)
    target = label(state, team.side, state.units[plan.target]) if plan.target else ""
    turn.reply(
        say(
            "grail.declare.recorded",
            round=battle.round,
            plays=spell_out(state, units, shown),
            target=target,
            tactic=plan.tactic,
        )
    )
