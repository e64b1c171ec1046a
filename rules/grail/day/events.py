"""What happens at a place: its interactions, its events, and what they do to a party."""

import re
from collections.abc import Sequence

from rules.core.text.notices import Text, say
from rules.core.text.typed import fold
from rules.grail.content.abilities import Stat, Tag
from rules.grail.content.board import Action
from rules.grail.content.places import Happening, Outcome
from rules.grail.effects import checks, life, modifiers
from rules.grail.effects.news import make_news
from rules.grail.intel import knowledge
from rules.grail.intel.knowledge import Trigger
from rules.grail.model.scenes import Party
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label, names_known

EVENT_CHANCES = {Action.INTERACT: 100, Action.DEPLOY: 40, Action.INTERFERE: 80}
MOST_OF_ONE_ITEM = 3


def _named_in(turn: GrailTurn, party: Party, among: Sequence[str]) -> list[str]:
    """Those whom its order's description names."""
    text = fold(party.order.text)
    words = names_known(turn.state, party.side, (knowledge.subject(turn, one) for one in among)) if text else {}
    named = (
        unit.id
        for word, unit in words.items()
        if not word.isdigit() and re.search(rf"(?<!\d){re.escape(fold(word))}", text)
    )
    return list(dict.fromkeys(named))


def _follow_clue(turn: GrailTurn, party: Party, points: int, scene: str) -> None:
    state, seat = turn.state, party.side
    known = state.sides[seat].known
    seen = [one for one in known if not known[one].gone]
    leads = _named_in(turn, party, seen) or [one for one in seen if not known[one].confirmed] or seen
    if not leads:
        confide(turn, seat, say("grail.event.no_lead"))
        return
    purpose = say("grail.log.clue", who=state.units[party.id].name)
    unit = knowledge.subject(turn, turn.pick(f"{scene}/clue", purpose, leads))
    facts = knowledge.learn_more(turn, seat, unit, Trigger.CLUE) if known[unit.id].confirmed else []
    confide(turn, seat, say("grail.event.lead", whom=label(state, seat, unit), facts=facts))
    knowledge.attempt(turn, state.members(party), unit, Trigger.CLUE, scene, extra=points)


def apply_outcome(turn: GrailTurn, party: Party, outcome: Outcome, scene: str, title: str = "") -> None:
    state = turn.state
    members = state.members(party)
    leader, servant = members[0], next((unit for unit in members if unit.is_servant), None)
    # A servant out on its own brings what it finds home to its master.
    keeper = state.partner_of(leader) or leader if leader.is_servant else leader
    effects: list[Text] = []
    for unit, change, status in (
        (leader, outcome.life, outcome.status),
        (servant, outcome.servant_life, outcome.servant_status),
    ):
        if unit and change and (amount := life.graze(turn, unit, change)):
            effects.append(say("grail.event.change", who=unit.name, field="生命", amount=amount))
        if unit and status:
            life.give_status(turn, unit, status)
            effects.append(say("grail.event.gain", who=unit.name, field="状态", name=status))
    if outcome.max_mana:
        keeper.max_mana = max(0, keeper.max_mana + outcome.max_mana)
        life.fit(turn, keeper)
        effects.append(say("grail.event.change", who=keeper.name, field="魔力上限", amount=outcome.max_mana))
    if outcome.servant_max_mana and servant:
        servant.max_mana = max(0, servant.max_mana + outcome.servant_max_mana)
        life.fit(turn, servant)
        effects.append(say("grail.event.change", who=servant.name, field="魔力上限", amount=outcome.servant_max_mana))
    if outcome.item:
        most = MOST_OF_ONE_ITEM if modifiers.ability(turn, outcome.item).consumable else 1
        if keeper.items.count(outcome.item) < most:
            keeper.items.append(outcome.item)
            effects.append(say("grail.event.gain", who=keeper.name, field="物品", name=outcome.item))
        else:
            effects.append(say("grail.event.enough", name=outcome.item))
    text = outcome.text
    if outcome.spell in keeper.spells:
        # Its own text would say that the spell has just been learnt.
        text = ""
        effects.insert(0, say("grail.event.known", name=outcome.spell))
    elif outcome.spell:
        keeper.spells.append(outcome.spell)
        effects.append(say("grail.event.gain", who=keeper.name, field="魔术", name=outcome.spell))
    if text or effects:
        confide(turn, party.side, say("grail.event.outcome", title=title, text=text, effects=effects))
    if outcome.clue:
        _follow_clue(turn, party, outcome.clue, scene)
    if outcome.news:
        make_news(turn, outcome.news, party.order.spot)


def happen(turn: GrailTurn, party: Party, happening: Happening, scene: str) -> None:
    apply_outcome(turn, party, happening, scene, happening.name)
    if happening.check:
        stat = Stat(happening.check)
        best = max(turn.state.members(party), key=lambda unit: checks.attribute(turn, unit, stat, Tag.EVENT))
        success = checks.check(turn, f"{scene}/check", best, stat, Tag.EVENT)
        confide(turn, party.side, say("grail.event.check", who=best.name, attribute=stat, success=success))
        if outcome := happening.success if success else happening.failure:
            apply_outcome(turn, party, outcome, f"{scene}/result")


def roll_event(turn: GrailTurn, party: Party, action: Action, place: str) -> None:
    state = turn.state
    scene, who = state.open_scene("event", [party.id]), state.units[party.id].name
    chance = EVENT_CHANCES[action] + modifiers.shared_total(turn, state.members(party), Stat.EVENT)
    side, events = state.sides[party.side], turn.pack.place(place).events
    table = [event for event in side.unheard("event", events) if action in event.actions]
    if not table and action is Action.INTERACT:
        # It must have an event, so it starts over before those that only suit other actions have come up.
        table = side.unheard("event", [event for event in events if action in event.actions])
    if turn.check(scene, say("grail.log.event", who=who, place=place), chance) and table:
        event = turn.pick(f"{scene}/which", say("grail.log.which_event", who=who), table)
        side.first_time("event", event.name)
        happen(turn, party, event, scene)
    elif action is Action.INTERACT:
        confide(turn, party.side, say("grail.event.none"))
