"""The form behind `.出招`. Whether three plays go together is for the command to judge."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.core.forms import Field, Form, Option
from rules.core.text.notices import Text, say
from rules.grail.battle import asking, field
from rules.grail.battle.hand import DEFEND, RECOVERED, WAIT, Hand, show_play
from rules.grail.battle.targets import must_aim, usual_target
from rules.grail.effects import life
from rules.grail.effects.checks import champion
from rules.grail.intel import glossary
from rules.grail.model.scenes import Battle, Plan, Tactic, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import full_label, label
from rules.grail.model.units import Play, Unit

_BEATS = ("第一轮", "第二轮", "第三轮")
_TARGET, _AFTER = "目标", "这一回合之后"
# Any number of 轮 may hold one of these.
_MOVES = "其他"
_TACTICS = {
    Tactic.FIGHT: "不撤退",
    Tactic.RETREAT: "可能被缠住",
    Tactic.CALL: "边打边叫人",
    Tactic.HOLD: "都停手就结束",
}


class _Picker:
    """`declared` is what the side has already said for this 回合, and may still change."""

    def __init__(self, turn: GrailTurn, battle: Battle, team: Team, declared: Plan | None) -> None:
        self.turn, self.state, self.battle, self.team = turn, turn.state, battle, team
        self.declared, self.plan = declared is not None, declared or Plan()
        units = asking.own_units(self.state, team)
        self.leader = champion(units)
        self.units = sorted(units, key=lambda unit: unit is not self.leader)
        self.usual = asking.standing_plan(turn, battle, team).plays
        self.known = self.state.sides[team.side].known
        self.enemies = self._in_order(field.enemies(self.state, battle, team))
        self.friends = self._in_order([one for one in field.fighters(self.state, battle) if one.side in team.friends])

    def _in_order(self, units: Sequence[Unit]) -> list[Unit]:
        return sorted(units, key=lambda unit: self.known[unit.id].number)

    def _word(self, unit_id: str) -> str:
        unit = self.state.named(unit_id)
        if unit.side != self.team.side:
            return f"{self.known[unit_id].number}号"
        return "御主" if unit.kind == "master" else unit.name

    def _value(self, play: Play) -> str:
        return f"护卫:{self._word(play.target)}" if play.kind == "护卫" and play.target else show_play(play)

    def _card(self, hand: Hand, name: str) -> Option:
        """One that cannot be played has no value, and says why."""
        title = f"{name}（宝具）" if name == hand.unit.phantasm else name
        if objection := hand.objection(Play(kind="card", card=name)):
            return Option("", title, objection)
        return Option(name, title, glossary.card_note(self.turn, hand.unit, hand.cards[name]))

    def _moves(self, hand: Hand) -> list[Option]:
        def move(value: str, title: str = "") -> Option:
            does = say("grail.scene.move", move=value.partition(":")[0], servant=hand.unit.is_servant)
            return Option(value, title or value, does, _MOVES)

        found = [move("防御")] * (not hand.objection(DEFEND))
        if self._counters(hand):
            found.append(move("反击:", "反击"))
        if hand.unit.is_servant and not hand.ambush:
            # Even with a full hand, a later 轮 can take back what the first one played.
            found += [move("恢复"), move(RECOVERED)]
        for ward in () if hand.ambush else (*self.units, *self.friends):
            if ward is not hand.unit:
                found.append(move(f"护卫:{self._word(ward.id)}", f"护卫{label(self.state, self.team.side, ward)}"))
        return [*found, move("待机")]

    def _counters(self, hand: Hand) -> list[Option]:
        plays = [Play(kind="反击", card=name) for name in hand.cards]
        return [Option(show_play(play), show_play(play), group="反击") for play in plays if not hand.objection(play)]

    def _hand(self, unit: Unit) -> list[Option]:
        hand = Hand(self.turn, self.battle, unit)
        held = sorted((self._card(hand, name) for name in hand.cards), key=lambda card: not card.value)
        return held + self._moves(hand)

    def _plays(self, unit: Unit, saved: Sequence[str]) -> list[Option]:
        """A saved play may be a bet on what 恢复 brings back, which the hand does not offer."""
        whole = [one for one in self._hand(unit) if one.value and not one.value.endswith(":")]
        plays = whole + self._counters(Hand(self.turn, self.battle, unit))
        offered = {"", *(one.value for one in plays)}
        return plays + [Option(value, value) for value in dict.fromkeys(saved) if value not in offered]

    def _labels(self, unit: Unit) -> list[str]:
        if not unit.is_servant:
            return [f"{unit.name}的行动"]
        whose = "" if unit is self.leader else f"{unit.name}的"
        return [whose + beat for beat in (_BEATS if self.battle.round else ["突袭"])]

    def _fields(self, unit: Unit) -> list[Field]:
        """Only the servant's slots start empty. Everyone else starts at what the side's tactics would do."""
        slots, labels = unit is self.leader and unit.is_servant, self._labels(unit)
        plays = self.plan.plays.get(unit.id) or (self.usual[unit.id] if self.declared or not slots else [])
        saved = [self._value(play) for play in plays] or [""] * len(labels)
        options = self._plays(unit, saved)
        if not unit.is_servant:
            return [Field(labels[0], "chips", [replace(one, group="") for one in options], saved[0])]
        options = [replace(one, note="") for one in options]
        return [Field(name, "slot" if slots else "menu", options, one) for name, one in zip(labels, saved, strict=True)]

    def _targets(self) -> list[Option]:
        def option(unit: Unit, note: str) -> Option:
            return Option(self._word(unit.id), full_label(self.state, self.team.side, unit), note)

        hostile = [option(unit, life.condition_word(self.turn, unit)) for unit in self.enemies]
        return hostile + [option(unit, "同伴，打了就翻脸") for unit in self.friends]

    def _aims(self) -> list[Field]:
        """In a melee each 轮 may have a target of its own."""
        state, targets = self.state, self._targets()
        melee = len(field.hostile_teams(state, self.battle, self.team)) > 1
        needed, usual = melee and must_aim(state, self.battle, self.team), usual_target(state, self.battle, self.team)
        default = [Option("", "默认", label(state, self.team.side, usual) if usual else "")] * (not needed)
        saved = self._word(self.plan.target) if self.plan.target else ""
        fields = [Field(_TARGET, "chips", default + targets, saved, required=needed)]
        plays = self.plan.plays.get(self.leader.id) or [WAIT] * len(_BEATS)
        aimed = [self._word(play.target) if play.target and play.kind != "护卫" else "" for play in plays]
        if self.leader.is_servant and self.battle.round and (melee or any(aimed)):
            own = [Option(self._word(unit.id), unit.name) for unit in self.units if self._word(unit.id) in aimed]
            each = [Option("", "同上"), *(replace(one, note="") for one in targets), *own]
            fields += [
                Field(f"{beat}打", "menu", each, aim, required=False) for beat, aim in zip(_BEATS, aimed, strict=True)
            ]
        return fields

    def _after(self) -> Field:
        below = self.state.sides[self.team.side].tactics.retreat_below
        rule = "不撤退" if not below else f"生命低于{below}%时撤退" if self.leader.is_servant else "尝试撤退"
        tactics = [Option("", "按战术", rule), *(Option(one, one, note) for one, note in _TACTICS.items())]
        return Field(_AFTER, "chips", tactics, self.plan.tactic or "", required=False)

    def _spell(self, values: Mapping[str, str]) -> list[str]:
        words = []
        for unit in self.units:
            words.append(self._word(unit.id))
            for name in self._labels(unit):
                play, aim = values[name], values.get(f"{name}打")
                words.append(f"{play}>{aim}" if aim and not play.startswith("护卫:") else play)
        return [*words, *[_TARGET, values[_TARGET]] * bool(values[_TARGET]), values.get(_AFTER, "")]

    def form(self) -> Form:
        fields = [one for unit in self.units for one in self._fields(unit)] + self._aims()
        fields += [self._after()] * bool(self.battle.round)
        hand = self._hand(self.leader) if self.leader.is_servant else []
        asked = asking.purpose(self.battle, self.team.side)
        form = Form("自己出招", fields, "出招", answers=asked, cards=hand, spell=self._spell, section="scene")
        if not self.declared:
            return form
        title = f"{self.leader.name}改招" if asking.is_elsewhere_too(self.state, self.team) else "改招"
        warning: Text | None = (
            say("grail.scene.drops_later") if max(self.team.ahead, default=0) > self.battle.round else None
        )
        folded = replace(form, title=title, button="改成这样", shape="folded", note=warning, answers="", place=10)
        return replace(folded, acts_on=asked, name=f"{title}/{self.battle.round}")


def pickers(turn: GrailTurn) -> list[Form]:
    state, forms = turn.state, []
    asked = {prompt.purpose for prompt in state.prompts_for(turn.actor)}
    for battle, team in field.known_battles(state, turn.actor):
        declared = asking.declared(state, battle, team)
        if asking.own_units(state, team) and (declared or asking.purpose(battle, team.side) in asked):
            forms.append(_Picker(turn, battle, team, declared).form())
    return forms
