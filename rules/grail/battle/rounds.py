"""One 回合 from its fast actions to its statuses: steps ③ and ④."""

from collections.abc import Mapping

from rules.core.text.notices import say
from rules.grail.battle import field, seals
from rules.grail.battle.beat import Act, Beat
from rules.grail.battle.hand import standing_plays
from rules.grail.content.abilities import Stat
from rules.grail.effects import cards, checks, life, modifiers
from rules.grail.effects.modifiers import Sources
from rules.grail.model.scenes import Battle, Plan
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Play, Unit


class Round:
    def __init__(self, turn: GrailTurn, battle: Battle, plans: Mapping[str, Plan]) -> None:
        """`plans` is by side, and holds only the ambushers in the ambush 轮."""
        self.turn, self.state, self.battle, self.plans = turn, turn.state, battle, plans
        self.interrupted: set[str] = set()
        # What people's cards take off the damage that they suffer, which lasts as their 防御 does.
        self.covers: dict[str, Sources] = {}

    def play(self) -> None:
        turn, battle = self.turn, self.battle
        field.introduce(turn, battle)
        field.announce(turn, battle, lambda viewer: say("grail.battle.round", round=battle.round))
        for team in battle.teams:
            if team.side in self.plans and not self.plans[team.side].target:
                target = field.usual_target(self.state, battle, team)
                self.plans[team.side].target = target.id if target else ""
        seals.reveal_uses(turn, battle)
        for unit in self._acting():
            self._plays_of(unit)
        self._people_act(fast=True)
        for index in range(field.BEATS if battle.round else 1):
            self._servants_act(index)
        self._people_act(fast=False)
        if battle.round:
            self._fields_act()
            self._check_statuses()

    def _acting(self) -> list[Unit]:
        return [unit for unit in field.fighters(self.state, self.battle) if unit.side in self.plans]

    def _plays_of(self, unit: Unit, first_beat: int = 0) -> list[Play]:
        plays = self.plans[unit.side].plays
        if unit.id not in plays:
            plays[unit.id] = standing_plays(self.turn, self.battle, unit, first_beat)
        return plays[unit.id]

    def _beat(self, name: str, *, late: bool = False, aloud: bool = False) -> Beat:
        """A person acts once a 回合, so their 防御 or 护卫 lasts through all of it."""
        beat = Beat(self.turn, self.battle, name, self.interrupted, late=late)
        for unit in self._acting():
            if not unit.is_servant:
                beat.stances[unit.id] = list(self.covers.get(unit.id, ()))
                beat.brace(unit, self._plays_of(unit)[0], aloud=aloud)
        return beat

    def _fighting(self) -> bool:
        return field.contested(self.state, self.battle)

    def _people_act(self, *, fast: bool) -> None:
        beat = self._beat("fast" if fast else "slow", late=not fast, aloud=fast)
        for unit in self._acting() if self._fighting() else ():
            play = self._plays_of(unit)[0]
            card = modifiers.ability(self.turn, play.card).card if play.card and not unit.is_servant else None
            if card and card.fast == fast:
                beat.commit(unit, play, self.plans[unit.side].target)
                self.covers[unit.id] = beat.stances[unit.id]
        beat.resolve()

    def _servants_act(self, index: int) -> None:
        servants = [unit for unit in self._acting() if unit.is_servant]
        if not servants or not self._fighting():
            return
        if self.battle.round:
            field.announce(self.turn, self.battle, lambda viewer: say("grail.battle.beat", number=index + 1))
        beat = self._beat(str(index + 1))
        for unit in servants:
            beat.commit(unit, self._plays_of(unit, index)[index], self.plans[unit.side].target)
        beat.resolve()

    def _fields_act(self) -> None:
        beat = self._beat("fields", late=True)
        for mark in modifiers.marks_at(self.turn, self.battle.spot) if self._fighting() else ():
            ability = modifiers.ability(self.turn, mark.ability)
            team = next((team for team in self.battle.teams if team.side == mark.side), None)
            if mark.kind == "阵地" and ability.card and team and (own := self.state.living(team.units)):
                covering = ability.model_copy(update={"card": cards.card_of(ability).model_copy(update={"area": True})})
                beat.acts.append(Act(checks.champion(own), covering, None))
        beat.resolve()

    def _check_statuses(self) -> None:
        beat = self._beat("statuses")
        for unit in field.fighters(self.state, self.battle):
            change = modifiers.total(self.turn, unit, Stat.REGENERATION)
            if change > 0:
                change = life.heal(self.turn, unit, change)
            else:
                unit.life += change
            if change:
                beat.tell(
                    "grail.battle.lingering", unit, secret={"change": change, "life": max(0, unit.life)}, up=change > 0
                )
            unit.conditions = [one for one in unit.conditions if one.rounds != 1]
            for condition in unit.conditions:
                condition.rounds = max(0, condition.rounds - 1)
        beat.settle((self.state.units[one], team.foe) for team in self.battle.teams for one in team.units)
