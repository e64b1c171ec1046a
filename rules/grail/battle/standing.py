"""What a side does when its player has not said: what `.战术` lists, or else the built-in plan."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import TypeVar

from rules.core.dice import derive
from rules.grail.battle import field, targets
from rules.grail.battle.hand import DEFEND, RECOVERED, WAIT, Hand, own_play
from rules.grail.content.abilities import BASIC_CARDS, Ability
from rules.grail.effects import cards, checks, life, modifiers
from rules.grail.model.scenes import Battle, Tactic, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Play, Unit

T = TypeVar("T")
# A retreat is tried only after a 回合 and may fail, so an absent player's servant keeps life for this many more.
ROUNDS_IN_HAND = 2
# The percent of its life that a 回合 is taken to cost, until one has cost more.
LEAST_ROUND_COST = 25


def worth_playing(turn: GrailTurn, unit: Unit, ability: Ability) -> bool:
    """Whether a card would do any good now. Free text is played only where the player has said so."""
    card, friend = cards.card_of(ability), cards.beneficiary(turn, unit, ability)
    if card.ruling or card.hostile or friend is None:
        # A phantasm that has its blows from its rank is worth them, whatever else its text may do.
        return card.hostile and (not card.ruling or bool(card.hits and ability.rank))
    hurt = friend.life + card.heal <= modifiers.max_life(turn, friend)
    drained = friend.mana + card.restores_mana <= friend.max_mana
    lacks = all(one.name != card.grants for one in friend.conditions)
    return bool((card.heal and hurt) or (card.restores_mana and drained) or (card.grants and lacks) or card.guard)


class _Planner:
    """One character's 回合."""

    def __init__(self, turn: GrailTurn, battle: Battle, team: Team, unit: Unit) -> None:
        self.turn, self.battle, self.team, self.unit = turn, battle, team, unit
        self.tactics = turn.state.sides[unit.side].tactics
        self.hand = Hand(turn, battle, unit)

    def _draw(self, what: str, options: Sequence[T]) -> T:
        """Not a roll of the journal's: the question, its preview and the 回合 itself must all get the same."""
        key = f"{self.battle.scene}/{self.battle.round}/standing/{self.unit.id}/{what}"
        return options[derive(self.turn.state.seed, key, len(options)) - 1]

    def _allowed(self, name: str, *, instructed: bool) -> bool:
        ability = self.hand.cards.get(name)
        return ability is None or targets.may_play(
            self.turn, self.battle, self.team, cards.card_of(ability), instructed=instructed
        )

    def _is_help(self, name: str) -> bool:
        return name in self.hand.cards and not cards.card_of(self.hand.cards[name]).hostile

    def _basics(self) -> Sequence[str]:
        return self._draw("basics", list(permutations(BASIC_CARDS)))

    def _usual_order(self) -> list[str]:
        """Help first, then the cards that give least away, then the Noble Phantasm, whose mana is kept for it."""
        turn, unit, hand = self.turn, self.unit, self.hand
        own = {
            name: one
            for name, one in hand.cards.items()
            if name not in BASIC_CARDS and worth_playing(turn, unit, one) and self._allowed(name, instructed=False)
        }
        unplayed = unit.phantasm in own and unit.phantasm not in hand.spent
        spare = hand.mana - (cards.cost(turn, unit, own[unit.phantasm]) if unplayed else 0)
        helpful = [
            name
            for name, ability in own.items()
            if self._is_help(name) and (name == unit.phantasm or cards.cost(turn, unit, ability) <= max(0, spare))
        ]
        crowded = bool(targets.onlookers(turn.state, self.battle, self.team))
        attacks = sorted(
            (name for name in own if not self._is_help(name)),
            key=lambda name: (crowded and cards.card_of(own[name]).area, name != unit.phantasm),
        )
        return [*([] if hand.ambush else helpful), *self._basics(), *attacks]

    def _preferences(self, beat: int) -> Iterator[Play]:
        listed = [own_play(self.unit, play) for play in self.tactics.cards]
        if listed:
            due = listed[(max(0, self.battle.round - 1) * field.BEATS + beat) % len(listed)]
            wanted = (due, *(play for play in listed if play.kind == "card"))
            yield from (play for play in wanted if self._allowed(play.card, instructed=True))
        for name in (*(self._basics() if listed else self._usual_order()), RECOVERED):
            yield Play(kind="card", card=name)
        yield from (Play(kind="恢复"), DEFEND)

    def _possible(self, plays: Sequence[Play]) -> bool:
        hand = Hand(self.turn, self.battle, self.unit)
        return all(hand.first_possible(iter([play])) == play for play in plays)

    def attack(self, beats: range) -> list[Play]:
        """Unless the player has listed an order, each is as likely as any other, so that no reply can count on one."""
        plays = [self.hand.first_possible(self._preferences(beat)) for beat in beats]
        if self.tactics.cards:
            return plays
        helping = [play for play in plays if self._is_help(play.card)]
        orders = ([*helping, *order] for order in permutations(play for play in plays if play not in helping))
        return self._draw("order", list(filter(self._possible, orders)) or [plays])

    def defence(self, beats: range) -> list[Play]:
        return [self.hand.first_possible(iter([DEFEND])) for _ in beats]

    def _exposed(self) -> bool:
        """Nobody is sure to take the blows for this person until the 回合 is over."""
        state = self.turn.state
        servant = state.servant_of(self.unit.id)
        if servant is None or self.battle.team_of(servant.id) is not self.team:
            return True
        return not state.sides[self.unit.side].takes_hits or _gravity(self.turn, servant) >= _GRAVE

    def person(self, *, peaceful: bool) -> Play:
        play = self.tactics.master if self.unit.kind == "master" else None
        ability = self.hand.cards.get(play.card) if play else None
        if ability and not (
            (cards.card_of(ability).ruling or worth_playing(self.turn, self.unit, ability))
            and self._allowed(ability.name, instructed=True)
            and (self._is_help(ability.name) or not peaceful)
        ):
            play = None
        return self.hand.first_possible(iter([*filter(None, [play]), *[DEFEND] * self._exposed()]))


_GRAVE = life.CONDITIONS.index("重伤")


def _gravity(turn: GrailTurn, unit: Unit) -> int:
    """How badly hurt it looks, which is all that an enemy knows."""
    return life.CONDITIONS.index(life.condition_word(turn, unit))


def _losing(turn: GrailTurn, battle: Battle, team: Team, champion: Unit, *, unattended: bool) -> bool:
    tactics = turn.state.sides[team.side].tactics
    if not champion.is_servant:
        return tactics.retreat_below > 0
    if champion.life * 100 < tactics.retreat_below * modifiers.max_life(turn, champion):
        return True
    if tactics.wrote("retreat_below") or not unattended:
        return False
    rivals = [unit for unit in field.enemies(turn.state, battle, team) if unit.is_servant]
    ahead = all(_gravity(turn, unit) > _gravity(turn, champion) for unit in rivals)
    cost = max(team.worst_round, modifiers.max_life(turn, champion) * LEAST_ROUND_COST // 100)
    return champion.life < cost * (1 if ahead else ROUNDS_IN_HAND)


def standing_tactic(turn: GrailTurn, battle: Battle, team: Team, *, unattended: bool) -> Tactic:
    """`unattended`: the player has declared nothing at all for this 回合."""
    state = turn.state
    champion = checks.champion(state.living(team.units))
    armed = any(unit.is_servant and not unit.fades for unit in field.enemies(state, battle, team))
    lost_servant = all(
        any(state.units[one].is_servant for one in other.units) for other in field.hostile_teams(state, battle, team)
    )
    # A master whose servant has fallen is let go, unless the player says otherwise.
    over = not armed and lost_servant
    if _losing(turn, battle, team, champion, unattended=unattended) and not (over and champion.is_servant):
        return Tactic.RETREAT
    return Tactic.HOLD if over or targets.usual_target(state, battle, team) is None else Tactic.FIGHT


def standing_plays(
    turn: GrailTurn, battle: Battle, unit: Unit, first_beat: int = 0, *, unattended: bool = False
) -> list[Play]:
    """What a character does in this 回合 if nobody says otherwise."""
    team = battle.team_of(unit.id)
    assert team is not None
    planner = _Planner(turn, battle, team, unit)
    peaceful = targets.usual_target(turn.state, battle, team) is None
    if not unit.is_servant:
        return [planner.person(peaceful=peaceful)]
    # A servant that is going to retreat covers itself until it can.
    fleeing = (
        unattended
        and not planner.tactics.cards
        and not planner.hand.objection(DEFEND)
        and standing_tactic(turn, battle, team, unattended=True) is Tactic.RETREAT
    )
    beats = range(first_beat, field.BEATS if battle.round else 1)
    return [WAIT] * first_beat + (planner.defence(beats) if peaceful or fleeing else planner.attack(beats))
