"""Making a sound servant of what the GM wrote, and correcting one before the start with `.gm 改`."""

from pydantic import BaseModel, ValidationError

from rules.core.model.layers import Tables
from rules.core.text import amounts
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor, excerpt, limited, squash
from rules.grail.content import pack_checks, written
from rules.grail.content.classes import ServantClass, class_named
from rules.grail.content.pack import Servant
from rules.grail.content.ranks import PARAMETERS, Parameter, Ranks, plain_rank, worth
from rules.grail.content.world import with_entries
from rules.grail.gm.reshaping import before_the_start, refuse_for, settle
from rules.grail.gm.values import LARGEST, NOTHING, SET_TO, is_nothing
from rules.grail.model.state import GrailTurn
from rules.grail.setup.card_abilities import take_ability
from rules.grail.setup.card_view import NUMBER_NAMES, describe_card
from rules.grail.setup.card_words import NUMBER_WORDS

_TEXTS = {"名字": "name", "真名": "name", "外貌": "appearance", "故事": "story", "背景": "story"}
_FIELDS = (*_TEXTS, "职阶", "职介", *PARAMETERS, *NUMBER_WORDS, "技能")
_CALLED = NUMBER_NAMES | {"name": "名字", "appearance": "外貌", "story": "故事", "skills": "技能", "phantasm": "宝具"}


def rank_table(turn: GrailTurn) -> Ranks:
    if turn.pack.ranks is None:
        raise Refusal("grail.card.no_table")
    return turn.pack.ranks


def _validated(entry: Tables) -> Servant:
    try:
        return Servant.model_validate(entry)
    except ValidationError as error:
        fault = error.errors()[0]
        field, limits = _CALLED.get(str(fault["loc"][0]), ""), fault.get("ctx", {})
        facts = {name: limits.get(name) for name in ("max_length", "le", "ge")}
        raise Refusal(
            "grail.card.out_of_bounds",
            name=excerpt(entry["name"]),
            field=field,
            typed=excerpt(str(fault["input"])),
            **facts,
        ) from None


def servant_from(turn: GrailTurn, entry: Tables) -> Servant:
    return _validated(written.servant_entry(entry, rank_table(turn)))


def require_sound(turn: GrailTurn, servant: Servant) -> None:
    """It is in the pack already."""
    causes = (cause for _, cause in pack_checks.servant_problems(turn.pack, servant))
    refuse_for(say("grail.card.unsound", name=servant.name, cause=cause) for cause in causes)


class CardEdit(BaseModel):
    name: str
    becomes: Servant


def _reranked(turn: GrailTurn, servant: Servant, servant_class: ServantClass, changed: dict[Parameter, str]) -> Tables:
    """Only the numbers that the change bears on, so that one set by hand stays."""
    table = rank_table(turn)
    before = dict(zip(PARAMETERS, table.defaults(servant.servant_class).ranks, strict=True)) | servant.ranks
    ranks = before | changed
    old, new = table.numbers(servant.servant_class, before), table.numbers(servant_class, ranks)
    changes: Tables = {
        field: new[field][0]
        for field in new
        if new[field][1] in changed or (servant.ranks and new[field] != old[field])
    }
    if "宝具" in changed and (card := servant.phantasm.card) and card.share:
        kind = table.kind(servant.phantasm_kind) or table.kinds[0]
        share = worth(table.phantasm, ranks["宝具"], kind.card.share if servant.ranks else 100 // card.hits)
        changes["phantasm"] = servant.phantasm.model_copy(
            update={"rank": ranks["宝具"], "card": card.model_copy(update={"share": share})}
        )
    return changes | {"servant_class": servant_class, "ranks": ranks if servant.ranks else {}}


def _skills(turn: GrailTurn, servant: Servant, text: str) -> list[object] | None:
    """Each that is written is added, or replaces its namesake. A minus takes one away."""
    table, skills = rank_table(turn), dict[str, object]({squash(one.name): one for one in servant.skills})
    if text[0] in "-－−":
        return list(skills.values()) if skills.pop(squash(text[1:]), None) else None
    text = text.lstrip("+＋ ")
    while text and text != NOTHING:
        found, text = take_ability(text, phantasm=False)
        if "name" not in found:
            return None
        skills[squash(found["name"])] = written.skill_entry(found, table, servant.ranks.get("宝具", table.usual))
    return [] if text else list(skills.values())


def _changes(turn: GrailTurn, servant: Servant, field: str, typed: str) -> Tables | None:
    if field in _TEXTS:
        changed: Tables = {_TEXTS[field]: "" if is_nothing(typed) and _TEXTS[field] == "story" else typed}
        return changed | ({"looks": []} if "appearance" in changed else {})
    if field in PARAMETERS and (rank := plain_rank(typed)):
        return _reranked(turn, servant, servant.servant_class, {one: rank for one in PARAMETERS if one == field})
    if field in NUMBER_WORDS:
        cursor = Cursor(typed)
        amount, number = amounts.take_amount(cursor), NUMBER_WORDS[field]
        return {number: amount.applied(getattr(servant, number), 0, LARGEST)} if amount and cursor.done else None
    if field == "技能":
        return None if (skills := _skills(turn, servant, typed)) is None else {"skills": skills}
    if field == "宝具" and "name" in (found := take_ability(typed, phantasm=True)[0]):
        table = rank_table(turn)
        phantasm = written.phantasm_entry(found, table, servant.ranks.get("宝具", table.usual))
        return {"phantasm": phantasm, "phantasm_kind": found.get("kind", "")}
    if field in ("职阶", "职介") and (servant_class := class_named(typed)):
        return _reranked(turn, servant, servant_class, {})
    return None


def read_card_edit(turn: GrailTurn, servant: Servant, cursor: Cursor) -> CardEdit:
    field, _ = cursor.take_word(_FIELDS), cursor.take_word(SET_TO)
    typed = limited(cursor.rest())
    if not (field and typed and (changes := _changes(turn, servant, field, typed))):
        raise Refusal("grail.card.bad_edit", name=servant.name, field=field, typed=excerpt(typed))
    return CardEdit(name=servant.name, becomes=_validated(dict(servant) | changes))


def edit_card(turn: GrailTurn, edit: CardEdit) -> None:
    before_the_start(turn)
    state, servant = turn.state, edit.becomes
    if servant.name != edit.name:
        if squash(servant.name) in {squash(name) for name in turn.pack.names["servants"] if name != edit.name}:
            raise Refusal("grail.desk.name_taken", name=servant.name)
        state.world.servants = [one for one in state.world.servants if one.name != edit.name]
        state.world.dropped += [edit.name] * (edit.name in turn.pack.chosen.names["servants"])
        for side in state.sides.values():
            side.assigned = servant.name if side.assigned == edit.name else side.assigned
    state.world.servants = with_entries(state.world.servants, [servant])
    settle(turn)
    require_sound(turn, servant)
    turn.log(say("grail.card.log", names=[servant.name]))
    turn.reply(say("grail.card.corrected", card=describe_card(turn.pack, servant)))


def take_in_edit(turn: GrailTurn, key: str) -> None:
    """Before the start, a change to a servant's own ability goes onto its card, which may yet be pasted anew."""
    state, pack = turn.state, turn.pack
    if state.stage != "lobby" or key not in state.custom:
        return
    for servant in pack.servants:
        keys = [pack.versions.get(servant.name, {}).get(one.name, one.name) for one in servant.abilities]
        if key in keys:
            abilities = servant.abilities
            abilities[keys.index(key)] = state.custom.pop(key)
            edited = servant.model_copy(update={"phantasm": abilities[0], "skills": abilities[1:]})
            state.world.servants = with_entries(state.world.servants, [edited])
            turn.refresh_pack()
