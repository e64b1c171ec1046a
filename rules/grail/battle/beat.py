"""One 轮: everyone commits, then cards land from the fastest down, equal speeds together."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.core.text.notices import GM, Fact, Text, say
from rules.grail.battle import changes, damage, field, firing, free_text, seals
from rules.grail.battle.changes import Change
from rules.grail.battle.damage import Blow
from rules.grail.battle.hand import RECOVERED
from rules.grail.content.abilities import BASIC_CARDS, Ability, Card, Moment, Stat, Tag
from rules.grail.effects import cards, checks, life, modifiers, triggers
from rules.grail.effects.triggers import Occasion
from rules.grail.intel.knowledge import Trigger
from rules.grail.model import card_cases
from rules.grail.model.card_cases import CardRuling
from rules.grail.model.scenes import Battle
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import about, label, narrate
from rules.grail.model.units import Play, Unit

DEFENCE = 50
COUNTER_DEFENCE = 20


@dataclass
class Act:
    unit: Unit
    ability: Ability
    # Which ability of that name it is.
    key: str
    target: Unit | None
    speed: int = 0
    # Those whose attacks do not set it off as a counter.
    spared: Collection[str] = ()
    # The GM's, on its free text.
    ruling: CardRuling | None = None


class Beat:
    """Also serves the steps of a 回合 in which people act, and in which fields do."""

    def __init__(
        self, turn: GrailTurn, battle: Battle, name: str, interrupted: set[str], *, late: bool = False
    ) -> None:
        self.turn, self.state, self.battle = turn, turn.state, battle
        self.key = f"{battle.scene}/{battle.round}/{name}"
        self.tags = [] if battle.round else [Tag.AMBUSH]
        self.late = late
        # People who have been interrupted at any time in this 回合, and servants in this 轮.
        self.interrupted = interrupted
        interrupted -= {unit.id for unit in self.state.servants()}
        self.acts: list[Act] = []
        self.counters: dict[str, Act] = {}
        self.recovering: list[Unit] = []
        # To an enemy, idling and a counter that nothing sets off look the same.
        self.waiting: list[Unit] = []
        self.stances: dict[str, list[tuple[str, int]]] = {}
        self.guards: dict[str, list[Unit]] = {}
        self.hits_taken: Counter[str] = Counter()

    def tell(
        self, key: str, unit: Unit, other: Unit | None = None, secret: Mapping[str, Fact] | None = None, **facts: Fact
    ) -> None:
        """The `secret` facts go to the character's own side alone."""

        def line(viewer: str) -> Text:
            own, whom = viewer in (GM, unit.side), label(self.state, viewer, other) if other else ""
            shown = {**facts, **secret} if own and secret else facts
            return say(key, who=label(self.state, viewer, unit), whom=whom, own=own, **shown)

        field.announce(self.turn, self.battle, line)

    def _waste(self, unit: Unit, card: str, why: str) -> None:
        self.tell("grail.battle.wasted", unit, secret={"card": card, "why": why}, interrupted=why == "interrupted")

    def brace(self, unit: Unit, play: Play, *, aloud: bool = True) -> None:
        """防御 and 护卫 cover the whole 轮, faster attacks included."""
        ward = self.state.units.get(play.target)
        if play.kind == "防御":
            self.stances.setdefault(unit.id, []).append((play.kind, -DEFENCE))
        elif play.kind == "护卫" and ward:
            self.guards.setdefault(ward.id, []).append(unit)
        if aloud and play.kind in ("防御", "护卫"):
            self.tell("grail.battle.braces", unit, ward if play.kind == "护卫" else None)

    def commit(self, unit: Unit, play: Play, usual_target: str, spared: Collection[str] = ()) -> None:
        """Spends the card now, so it is wasted whatever later stops it."""
        if play.kind in ("防御", "反击") and modifiers.total(self.turn, unit, Stat.FRENZY) > 0:
            self._waste(unit, play.kind, "frenzy")
            return
        self.brace(unit, play)
        if play.kind == "恢复":
            self.recovering.append(unit)
        if play.kind == "待机":
            self.waiting.append(unit)
        if not play.card:
            return
        name = self.battle.recovered.get(unit.id, RECOVERED) if play.card == RECOVERED else play.card
        ability = cards.playable(self.turn, unit).get(name)
        spent = self.battle.spent.setdefault(unit.id, []) if unit.is_servant else []
        if ability is None or name in spent or not cards.affordable(self.turn, unit, ability):
            self._waste(unit, name, "unavailable")
            return
        if cards.is_for_nobody(self.turn, unit, ability):
            self._waste(unit, name, "nobody")
            return
        spent.append(name)
        key = modifiers.key_of(self.turn, unit, name)
        cards.pay(self.turn, unit, ability)
        speed = cards.number(self.turn, unit, ability, Stat.SPEED, self.tags)
        act = Act(unit, ability, key, self.state.units.get(play.target or usual_target), speed, spared)
        if cards.card_of(ability).ruling:
            asked = card_cases.stem(self.battle.scene, str(self.battle.round), unit.id, name)
            act.ruling = card_cases.answer_to(self.state, asked)
        fails = act.ruling is not None and act.ruling.fails
        if fails:
            # It is played in its turn, and does nothing.
            act.ability = ability.model_copy(update={"card": Card(destruction=0)})
        if play.kind == "反击" and not fails:
            self.counters[unit.id] = act
            self.waiting.append(unit)
        else:
            self._take_guard(act)
            self.acts.append(act)

    def _take_guard(self, act: Act) -> None:
        if guard := cards.card_of(act.ability).guard:
            self.stances.setdefault(act.unit.id, []).append((act.ability.name, -guard))

    def resolve(self) -> None:
        for speed in sorted({act.speed for act in self.acts}, reverse=True):
            aimed = [(act, self._victims(act)) for act in self.acts if act.speed == speed and self._goes_ahead(act)]
            for act, victims in aimed:
                for victim in victims:
                    self._answer(victim, act)
            self._strike([(act, victims) for act, victims in aimed if self._goes_ahead(act, aimed=True)])
        for unit in self.state.living(unit.id for unit in self.waiting):
            counter = self.counters.get(unit.id)
            self.tell("grail.battle.waits", unit, secret={"card": counter.ability.name if counter else ""})
        for unit in self.state.living(unit.id for unit in self.recovering):
            self._recover(unit)

    def _goes_ahead(self, act: Act, *, aimed: bool = False) -> bool:
        card = cards.card_of(act.ability)
        here = act.target and act.target.alive and self.battle.team_of(act.target.id)
        if act.unit.alive and act.unit.id in self.interrupted:
            self._waste(act.unit, act.ability.name, "interrupted")
        elif act.unit.alive and card.hostile and not (here or card.area or aimed):
            self._waste(act.unit, act.ability.name, "gone")
        else:
            return act.unit.alive
        return False

    def _victims(self, act: Act) -> list[Unit]:
        card, team = cards.card_of(act.ability), self.battle.team_of(act.unit.id)
        if card.hostile and card.area and team:
            return field.enemies(self.state, self.battle, team)
        return [self._shield(act, act.target)] if card.hostile and act.target else []

    def _shield(self, act: Act, target: Unit) -> Unit:
        """Who really takes a blow aimed at this target."""
        servant, team = self.state.servant_of(target.id), self.battle.team_of(target.id)
        if servant and team and self.state.sides[target.side].takes_hits:
            if servant.id not in team.units:
                self._rescue(act, target, servant)
            if servant.id in team.units:
                self.tell("grail.battle.takes_hit", servant, target)
                return servant
        for guard in self.state.living(unit.id for unit in self.guards.get(target.id, ())):
            key = f"{self.key}/{act.unit.id}/guard/{guard.id}"
            success = checks.check(self.turn, key, guard, Stat.AGILITY, Tag.GUARD, [act.unit])
            self.tell("grail.battle.guards", guard, target, success=success)
            if success:
                return guard
        return target

    def _rescue(self, act: Act, master: Unit, servant: Unit) -> None:
        if not (master.seals and self.state.sides[master.side].tactics.rescue):
            return
        key = f"{self.key}/{act.unit.id}/rescue"
        if self.battle.round or checks.check(self.turn, key, master, Stat.PERCEPTION, Tag.ALERT, [act.unit]):
            seals.rescue(self.turn, self.battle, master, servant)
        else:
            self.state.sides[master.side].report.append(say("grail.battle.too_late"))

    def _answer(self, victim: Unit, attack: Act) -> None:
        """One check, at the first attack. A counter is not countered."""
        counter = self.counters.get(victim.id)
        if counter is None or not (victim.alive and attack.unit.alive) or attack.unit.id in counter.spared:
            return
        del self.counters[victim.id]
        self.waiting.remove(victim)
        stat = Stat.PERCEPTION if cards.card_of(attack.ability).formless else Stat.AGILITY
        success = checks.check(self.turn, f"{self.key}/counter/{victim.id}", victim, stat, Tag.COUNTER, [attack.unit])
        secret = {"card": counter.ability.name, "attribute": stat}
        self.tell("grail.battle.counters", victim, secret=secret, success=success)
        if success:
            self.stances.setdefault(victim.id, []).append((Tag.COUNTER, -COUNTER_DEFENCE))
            self._take_guard(counter)
            counter.target = attack.unit
            self._strike([(counter, self._victims(counter))], [Tag.COUNTER])

    def _strike(self, aimed: Sequence[tuple[Act, Sequence[Unit]]], tags: Sequence[str] = ()) -> None:
        # All are reckoned before any lands, so simultaneous hits do not count for 力击.
        reckoned = [(act, [self._reckon(act, one, tags) for one in victims if one.alive]) for act, victims in aimed]
        # Help comes before the blows of its own speed, and what a blow gives its user after them all,
        # so that nothing hangs on which side is listed first.
        quiet, loud = [pair for pair in reckoned if not pair[1]], [pair for pair in reckoned if pair[1]]
        for act, _ in quiet:
            self._be_seen(act)
            failed = act.ruling and act.ruling.fails
            self.tell("grail.free_text.fails" if failed else "grail.battle.plays", act.unit, card=act.ability.name)
            self._tell_ruling(act)
            self._benefit(act)
        wounds = changes.apply(self.turn, self.battle, self._ruled_changes(quiet), late=self.late)
        for act, blows in loud:
            self._be_seen(act)
            for blow in blows:
                self._land(blow)
            self._tell_ruling(act)
        landed = [blow for _, blows in loud for blow in blows]
        self.settle([*((blow.victim, blow.attacker.side) for blow in landed), *wounds], landed)
        for act, _ in loud:
            self._benefit(act)
        self.settle(changes.apply(self.turn, self.battle, self._ruled_changes(loud), late=self.late))
        occasions = damage.occasions(landed, self.key, self.battle)
        self.settle(firing.fire(self.turn, self.battle, occasions, late=self.late))

    def _tell_ruling(self, act: Act) -> None:
        if ruling := act.ruling:
            free_text.tell_user(self.turn, act.unit, act.ability.name, ruling)
            if ruling.words:
                field.announce(self.turn, self.battle, lambda viewer: free_text.words_for(self.turn, viewer, ruling))

    def _ruled_changes(self, played: Iterable[tuple[Act, Sequence[Blow]]]) -> Iterator[Change]:
        """A card's target is whoever it struck, or else whom it was aimed at, if they are still here."""
        for act, blows in played:
            aimed = [act.target] if act.target and self.battle.team_of(act.target.id) else []
            targets = [blow.victim for blow in blows if not blow.negated] if blows else aimed
            yield from free_text.changes_of(act.ruling, act.unit, targets)

    def _benefit(self, act: Act) -> None:
        ruled = free_text.is_dealt_with(act.ruling)
        if gains := cards.benefit(self.turn, act.unit, act.ability, late=self.late, ruled=ruled):
            self.state.sides[act.unit.side].report.append(gains)
            self.turn.log(gains)

    def _reckon(self, act: Act, victim: Unit, tags: Sequence[str]) -> Blow:
        key = f"{self.key}/{act.unit.id}/{act.ability.name}"
        stances, hits_taken = self.stances.get(victim.id, ()), self.hits_taken[act.unit.id]
        return damage.reckon(self.turn, key, act.unit, act.ability, victim, [*self.tags, *tags], stances, hits_taken)

    def _be_seen(self, act: Act) -> None:
        destruction = cards.number(self.turn, act.unit, act.ability, Stat.DESTRUCTION, self.tags)
        self.battle.destruction += destruction
        self.state.sides[act.unit.side].score("破坏", destruction)
        if act.key != act.ability.name or act.key in self.turn.pack.repeated:
            field.show_version(self.state, self.battle, act.unit, act.key)
        if act.ability.name not in (*BASIC_CARDS, *(used := self.battle.used.get(act.unit.id, []))):
            self.battle.used[act.unit.id] = [*used, act.ability.name]
            self._cry_out(act)
        if not act.unit.is_servant:
            if act.ability.mana or Tag.SPELL in cards.tags_of(act.unit, act.ability):
                field.show(self.battle, act.unit, Trigger.MAGECRAFT)
        elif act.ability.name not in BASIC_CARDS:
            field.show(self.battle, act.unit, Trigger.ABILITY, act.ability.name)

    def _cry_out(self, act: Act) -> None:
        card = self.turn.pack.servant(act.unit.name) if act.ability.name == act.unit.phantasm else None
        if card and card.voice.phantasm:
            self.tell("grail.battle.cry", act.unit, line=card.voice.phantasm)

    def _land(self, blow: Blow) -> None:
        card, victim = cards.card_of(blow.ability), blow.victim
        damage.land(self.turn, blow, late=self.late)
        if not blow.negated:
            self.hits_taken[victim.id] += blow.hits
            if card.interrupts:
                self.interrupted.add(victim.id)
        field.take_offence(self.turn, self.battle, victim, blow.attacker)
        dealt = blow.damage
        field.announce(
            self.turn,
            self.battle,
            lambda viewer: say(
                "grail.battle.blow",
                who=label(self.state, viewer, blow.attacker),
                card=blow.ability.name,
                whom=label(self.state, viewer, victim),
                damage=dealt if blow.hits else None,
                sum=damage.arithmetic(blow, viewer),
                negated=blow.negated,
                status=None if blow.negated else card.inflicts,
                life=max(0, victim.life) if viewer in (GM, victim.side) else None,
            ),
        )

    def settle(self, wounded: Iterable[tuple[Unit, str]], blows: Sequence[Blow] = ()) -> None:
        """Each is a character and the side that hurt it."""
        dying: dict[str, tuple[Unit, str]] = {}
        for unit, by in wounded:
            if unit.alive and unit.life <= 0:
                dying.setdefault(unit.id, (unit, by))
        if not dying:
            return
        # All before anyone falls, and takes with them what they held for a partner.
        fired = [triggers.set_off(self.turn, self._fall_of(unit, blows)) for unit, _ in dying.values()]
        for (unit, by), firings in zip(dying.values(), fired, strict=True):
            firing.announce(self.turn, firings)
            if firing.survives(self.turn, firings):
                self.tell("grail.battle.stands", unit, secret={"life": unit.life})
            else:
                self._fall(unit, by)
        every = [one for firings in fired for one in firings]
        firing.take_effect(self.turn, self.battle, every, late=self.late, lethal=False)

    def _fall_of(self, unit: Unit, blows: Sequence[Blow]) -> Occasion:
        strikers = [(blow.attacker, blow.tags) for blow in blows if blow.victim is unit and blow.damage]
        return Occasion(Moment.FALLING, unit, self.key, self.battle, strikers, self.tags)

    def _fall(self, unit: Unit, by: str) -> None:
        # Its own side hears of it from `life.fall`.
        others = [team.side for team in self.battle.teams if team.side != unit.side]
        narrate(self.turn, others, about(self.state, "grail.battle.falls", [unit], servant=unit.is_servant))
        watching = [party.side for party in field.audience(self.turn, self.battle)]
        for seat in (*watching, *(team.side for team in self.battle.teams)):
            if known := self.state.sides[seat].known.get(unit.id):
                known.gone = True
        life.fall(self.turn, unit, by if by != unit.side else "")

    def _recover(self, unit: Unit) -> None:
        spent = self.battle.spent.get(unit.id, [])
        basics = [name for name in BASIC_CARDS if name in spent]
        if not basics or unit.id in self.interrupted:
            self._waste(unit, "恢复", "interrupted" if basics else "unavailable")
            return
        name = self.turn.pick(f"{self.key}/recover/{unit.id}", say("grail.log.recover", who=unit.name), basics)
        spent.remove(name)
        self.battle.recovered[unit.id] = name
        self.tell("grail.battle.recovers", unit, secret={"card": name})
