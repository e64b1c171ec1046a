"""Phase 3, 部署: lasting preparations, and a caster's fields and items."""

from collections.abc import Sequence

from rules.core.text.notices import say
from rules.core.text.typed import MAX_NAME
from rules.grail.content.abilities import Ability, Stat
from rules.grail.content.board import Action
from rules.grail.day import custom, events, meetings
from rules.grail.day.sequence import linked, set_out, waiting
from rules.grail.effects import modifiers
from rules.grail.effects.modifiers import place_mark
from rules.grail.intel import knowledge
from rules.grail.intel.knowledge import Trigger
from rules.grail.intel.watching import be_watched
from rules.grail.model import cases, kinds
from rules.grail.model.parties import name_of
from rules.grail.model.scenes import Mark, Party, Ruling, Step
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide
from rules.grail.model.units import Unit


def collect_rulings(turn: GrailTurn) -> None:
    """Every custom action takes its ruling now, since one may move it to another phase."""
    for party in turn.state.parties:
        if party.pending and party.ruling is None and party.order.action in kinds.CUSTOM_ACTIONS and not party.leader:
            party.ruling = cases.take_ruling(turn, party)
            if party.ruling.action not in (None, party.order.action):
                party.order = party.order.model_copy(update={"action": party.ruling.action})
                who = name_of(turn.state, party.side, party)
                confide(turn, party.side, say("grail.reclassified", who=who, action=party.order.action))
            if party.ruling.kind is not None:
                confide(turn, party.side, say("grail.kind.ruled", name=party.ruling.kind))


def _detached(turn: GrailTurn, maker: Unit, source: Ability, suffix: str) -> tuple[str, Ability]:
    """A copy that works without its maker, and its key: free to play, with the maker's attack built in."""
    card = source.card
    if card:
        power = card.power or modifiers.round_half_up(modifiers.attack(turn, maker) * card.share / 100)
        card = card.model_copy(update={"share": 0, "power": power, "magic": card.magic or source.name in maker.spells})
    name = source.name[: MAX_NAME - len(suffix)] + suffix
    kept = source.model_dump(include={"rank", "text", "modifiers", "triggers"})
    made = Ability(name=name, card=card, consumable=card is not None, **kept)
    version = modifiers.key_of(turn, maker, source.name)
    key = name if version == source.name else version + suffix
    turn.state.custom[key] = made
    return key, made


def _craft(turn: GrailTurn, party: Party, watching: Sequence[Party], scene: str) -> None:
    state, order = turn.state, party.order
    makers = [unit for unit in state.members(party) if modifiers.total(turn, unit, Stat(order.craft)) > 0]
    maker = next((unit for unit in makers if order.option in (*unit.skills, *unit.spells)), None)
    if maker is None:
        confide(turn, party.side, say("grail.deploy.no_maker", craft=order.craft))
        return
    source = modifiers.held_by(turn, maker, order.option)
    if order.craft == "阵地制作":
        key, field = _detached(turn, maker, source, "·阵地")
        state.marks = [mark for mark in state.marks if (mark.kind, mark.side) != ("阵地", party.side)]
        place_mark(state, Mark(number=0, kind="阵地", ability=key, side=party.side, spot=order.spot, text=field.name))
        confide(turn, party.side, say("grail.deploy.field", name=field.name, spot=turn.pack.board.show(order.spot)))
    else:
        (key, item), keeper = _detached(turn, maker, source, "·符"), state.partner_of(maker) or maker
        room = keeper.items.count(item.name) < (events.MOST_OF_ONE_ITEM if item.consumable else 1)
        keeper.items += [item.name] * room
        if room and key != keeper.versions.get(item.name, item.name):
            keeper.versions[item.name] = key
        confide(turn, party.side, say("grail.deploy.item", name=item.name, who=keeper.name, room=room))
    for watcher in watching:
        knowledge.attempt(turn, state.members(watcher), maker, Trigger.ABILITY, scene, order.craft)


def resolve(turn: GrailTurn, step: Step) -> list[Step]:
    state = turn.state
    collect_rulings(turn)
    parties = waiting(turn, Action.DEPLOY)
    for party in parties:
        ruling, scene = party.ruling or Ruling(), state.open_scene("deploy", [party.id])
        set_out(turn, party)
        watching = be_watched(turn, party, loud=False)
        if party.leader:
            continue
        if ruling.fails:
            confide(turn, party.side, say("grail.action_failed"))
        elif party.order.craft:
            _craft(turn, party, watching, scene)
        elif kind := kinds.of_party(turn.pack, party):
            custom.carry_out(turn, party, kind, scene)
        else:
            custom.prepare(turn, party)
        events.apply_outcome(turn, party, ruling.outcome, scene, "裁定")
        events.roll_event(turn, party, Action.DEPLOY, party.order.spot)
    sides = {party.id: party.side for party in parties}
    clashes = [
        (party.id, party.ruling.clash)
        for party in parties
        if party.ruling and sides.get(party.ruling.clash, party.side) != party.side
    ]
    opened = [meetings.open_meeting(turn, group, state.party(group[0]).order.spot) for group in linked(state, clashes)]
    lurking = [party.id for party in parties if party.hidden]
    return [Step(kind="meetings", meetings=opened), *[Step(kind="lurk", parties=lurking)] * bool(lurking)]
