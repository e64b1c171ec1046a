"""Writing the script, and changing it in the open once it is sealed."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.core.lifecycle import require_lobby
from rules.core.syntax import for_gm
from rules.core.text import pictures
from rules.core.text.filled import Filled
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor, excerpt, limited, squash, whole
from rules.core.verbs import reads, verb
from rules.vof.model import flow
from rules.vof.model.answers import LONGEST_ANSWER, listlike, plain, wordings
from rules.vof.model.naming import Words, only_pc, require_done, sheet_at
from rules.vof.model.pack import LONGEST_CLOCK, MOST_RIDDLES, Riddle, Scenario
from rules.vof.model.state import FateState, FateTurn
from rules.vof.setup import script_forms, seals
from rules.vof.setup.draft import (
    count_warning,
    describe,
    describe_in_full,
    drawn_count,
    open_places,
    random_target,
    riddle_lines,
    written_riddles,
)

_BUILT_IN = ("内置", "默认", "starter", "vof")
# The stroke 丨 may be part of a riddle, so it parts the fields only where nothing surer does.
_BARS = (r"[|｜]", r"\s[丨│]\s", "[丨│]")
# A riddle may itself begin 删除2个字母 or 替换1笔, so the number must end there.
_CHANGE = r"(删除|替换)\s*第?\s*([0-9]{1,3})(?:\s*[题号]|(?!\w))"


class Writing(NamedTuple):
    """A riddle with no number is added, and a number with no riddle is taken out."""

    number: int | None
    riddle: Riddle | None
    # The question that had the number in a sealed script. If a voiding is undone, the numbers shift.
    meant: str | None = None


def _read_scenario(turn: FateTurn, text: str) -> Literal["own", "none", "in full"] | None:
    if not squash(text):
        return None
    if wants_all(text):
        return "in full"
    require_lobby(turn)
    if squash(text) == "无":
        return "none"
    if not names_own_scenario(turn.pack, text):
        raise Refusal("vof.script.unknown", typed=excerpt(text), names=[turn.pack.name])
    return "own"


@verb(
    "scenario",
    for_gm(
        "剧本",
        usage="[名]|详细|无",
        help="选用一份剧本；不带名字看概要和围攻胜率，「详细」看将要封存的全文",
        example=".gm 剧本 子夜图书馆",
        topic="备团",
        place=210,
    ),
    form=script_forms.scenario,
)
@reads(_read_scenario)
def choose_scenario(turn: FateTurn, choice: Literal["own", "none", "in full"] | None) -> None:
    """Shows the script, or picks the game's own scenario. The plugin loads any other from its file."""
    if choice in ("own", "none"):
        require_lobby(turn)
        turn.state.draft.scenario = turn.pack if choice == "own" else None
    turn.reply(describe_in_full(turn) if choice == "in full" else describe(turn))


def wants_all(text: str) -> bool:
    return squash(text) in ("详细", "详情", "全文", "预览")


def names_own_scenario(pack: Scenario, text: str) -> bool:
    return squash(text).strip("《》") in (squash(pack.name), *_BUILT_IN)


@verb("load_scenario")
def load_scenario(turn: FateTurn, document: str) -> None:
    require_lobby(turn)
    turn.state.draft.scenario = Scenario.model_validate_json(document)
    turn.reply(describe(turn))


def _read_draw(turn: FateTurn, text: str) -> int | Literal["auto"]:
    options = {f"{number}{unit}": number for number in range(1, MOST_RIDDLES + 1) for unit in ("", "道", "题")}
    if (count := whole(text, options | {"自动": 0})) is None:
        raise Refusal("vof.script.bad_draw", most=MOST_RIDDLES)
    return count or "auto"


@verb(
    "draw",
    for_gm("题数", usage="<数量>|自动", help="从剧本的题库里抽几道", example=".gm 题数 3", topic="备团", place=240),
    form=script_forms.draw,
)
@reads(_read_draw, needs=require_lobby)
def set_draw(turn: FateTurn, count: int | Literal["auto"]) -> None:
    turn.state.draft.draw = None if count == "auto" else count
    turn.reply(describe(turn))


@verb(
    "clock",
    for_gm(
        "时钟", usage="<描述>", help="DT 在故事里的样子", example=".gm 时钟 一块倒着走的怀表", topic="备团", place=250
    ),
    rewind="timeless",
    form=script_forms.clock,
)
def set_clock(turn: FateTurn, text: str) -> None:
    if not text:
        raise Refusal("vof.needs_text", example=".gm 时钟 一块倒着走的怀表")
    turn.state.draft.clock = turn.state.script.clock = limited(text, LONGEST_CLOCK)
    turn.reply(say("vof.script.clock_set", clock=text))


def _read_target(turn: FateTurn, text: str) -> str:
    """A seat; empty for a random one."""
    return "" if whole(text, {"随机": True}) else only_pc(turn.state, Words(text), ".gm 目标 随机").seat


# A change to the sealed script is announced with its hash, so no rewind takes it back. Nor is it an override: an
# undo is announced as it was typed, which would give the script away.
@verb(
    "target",
    for_gm(
        "目标", usage="<角色>|随机", help="指定目标；封存后再改会公告", example=".gm 目标 随机", topic="备团", place=220
    ),
    rewind="timeless",
    form=script_forms.target,
)
@reads(_read_target)
def set_target(turn: FateTurn, seat: str) -> None:
    state = turn.state
    if seat:
        sheet_at(state, seat)
    if state.stage == "lobby":
        state.draft.target = seat
    else:
        flow.require_riddles_left(turn)
        seat = seat or random_target(turn, f"script/target/{len(state.script.seals)}")
        if seat != state.script.target:
            state.script.target = seat
            state.suspects, state.wrong_guesses = [sheet.seat for sheet in state.pcs], []
            for clue in state.clues:
                clue.fits = state.given_clues[clue.riddle].fits = None
                clue.outdated_by = "target"
            seals.reseal(turn, say("vof.script.changed_target"))
    turn.reply(say("vof.script.target_set", name=state.sheets[seat].name if seat else None))


def read_riddle(text: str) -> Riddle:
    bar = next((one for one in _BARS if re.search(one, text)), _BARS[0])
    question, answers, clue, *extra = [*(part.strip() for part in re.split(bar, text)), "", ""]
    answers, strayed = pictures.taken_out(answers)
    words, last = pictures.last_taken_out(clue)
    # A phone puts the question's picture after all the words. It is the clue's if it is all of it, or a second one.
    if words and not (strayed or pictures.tokens_in(question)):
        clue, strayed = words, last
    question += strayed
    listed = [limited(one, LONGEST_ANSWER) for one in wordings(answers) if plain(one)]
    if not question or not listed or any(extra):
        raise Refusal("vof.script.bad_riddle")
    return Riddle(question=limited(question), answers=listed, clue="" if clue == "自动" else limited(clue))


def _filled_riddle(values: Mapping[str, str], old: Riddle | None) -> Riddle:
    """An answer that a file gave with a slash in it stays whole."""
    lines = values["答案"].split("\n")
    answers = [one for line in lines for one in ([line] if old and line in old.answers else wordings(line))]
    listed = [limited(one, LONGEST_ANSWER) for one in answers if plain(one)]
    if not listed:
        raise Refusal("vof.script.bad_riddle")
    riddle = Riddle(question=limited(values["题面"]), answers=listed, clue=limited(values["线索"]))
    if old and (old.question, old.answers) == (riddle.question, riddle.answers):
        return old.model_copy(update={"clue": riddle.clue})
    return riddle


def _riddles_to_write(turn: FateTurn, number: int | None, *, removing: bool) -> list[Riddle]:
    """The draft's or the sealed script's, if that change may be made to them."""
    state, sealed = turn.state, turn.state.stage != "lobby"
    riddles = written_riddles(state)
    if number is not None and number not in open_places(state, removing=removing):
        raise Refusal("vof.script.no_such_riddle", number=number, sealed=sealed)
    if number is None and len(riddles) >= MOST_RIDDLES:
        raise Refusal("vof.script.too_many", most=MOST_RIDDLES)
    return riddles


def _read_writing(turn: FateTurn, text: str) -> Writing | None:
    """Adds a riddle; `删除 N` takes one out and `替换 N …` rewrites it."""
    cursor = Cursor(text)
    if cursor.done:
        return None
    flow.require_riddles_left(turn)
    filled = text.values if isinstance(text, Filled) and "题面" in text.values else None
    found = (Cursor(filled.get("", "")) if filled else cursor).match(_CHANGE)
    number = int(found[2]) if found else None
    meant = next((one.question for place, one in enumerate(turn.state.script.riddles, 1) if place == number), None)
    if found and found[1] == "删除":
        require_done(cursor, ".gm 谜题 删除 2")
        return Writing(number, None, meant)
    # Checked first, because mending the wording would not help.
    riddles = _riddles_to_write(turn, number, removing=False)
    if filled:
        old = riddles[number - 1] if number else None
        riddle = _filled_riddle(filled, old)
        return None if riddle == old else Writing(number, riddle, meant)
    return Writing(number, read_riddle(cursor.rest() if found else text), meant)


def _place(state: FateState, writing: Writing) -> int | None:
    if writing.meant is None:
        return writing.number
    places = [place for place, one in enumerate(state.script.riddles, 1) if one.question == writing.meant]
    if not places:
        raise Refusal("vof.script.no_such_riddle", number=writing.number, sealed=True)
    return writing.number if writing.number in places else places[0]


@verb(
    "riddle",
    for_gm(
        "谜题",
        usage="[替换 <序号>] <题面> | <答案>[/<答案>] | [线索]｜删除 <序号>",
        help="写一道谜题；不写线索就按目标的角色卡生成",
        example=".gm 谜题 你笑它也笑，却从不出声 | 镜子/倒影 | 目标惯用左手",
        pictures=".gm 谜题 这是哪里 | 钟楼 附图",
        topic="备团",
        place=230,
    ),
    rewind="timeless",
    form=script_forms.riddles,
)
@reads(_read_writing)
def write_riddle(turn: FateTurn, writing: Writing | None) -> None:
    if writing is None:
        turn.reply(describe(turn))
        return
    flow.require_riddles_left(turn)
    state, riddle, sealed = turn.state, writing.riddle, turn.state.stage != "lobby"
    place = _place(state, writing)
    riddles = _riddles_to_write(turn, place, removing=riddle is None)
    change = "删除" if riddle is None else "替换" if place else "添加"
    number = place or len(riddles) + 1
    riddles[number - 1 : number] = [riddle] if riddle else []
    answers = riddle.answers if riddle else []
    turn.reply(
        say(
            "vof.script.riddle_written",
            change=change,
            number=number,
            riddle=riddle_lines(riddles)[number - 1] if riddle else None,
            listlike=listlike(answers),
            warning=count_warning(turn, len(riddles) + (0 if sealed else drawn_count(turn))),
        )
    )
    if sealed:
        seals.reseal(turn, say("vof.script.changed_riddles", change=change))
        if number == state.riddle:
            flow.drop_prompts(turn)
