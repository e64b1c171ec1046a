"""One 回合 from its fast actions to its statuses: steps ③ and ④."""

from collections.abc import Mapping

from rules.core.text.notices import say
from rules.grail.battle import accounts, changes, commands, field, firing, seals, targets
from rules.grail.battle.beat import Act, Beat
from rules.grail.battle.hand import WAIT
from rules.grail.battle.standing import standing_plays
from rules.grail.content.abilities import Moment
from rules.grail.effects import cards, checks, modifiers, triggers
from rules.grail.effects.modifiers import Sources
from rules.grail.effects.triggers import Occasion
from rules.grail.model.scenes import Battle, Plan, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Play, Unit


class Round:
    def __init__(self, turn: GrailTurn, battle: Battle, plans: Mapping[str, Plan]) -> None:
        """`plans` is by side, and holds only the ambushers in the ambush 轮."""
        self.turn, self.state, self.battle, self.plans = turn, turn.state, battle, plans
        self.plays = {unit: plays for plan in plans.values() for unit, plays in plan.plays.items()}
        # By side: whom it strikes where the player has not aimed.
        self.aims: dict[str, Unit | None] = {}
        self.interrupted: set[str] = set()
        # What people's cards take off the damage that they suffer, which lasts as their 防御 does.
        self.covers: dict[str, Sources] = {}

    def play(self) -> None:
        turn, battle = self.turn, self.battle
        field.introduce(turn, battle)
        field.announce(turn, battle, lambda viewer: say("grail.battle.round", round=battle.round))
        seals.reveal_uses(turn, battle)
        for team in battle.teams:
            if team.side in self.plans:
                self.aims[team.side] = targets.usual_target(self.state, battle, team)
        for unit in self._acting():
            self._plays_of(unit)
        servants = [
            (team, unit, unit.life)
            for team in battle.teams
            for unit in self.state.living(team.units)
            if unit.is_servant
        ]
        stood = {unit.id for unit in field.fighters(self.state, battle)}
        self._obey()
        self._enter()
        self._people_act(fast=True)
        for index in range(field.BEATS if battle.round else 1):
            self._servants_act(index)
        self._people_act(fast=False)
        if battle.round:
            self._fields_act()
            self._check_statuses()
        for team, servant, before in servants:
            team.worst_round = max(team.worst_round, before - servant.life)
        present = [self.state.units[one] for team in battle.teams for one in team.units]
        accounts.close_round(turn, battle, [unit for unit in present if unit.alive or unit.id in stood])

    def _acting(self) -> list[Unit]:
        return [unit for unit in field.fighters(self.state, self.battle) if unit.side in self.plans]

    def _plays_of(self, unit: Unit, first_beat: int = 0) -> list[Play]:
        if unit.id not in self.plays:
            unattended = self.plans[unit.side].unattended
            self.plays[unit.id] = standing_plays(self.turn, self.battle, unit, first_beat, unattended=unattended)
        return self.plays[unit.id]

    def _aim(self, team: Team) -> str:
        """It moves only off a person whose servant has just come. A fallen target's blows go to nobody else."""
        aim = self.aims[team.side]
        if aim and aim.alive and aim in targets.onlookers(self.state, self.battle, team):
            aim = self.aims[team.side] = targets.usual_target(self.state, self.battle, team)
        return aim.id if aim else ""

    def _commit(self, beat: Beat, unit: Unit, play: Play) -> None:
        plan, team = self.plans[unit.side], self.battle.team_of(unit.id)
        assert team is not None
        aim = plan.target or self._aim(team)
        if unit.id in plan.plays and unit.id not in plan.standing:
            beat.commit(unit, play, aim)
        else:
            held = self._holds_back(team, unit, play, aim)
            beat.commit(unit, WAIT if held else play, aim, targets.spared(self.state, self.battle, team))

    def _holds_back(self, team: Team, unit: Unit, play: Play, aim: str) -> bool:
        """An area card that nobody chose, once the field is no longer what it was planned for."""
        ability = cards.playable(self.turn, unit).get(play.card)
        if ability is None or not (card := cards.card_of(ability)).area or not card.hostile:
            return False
        armed = any(one.is_servant for one in field.enemies(self.state, self.battle, team))
        instructed = bool(self.state.sides[team.side].tactics.cards) or not unit.is_servant
        allowed = targets.may_play(self.turn, self.battle, team, card, instructed=instructed)
        return not (allowed and (armed or self.state.living(filter(None, [aim]))))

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
            card = modifiers.held_by(self.turn, unit, play.card).card if play.card and not unit.is_servant else None
            if card and card.fast == fast:
                self._commit(beat, unit, play)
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
            self._commit(beat, unit, self._plays_of(unit, index)[index])
        beat.resolve()

    def _fields_act(self) -> None:
        beat = self._beat("fields", late=True)
        for mark in modifiers.marks_at(self.turn, self.battle.spot) if self._fighting() else ():
            ability = modifiers.ability(self.turn, mark.ability)
            team = next((team for team in self.battle.teams if team.side == mark.side), None)
            if mark.kind == "阵地" and ability.card and team and (own := self.state.living(team.units)):
                covering = ability.model_copy(update={"card": cards.card_of(ability).model_copy(update={"area": True})})
                beat.acts.append(Act(checks.champion(own), covering, mark.ability, None))
        beat.resolve()

    def _occasion(self, moment: Moment, unit: Unit, beat: Beat) -> Occasion:
        """An event in which every enemy is the other party."""
        team = self.battle.team_of(unit.id)
        assert team is not None
        enemies = [(one, ()) for one in field.enemies(self.state, self.battle, team)]
        return Occasion(moment, unit, beat.key, self.battle, enemies, beat.tags)

    def _obey(self) -> None:
        if ruled := commands.carry_out(self.turn, self.battle):
            beat = Beat(self.turn, self.battle, "commands", self.interrupted)
            beat.settle(changes.apply(self.turn, self.battle, ruled))

    def _enter(self) -> None:
        """In the first 回合 in which a character acts, so an ambush's victim begins its battle after the ambush."""
        if not triggers.any_on(self.turn, Moment.BATTLE_BEGINS):
            return
        beat = Beat(self.turn, self.battle, "entering", self.interrupted)
        entering = [unit for unit in self._acting() if self.battle.first_time("entered", unit.id)]
        occasions = [self._occasion(Moment.BATTLE_BEGINS, unit, beat) for unit in entering]
        beat.settle(firing.fire(self.turn, self.battle, occasions))

    def _check_statuses(self) -> None:
        beat, standing = self._beat("statuses"), field.fighters(self.state, self.battle)
        occasions = [self._occasion(Moment.ROUND_END, unit, beat) for unit in standing]
        wounds = firing.fire(self.turn, self.battle, occasions, late=True)
        for unit in standing:
            unit.conditions = [one for one in unit.conditions if one.rounds != 1]
            for condition in unit.conditions:
                condition.rounds = max(0, condition.rounds - 1)
        # A side that wastes away is taken to have been beaten by its foe.
        wasting = [(self.state.units[one], team.foe) for team in self.battle.teams for one in team.units]
        beat.settle([*((unit, by) for unit, by in wounds if by != unit.side), *wasting])
