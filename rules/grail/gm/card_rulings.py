"""`.gm 裁定` for a card that is about to be played."""

import re

from rules.core import prompts
from rules.core.forms import Field, Form, Option, fixed, options
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import WHOLE, Cursor
from rules.grail.gm.controls import Values, after, change, change_field, optional
from rules.grail.gm.values import take_prose
from rules.grail.model import card_cases
from rules.grail.model.card_cases import CardRuling, Toll
from rules.grail.model.scenes import Case
from rules.grail.model.state import GrailTurn

ACCEPT = r"(同意|接受|通过|批准|ok)(?!\w)"
# Without a change after it, 对方 is only how a sentence begins.
_WHOSE = r"(?:(目标|对方)|自己|使用者)的?\s*(?=(?:生命|魔力)\s*[-+]|(?:效果|状态)[\s:+])"
_DAMAGE = re.compile(r"伤害\s*[0-9]+|[0-9]+\s*点?伤害")


def _refusal(case: Case, problem: str, typed: str = "", allowed: list[str] | None = None) -> Refusal:
    return Refusal("grail.free_text.bad", number=case.number, problem=problem, typed=typed, allowed=allowed or [])


def _take_change(turn: GrailTurn, case: Case, cursor: Cursor) -> Toll | None:
    if number := cursor.match(rf"(生命|魔力)\s*([-+][0-9]{{1,4}}){WHOLE}"):
        return Toll(life=int(number[2])) if number[1] == "生命" else Toll(mana=int(number[2]))
    if not cursor.match(r"(效果|状态)(?=[\s:+]|$)[\s:]*\+?"):
        return None
    names = [status.name for status in turn.pack.statuses]
    status = cursor.take_word([*names, *(key for key, one in turn.state.custom.items() if key == one.name)])
    if status is None:
        raise _refusal(case, "status", cursor.peek(), names)
    return Toll(status=status)


def _add(case: Case, toll: Toll, change: Toll) -> None:
    if toll.status and change.status:
        raise _refusal(case, "statuses")
    toll.life, toll.mana, toll.status = toll.life + change.life, toll.mana + change.mana, change.status or toll.status


def read(turn: GrailTurn, case: Case, cursor: Cursor) -> CardRuling:
    """Keywords first, in any order; whatever follows them is for those present to read."""
    ruling = CardRuling()
    whose: Toll | None = None
    while True:
        if cursor.match(ACCEPT) or cursor.match(r"(成功|生效)(?!\w)"):
            continue
        typed = cursor.peek()
        if cursor.match(r"失败(?!\w)"):
            ruling.fails = True
        elif damage := cursor.match(rf"(?:目标|对方)?\s*伤害\s*([0-9]{{1,4}})点?{WHOLE}"):
            ruling.target.life -= int(damage[1])
        elif named := cursor.match(_WHOSE):
            whose = ruling.target if named[1] else ruling.user
        elif change := _take_change(turn, case, cursor):
            if whose is None:
                raise _refusal(case, "whose", typed)
            _add(case, whose, change)
        else:
            if not cursor.rest().startswith("结果") and (stray := _DAMAGE.search(cursor.folded, cursor.position)):
                raise _refusal(case, "late_damage", stray[0])
            ruling.words = take_prose(cursor, "结果", ["目标 生命", "目标 魔力", "自己 生命", "自己 魔力"])
            break
    if ruling.target != Toll() and case.summary.facts["how"] in ("默认", "令咒") and not case.summary.facts["whom"]:
        raise _refusal(case, "no_target")
    return ruling


def give(turn: GrailTurn, case: Case, ruling: CardRuling) -> Text:
    """Returns its receipt."""
    for prompt in card_cases.open_prompts(turn.state):
        if prompt.purpose == case.key:
            prompts.answer(turn, prompt, ruling.model_dump_json())
    card_cases.tidy(turn.state)
    tolls = {"目标": ruling.target, "使用者": ruling.user}
    return say(
        "grail.free_text.ruled",
        number=case.number,
        name=case.summary.facts["name"],
        fails=ruling.fails,
        tolls=[[who, toll.life, toll.mana, toll.status] for who, toll in tolls.items() if toll != Toll()],
        words=ruling.words,
    )


_WHOM = {"目标": "目标", "使用者": "自己"}


def _spell(values: Values) -> list[str]:
    words = [values[""], values["成败"]]
    for whom, word in _WHOM.items():
        words += [change(values, f"{whom}的{number}", f"{word} {number}") for number in ("生命", "魔力")]
        words.append(after(f"{word} 状态", values[f"{whom}得到状态"]))
    return words


def form(turn: GrailTurn, case: Case) -> Form:
    fields = [fixed(str(case.number)), Field("成败", "chips", [Option("", "生效"), *options("失败")], required=False)]
    for whom in _WHOM:
        fields += [change_field(f"{whom}的{number}") for number in ("生命", "魔力")]
    statuses = options(*(status.name for status in turn.pack.statuses))
    fields += [optional(f"{whom}得到状态", statuses, blank="没有") for whom in _WHOM]
    fields.append(Field("描述", "text", prefix="结果", hint="在场各方都会看到", required=False))
    return Form(f"自己裁定 #{case.number}", fields, "裁定", "folded", answers=case.key, spell=_spell)
