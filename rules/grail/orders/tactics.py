"""`.战术`: standing orders, which answer for a player who is away."""

from typing import NamedTuple

from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import SWITCH, Cursor
from rules.core.verbs import reads, verb
from rules.grail.battle.declare import take_play
from rules.grail.battle.hand import show_play
from rules.grail.content.abilities import BASIC_CARDS
from rules.grail.content.classes import words_for
from rules.grail.effects import cards
from rules.grail.intel import knowledge
from rules.grail.model import parties
from rules.grail.model.seats import own_master
from rules.grail.model.standing import ENTRIES
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import CLASS, label, names_known
from rules.grail.model.units import Play, Tactics
from rules.grail.orders import reactions
from rules.grail.orders.tactics_form import BUILT_IN, MOST_LISTED, tactics_forms

_RESET = "reset"
_BY_FIELD = {entry.field: entry for entry in ENTRIES.values()}
_PARTS = {
    "出牌": "cards",
    "出招": "cards",
    "顺序": "cards",
    "御主": "master",
    "撤退": "retreat_below",
    "救援": "rescue",
}
_PARTS |= {entry.name: field for field, entry in _BY_FIELD.items()} | {"目标": "target", "不打": "spared"}
_PARTS |= {"相遇": "meeting", "侦查": "scouting", "求援": "summons", "重置": _RESET, BUILT_IN: _RESET}
_FIELDS = [field for field in dict.fromkeys(_PARTS.values()) if field != _RESET]
# These are unwritten again once they are empty.
_OPTIONAL = ("cards", "master", "target", "spared")
_NONE = ("无", "关")


def describe(turn: GrailTurn, seat: str, viewer: str) -> Text:
    tactics = turn.state.sides[seat].tactics

    def named(unit_id: str) -> str:
        return label(turn.state, viewer, knowledge.subject(turn, unit_id))

    return say(
        "grail.tactics.lines",
        cards=[show_play(play) for play in tactics.cards],
        master=show_play(tactics.master) if tactics.master else "",
        retreat=tactics.retreat_below,
        rescue=tactics.rescue,
        target=named(tactics.target) if tactics.target else "",
        spared=[named(one) for one in tactics.spared],
        written=[field for field in _FIELDS if tactics.wrote(field)],
        **{field: getattr(tactics, field) for field in _BY_FIELD},
    )


def _take_plays(cursor: Cursor, names: list[str]) -> list[Play] | None:
    plays = list(iter(lambda: take_play(cursor, names), None))
    return plays if 0 < len(plays) <= MOST_LISTED and all(play.kind != "护卫" for play in plays) else None


def _take_people(turn: GrailTurn, cursor: Cursor) -> list[str]:
    """Bystanders too, since the player may not know them for that."""
    known = turn.state.sides[turn.actor].known
    units = [unit for one in known if (unit := knowledge.subject(turn, one)).side != turn.actor]
    classes = {unit.id: known[unit.id].clues[CLASS].value for unit in units if CLASS in known[unit.id].clues}
    words = {
        word: one
        for one, kind in classes.items()
        if list(classes.values()).count(kind) == 1
        for word in words_for(kind)
    }
    words |= {word: unit.id for word, unit in names_known(turn.state, turn.actor, units).items()}
    people: list[str] = []
    while True:
        typed, person = cursor.peek(), cursor.take(words)
        around = cursor.folded[max(0, cursor.position - 1) : cursor.position + 1]
        if person is None and people and not typed[:1].isdigit():
            return people
        # 12号 is not 1 and 2号.
        if person is None or (len(around) == 2 and around.isdigit()):
            raise Refusal("grail.tactics.stranger", typed=typed)
        people.append(person)
        cursor.take_word(["和"])


def _take_value(turn: GrailTurn, field: str, cursor: Cursor, tactics: Tactics) -> object:
    """None if what comes next is no value for this entry."""
    if field == "cards":
        servant = turn.state.servant_of(turn.actor)
        return _take_plays(cursor, list(cards.playable(turn, servant) if servant else BASIC_CARDS))
    if field == "master":
        plays = _take_plays(cursor, list(cards.playable(turn, own_master(turn)))) or []
        return plays[0] if len(plays) == 1 and plays[0].kind in ("card", "防御", "待机") else None
    if field == "retreat_below":
        percent = 0 if cursor.take_word([*_NONE, "从不"]) else cursor.number()
        cursor.take_word(["%"])
        return percent if percent is not None and percent <= 100 else None
    if field == "rescue":
        return cursor.take(SWITCH)
    if field == "target":
        people = _take_people(turn, cursor)
        return people[0] if len(people) == 1 else None
    if field == "spared":
        return list(dict.fromkeys([*tactics.spared, *_take_people(turn, cursor)]))
    entry = _BY_FIELD[field]
    if word := cursor.take(reactions.meanings(entry.words)):
        return word
    raise Refusal(
        "grail.tactics.bad_word", typed=cursor.peek(), name=entry.name, words=list(entry.words), line=entry.line
    )


class Revision(NamedTuple):
    tactics: Tactics
    # The fields of it that were given. The others stay as they are.
    given: list[str]


def _read_revision(turn: GrailTurn, text: str) -> Revision | None:
    cursor, values, written = Cursor(text), dict(turn.state.sides[turn.actor].tactics), dict[str, bool]()

    def put(field: str, value: object) -> None:
        values[field], written[field] = getattr(Tactics(), field) if value is None else value, value is not None

    while not cursor.done:
        typed, field = cursor.peek(), cursor.take(_PARTS) or "cards"
        if field == _RESET or cursor.take_word([BUILT_IN, *_NONE * (field in _OPTIONAL)]):
            for one in _FIELDS if field == _RESET else [field]:
                put(one, None)
        elif (value := _take_value(turn, field, cursor, Tactics(**values))) is not None:
            put(field, value)
        else:
            raise Refusal("grail.tactics.bad", typed=cursor.peek() or typed, usage=say("grail.tactics.usage"))
        # Nobody is both the target and spared: the later word stands.
        if (target := values["target"]) in values["spared"]:
            others = [one for one in values["spared"] if one != target]
            put(*(("spared", others or None) if field == "target" else ("target", None)))
    tactics = Tactics(**{field: values[field] for field in written})
    tactics.written = [field for field in written if written[field] and not tactics.wrote(field)]
    return Revision(tactics, sorted(written)) if written else None


@verb(
    "tactics",
    for_player(
        "战术",
        usage="[出牌 <牌…>] [御主 <行动>] [撤退 <百分比>] [救援 开|关] "
        + " ".join(f"[{entry.name} {'|'.join(entry.words)}]" for entry in _BY_FIELD.values())
        + " [目标 <对象>|无] [不打 <对象>|无]",
        help="你没回应时照着做的常备指令，可以一次写几项；某项写 默认 是还原",
        example=".战术 出牌 技击 迅击 力击 撤退 40",
        topic="战斗",
        place=140,
    ),
    rewind="standing",
    form=tactics_forms,
)
@reads(_read_revision, needs=own_master)
def set_tactics(turn: GrailTurn, revision: Revision | None) -> None:
    side = turn.state.sides[turn.actor]
    tactics, given = side.tactics, revision.given if revision else []
    if revision:
        if any(one and one not in side.known for one in (revision.tactics.target, *revision.tactics.spared)):
            raise Refusal("gm.seat_is_gone")
        for name in given:
            setattr(tactics, name, getattr(revision.tactics, name))
        tactics.written = sorted({*tactics.written}.difference(given).union(revision.tactics.written))
        parties.revise_defaults(turn.state, side.seat)
    strict = "scouting" in given and tactics.scouting != "潜伏" and turn.state.house.follow_up_needs_confirmation
    turn.reply(
        say(
            "grail.tactics.shown",
            changed=revision is not None,
            lines=describe(turn.seen, side.seat, side.seat),
            needs_confirmation=strict,
            usage=None if revision else say("grail.tactics.usage"),
        )
    )
