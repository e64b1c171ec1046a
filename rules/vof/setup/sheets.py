"""Joining, rolling a character, and showing its sheet."""

import re
from collections.abc import Collection
from itertools import count

from rules.core.dice import faces
from rules.core.forms import Field, Form, Option
from rules.core.lifecycle import require_lobby
from rules.core.syntax import for_player
from rules.core.text.filled import Filled
from rules.core.text.introductions import Introduction, read_introduction, remarks_on
from rules.core.text.lookalikes import honest
from rules.core.text.notices import GM, Refusal, Text, say
from rules.core.text.typed import MAX_NAME, limited, squash
from rules.core.verbs import reads, verb
from rules.vof.model.naming import Words, describe_ability, own_sheet, tag
from rules.vof.model.state import FateState, FateTurn, Henchman, Sheet, Side
from rules.vof.model.tables import (
    ARCANA,
    ARCANUM_WORDS,
    CAMP_BONUS,
    CAMP_NAMES,
    CAMPS,
    KIND_NAMES,
    MOST_HENCHMEN,
    MOST_PCS,
    ORDER_CARDS,
    starting_hp,
)

DT_BASE = 10
# Commands give these a meaning of their own where a name may stand.
RESERVED_NAMES = ("st", "gm", "群", "跳过", "随机", "全部")


def join(turn: FateTurn, nickname: str) -> None:
    if len(turn.state.nicknames) >= MOST_PCS:
        raise Refusal("vof.sheet.full", most=MOST_PCS)
    turn.state.nicknames[turn.actor] = nickname
    turn.reply(say("vof.sheet.joined", nickname=nickname, count=len(turn.state.nicknames)))


def leave(turn: FateTurn) -> None:
    state = turn.state
    state.nicknames.pop(turn.actor, None)
    state.sheets.pop(turn.actor, None)
    state.next_pose = None if state.next_pose == f"绘本 {turn.actor}" else state.next_pose
    if state.draft.target == turn.actor:
        state.draft.target = ""
        turn.tell(GM, say("vof.script.target_left"))


def read_name(turn: FateTurn, text: str, example: str = ".建卡 林秋") -> str:
    # The bot's own hint reads `.建卡 <名字>`.
    name = limited(" ".join(re.sub(r"^[<＜](.*)[>＞]$", r"\1", text).split()), MAX_NAME)
    key = squash(name)
    if not key or key in RESERVED_NAMES or key.isdigit():
        raise Refusal("vof.sheet.bad_name", typed=name)
    return honest(name, example, vetted=turn.vetted)


def require_unused_name(state: FateState, seat: str, name: str) -> None:
    if any(squash(other.name) == squash(name) and other.seat != seat for other in state.sheets.values()):
        raise Refusal("vof.sheet.name_taken", name=name)


def _read_own_name(turn: FateTurn, text: str) -> str | Introduction:
    name, about = (text, "") if isinstance(text, Filled) else read_introduction(text)
    name = read_name(turn, name)
    return Introduction(name, about) if about else name


def _name_form(turn: FateTurn) -> list[Form]:
    sheet = turn.state.sheets.get(turn.actor)
    name = Field("角色名", "line", value=sheet.name if sheet else "", hint="林秋")
    if sheet:
        form = Form("改名", [name], "改名", "folded", place=70, saved=sheet.name)
    else:
        form = Form("建立角色", [name], "建卡", note=say("vof.page.first_step"))
    return [form] if turn.state.stage == "lobby" else []


@verb(
    "create",
    for_player(
        "建卡",
        "车卡",
        "改名",
        usage="<名字>",
        help="掷出阵营、行动顺序、DT 和三名使魔；再发一次只改名",
        example=".建卡 林秋",
        topic="角色",
        place=10,
    ),
    form=_name_form,
)
@reads(_read_own_name, needs=require_lobby)
def create(turn: FateTurn, meant: str | Introduction) -> None:
    state, meant = turn.state, Introduction(meant, "") if isinstance(meant, str) else meant
    if turn.actor not in state.nicknames:
        raise Refusal("gm.seat_is_gone")
    require_unused_name(state, turn.actor, meant.name)
    if turn.actor in state.sheets:
        state.sheets[turn.actor].name = meant.name
        turn.reply(say("vof.sheet.renamed", name=meant.name))
    else:
        sheet = roll_sheet(turn, turn.actor, meant.name)
        turn.reply(say("vof.sheet.created", dice=_dice_shown(state, sheet), sheet=describe(sheet)))
    for remark in remarks_on(meant, background=False):
        turn.reply(remark)


def roll_arcana(turn: FateTurn, seat: str, name: str, wanted: int) -> list[int]:
    """A repeat is rolled again."""
    arcana: list[int] = []
    attempts = count(1)
    while len(arcana) < wanted:
        die = turn.roll(f"sheet/{seat}/henchman/{next(attempts)}", say("vof.roll.henchman", name=name), len(ARCANA))
        if die not in arcana:
            arcana.append(die)
    return arcana


def _roll_order(turn: FateTurn, seat: str, name: str, taken: Collection[int]) -> list[int]:
    dice: list[int] = []
    while not dice or ORDER_CARDS[dice[-1] - 1][1] in taken:
        dice.append(turn.roll(f"sheet/{seat}/order/{len(dice) + 1}", say("vof.roll.order", name=name), MOST_PCS))
    return dice


def roll_sheet(turn: FateTurn, seat: str, name: str) -> Sheet:
    state = turn.state
    camp_die = turn.roll(f"sheet/{seat}/camp", say("vof.roll.camp", name=name), len(CAMPS))
    order_dice = _roll_order(turn, seat, name, [sheet.order for sheet in state.pcs])
    dt_dice = turn.roll(f"sheet/{seat}/dt", say("vof.roll.dt", name=name), 6, 4)
    arcana = roll_arcana(turn, seat, name, MOST_HENCHMEN)
    raw = dt_dice + DT_BASE
    state.sheets[seat] = Sheet(
        seat=seat,
        name=name,
        camp=CAMPS[camp_die - 1],
        order=ORDER_CARDS[order_dice[-1] - 1][1],
        dt=raw - len(arcana),
        starting_dt=raw - len(arcana),
        henchmen=[Henchman.summon(arcanum, starting_hp(raw)) for arcanum in arcana],
        camp_die=camp_die,
        order_dice=order_dice,
        dt_dice=dt_dice,
        arcana=arcana,
    )
    return state.sheets[seat]


def _dice_shown(state: FateState, sheet: Sheet) -> Text:
    dice = faces(state.seed, f"sheet/{sheet.seat}/dt", 6, 4)
    return say(
        "vof.sheet.dice",
        camp_die=sheet.camp_die,
        camp=CAMP_NAMES[CAMPS[sheet.camp_die - 1]],
        order_dice=sheet.order_dice,
        card=ORDER_CARDS[sheet.order_dice[-1] - 1][0],
        order=ORDER_CARDS[sheet.order_dice[-1] - 1][1],
        # A roll that the GM has overruled has no faces.
        dt_dice=dice if sum(dice) == sheet.dt_dice else [sheet.dt_dice],
        raw=sheet.dt_dice + DT_BASE,
        arcana=sheet.arcana,
        names=[ARCANA[arcanum].name for arcanum in sheet.arcana],
    )


def set_henchmen(side: Side, arcana: list[int], hp: int) -> None:
    """Those who stay keep their abilities and wounds."""
    side.henchmen = [side.henchman(arcanum) or Henchman.summon(arcanum, hp) for arcanum in arcana]


def keep_only(sheet: Sheet, arcana: list[int]) -> None:
    """Before the start, each henchman costs 1 DT."""
    sheet.dt = sheet.starting_dt = max(1, sheet.dt + len(sheet.henchmen) - len(arcana))
    set_henchmen(sheet, arcana, starting_hp(sheet.dt_dice + DT_BASE))


def _bad_keep(sheet: Sheet, typed: str) -> Refusal:
    return Refusal("vof.sheet.bad_keep", typed=typed, names=[ARCANA[one].name for one in sheet.arcana])


def _read_kept(turn: FateTurn, text: str) -> list[int]:
    sheet = own_sheet(turn.state, turn.actor)
    options = {word: [arcanum] for word, arcanum in ARCANUM_WORDS.items() if arcanum in sheet.arcana}
    options |= {str(place): [arcanum] for place, arcanum in enumerate(sheet.arcana, 1)}
    options |= {"全部": sheet.arcana} | {filler: [] for filler in "和与号/+"}
    cursor, chosen = Words(text), set[int]()
    while (arcana := cursor.take(options)) is not None:
        chosen.update(arcana)
    if not chosen or not cursor.done:
        raise _bad_keep(sheet, cursor.peek())
    return sorted(chosen)


def _keep_form(turn: FateTurn) -> list[Form]:
    sheet = turn.state.sheets.get(turn.actor)
    if turn.state.stage != "lobby" or sheet is None:
        return []
    rolled = [Option(ARCANA[one].name, ARCANA[one].name, KIND_NAMES[ARCANA[one].kind]) for one in sheet.arcana]
    held, note = [one.name for one in sheet.henchmen], "每少带一名，DT 多 1；不带的使魔，能力一并取消。"
    kept = Field("带哪几名", "checks", rolled, ticked=held, note=note)
    return [Form("保留使魔", [kept], "保存", "folded", place=60, saved="、".join(held))]


@verb(
    "keep",
    for_player(
        "保留",
        usage="<使魔>…",
        help="只留下其中几名使魔；每少一名，DT 多 1",
        example=".保留 1 2",
        topic="角色",
        place=20,
    ),
    form=_keep_form,
)
@reads(_read_kept, needs=require_lobby)
def keep(turn: FateTurn, chosen: list[int]) -> None:
    sheet = own_sheet(turn.state, turn.actor)
    if unrolled := [arcanum for arcanum in chosen if arcanum not in sheet.arcana]:
        raise _bad_keep(sheet, ARCANA[unrolled[0]].name)
    lost = [ability.name for one in sheet.henchmen if one.arcanum not in chosen for ability in one.abilities]
    keep_only(sheet, [arcanum for arcanum in sheet.arcana if arcanum in chosen])
    # The sheet numbers those who stay afresh, but this command goes on counting as they were rolled.
    rolled = [ARCANA[one].name for one in sheet.arcana] if len(chosen) < len(sheet.arcana) else []
    turn.reply(say("vof.sheet.kept", sheet=describe(sheet), lost=lost, rolled=rolled))


def describe_henchmen(side: Side) -> list[Text]:
    return [
        say(
            "vof.sheet.henchman",
            place=place,
            name=one.name,
            kind=one.kind,
            kind_name=KIND_NAMES[one.kind],
            hp=one.hp,
            max_hp=one.max_hp,
            abilities=[describe_ability(ability) for ability in one.abilities],
        )
        for place, one in enumerate(side.henchmen, 1)
    ]


def describe(sheet: Sheet) -> Text:
    return say(
        "vof.sheet.whole",
        name=sheet.name,
        camp=CAMP_NAMES[sheet.camp],
        bonuses=[f"{kind}+{bonus}" for kind, bonus in CAMP_BONUS[sheet.camp].items()],
        order=sheet.order,
        dt=sheet.dt,
        has_assisted=sheet.has_assisted,
        henchmen=describe_henchmen(sheet),
    )


def summary(sheet: Sheet) -> Text:
    """What the whole table knows of a PC, which is all that a generated clue speaks of."""
    return say(
        "vof.sheet.summary",
        name=sheet.name,
        camp=CAMP_NAMES[sheet.camp],
        order=sheet.order,
        dt=sheet.dt,
        starting_dt=sheet.starting_dt,
        has_assisted=sheet.has_assisted,
        henchmen=[tag(one) for one in sheet.henchmen],
    )


@verb("sheet", for_player("角色", "角色卡", help="看自己的角色卡", topic="角色", place=50, after_end=True), form=None)
def show(turn: FateTurn, text: str) -> None:
    sheet = own_sheet(turn.state, turn.actor)
    turn.reply(say("core.lines", lines=[describe(sheet), _dice_shown(turn.state, sheet)]))
