"""Which declarations are possible, followed 轮 by 轮, and the ones that standing orders make."""

from collections.abc import Iterator

from rules.core.text.notices import Text, say
from rules.grail.battle.field import BEATS
from rules.grail.content.abilities import BASIC_CARDS, Ability, Stat
from rules.grail.effects import cards, modifiers
from rules.grail.model.scenes import Battle
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Play, Unit

# The card that 恢复 brings back, which is not known when the 回合 is declared.
RECOVERED = "恢复牌"
WAIT = Play(kind="待机")
_USUAL_BASICS = ("技击", "迅击", "力击")


class Hand:
    def __init__(self, turn: GrailTurn, battle: Battle, unit: Unit) -> None:
        self.turn, self.unit, self.ambush = turn, unit, battle.round == 0
        self.cards = cards.playable(turn, unit)
        self.spent = list(battle.spent.get(unit.id, ()))
        self.recovered = battle.recovered.get(unit.id, "")
        self.recovering = 0
        self.mana = unit.mana
        # In an ambush a person's slow card has time only when no servant is hurrying things along.
        servant = turn.state.servant_of(unit.id)
        self.hurried = self.ambush and servant is not None and battle.team_of(servant.id) is not None

    def _obstacle(self, play: Play) -> str | None:
        if self.ambush and play.kind not in ("card", "待机"):
            return "ambush"
        if play.kind in ("防御", "反击") and modifiers.total(self.turn, self.unit, Stat.FRENZY) > 0:
            return "frenzy"
        if play.kind in ("恢复", "反击") and not self.unit.is_servant:
            return "person"
        if play.kind == "恢复":
            return None if sum(name in BASIC_CARDS for name in self.spent) > self.recovering else "nothing_spent"
        if play.card == RECOVERED:
            in_hand = self.recovered and self.recovered not in self.spent
            return None if self.recovering or in_hand else "nothing_recovered"
        return self._card_obstacle(play) if play.card else None

    def _card_obstacle(self, play: Play) -> str | None:
        ability = self.cards.get(play.card)
        if ability is None:
            return "unknown"
        if play.card in self.spent and not (self.recovering and play.card in BASIC_CARDS):
            return "spent"
        if play.kind == "反击" and not cards.card_of(ability).hostile:
            return "harmless"
        if self.hurried and not cards.card_of(ability).fast:
            return "hurried"
        if cards.sealed(self.turn, self.unit, ability):
            return "sealed"
        return "mana" if cards.cost(self.turn, self.unit, ability) > self.mana else None

    def objection(self, play: Play) -> Text | None:
        obstacle = self._obstacle(play)
        return None if obstacle is None else say("grail.declare.objection", obstacle=obstacle, mana=self.mana)

    def take(self, play: Play) -> Play:
        if play.kind == "恢复":
            self.recovering += 1
        elif play.card == RECOVERED and not self.recovering:
            self.spent.append(self.recovered)
        elif play.card == RECOVERED or play.card in self.spent:
            self.recovering -= 1
        elif play.card:
            ability = self.cards[play.card]
            self.spent.append(play.card)
            self.mana -= cards.cost(self.turn, self.unit, ability)
            if cards.beneficiary(self.turn, self.unit, ability) is self.unit:
                gained = cards.card_of(ability).restores_mana
                self.mana = max(self.mana, min(self.unit.max_mana, self.mana + gained))
        return play

    def first_possible(self, plays: Iterator[Play]) -> Play:
        """A player may bet that 恢复 brings back a certain card. Standing orders never do."""
        sure = (play for play in plays if play.card not in self.spent and self._obstacle(play) is None)
        return self.take(next(sure, WAIT))


def worth_playing(turn: GrailTurn, unit: Unit, ability: Ability) -> bool:
    """Whether a card would do any good now. One that needs the GM's ruling is never played unasked."""
    card, friend = cards.card_of(ability), cards.beneficiary(turn, unit, ability)
    if card.ruling or card.hostile or friend is None:
        return card.hostile and not card.ruling
    hurt = friend.life + card.heal <= modifiers.max_life(turn, friend)
    drained = friend.mana + card.restores_mana <= friend.max_mana
    lacks = all(one.name != card.grants for one in friend.conditions)
    return bool((card.heal and hurt) or (card.restores_mana and drained) or (card.grants and lacks) or card.guard)


def _usual_order(hand: Hand) -> list[str]:
    """Help first, then the cards that give least away, then the Noble Phantasm, whose mana is kept for it."""
    turn, unit = hand.turn, hand.unit
    own = {name: one for name, one in hand.cards.items() if name not in BASIC_CARDS and worth_playing(turn, unit, one)}
    unplayed = unit.phantasm in own and unit.phantasm not in hand.spent
    spare = hand.mana - (cards.cost(turn, unit, own[unit.phantasm]) if unplayed else 0)
    helpful = [
        name
        for name, ability in own.items()
        if not cards.card_of(ability).hostile
        and (name == unit.phantasm or cards.cost(turn, unit, ability) <= max(0, spare))
    ]
    attacks = [name for name, ability in own.items() if cards.card_of(ability).hostile]
    return [*([] if hand.ambush else helpful), *_USUAL_BASICS, *sorted(attacks, key=lambda name: name != unit.phantasm)]


def _preferences(hand: Hand, listed: list[Play], beat: int) -> Iterator[Play]:
    if listed:
        yield listed[beat % len(listed)]
        yield from (play for play in listed if play.kind == "card")
    for name in (*(_USUAL_BASICS if listed else _usual_order(hand)), RECOVERED):
        yield Play(kind="card", card=name)
    yield from (Play(kind="恢复"), Play(kind="防御"))


def standing_plays(turn: GrailTurn, battle: Battle, unit: Unit, first_beat: int = 0) -> list[Play]:
    """What a character does in this 回合 if nobody says otherwise."""
    tactics, hand = turn.state.sides[unit.side].tactics, Hand(turn, battle, unit)
    if not unit.is_servant:
        play = tactics.master if unit.kind == "master" else None
        useful = play and (play.card not in hand.cards or worth_playing(turn, unit, hand.cards[play.card]))
        return [hand.first_possible(iter([play] if play and useful else []))]
    played = max(0, battle.round - 1) * BEATS
    beats = range(first_beat, BEATS if battle.round else 1)
    return [WAIT] * first_beat + [
        hand.first_possible(_preferences(hand, tactics.cards, played + beat)) for beat in beats
    ]


def show_play(play: Play) -> str:
    """As it would be typed."""
    return play.card if play.kind == "card" else f"{play.kind}:{play.card}" if play.card else play.kind
