"""The spreadsheet or the plain list in which a GM writes riddles."""

from rules.core.model.layers import Tables
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import MAX_TEXT, excerpt, limited
from rules.core.ui.workbook import Column, Preview, Workbook
from rules.vof.model.answers import listlike, wordings
from rules.vof.model.pack import MOST_IN_BANK, MOST_RIDDLES, Riddle
from rules.vof.setup.script import read_riddle

_ANSWERS_SHOWN = 5


def _with_riddles(starter: Tables, riddles: list[Tables]) -> Tables:
    draw = "all" if len(riddles) <= MOST_RIDDLES else "auto"
    riddles = [riddle | {"clue": ""} if riddle.get("clue") == "自动" else riddle for riddle in riddles]
    return starter | {"intro": "", "clock": "", "riddles": riddles, "draw": draw}


def _preview(written: Tables, riddle: Riddle) -> Preview:
    one_text = isinstance(written["answers"], str)
    # In a list each answer stands apart already, and only a slash suggests otherwise.
    doubts = listlike(riddle.answers) if one_text else [one for one in riddle.answers if len(wordings(one)) > 1]
    line = say(
        "sheet.riddle",
        question=excerpt(" ".join(riddle.question.split())),
        answers=riddle.answers[:_ANSWERS_SHOWN],
        more=len(riddle.answers) > _ANSWERS_SHOWN,
        listlike=doubts,
        in_list=not one_text,
    )
    return Preview(line, bool(doubts) or (one_text and len(riddle.answers) > 1))


def _from_text(text: str) -> tuple[list[Tables], list[Text]]:
    """A riddle a line, as after `.gm 谜题`."""
    lines = {number: line.strip() for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    if 2 * sum("|" in line or "｜" in line for line in lines.values()) < len(lines):
        return [], []
    if len(lines) > MOST_IN_BANK:
        raise Refusal("sheet.too_long", most=MOST_IN_BANK)
    riddles = []
    for number, line in lines.items():
        try:
            riddles.append(read_riddle(limited(line, 3 * MAX_TEXT)))
        except Refusal:
            raise Refusal("sheet.bad_line", number=number, line=excerpt(line)) from None
    return [{"question": one.question, "answers": "\n".join(one.answers), "clue": one.clue} for one in riddles], []


WORKBOOK = Workbook(
    "谜题表",
    "riddles",
    [
        Column("题面", ("question",), "text", "至多 1000 字", "有脚不走路，有背不弯腰。（打一物）", required=True,
               synonyms=("谜面", "题目", "问题", "谜题", "谜语", "题干", "question")),
        Column("答案", ("answers",), "text", "有几种说法就用 / 隔开", "椅子/靠背椅", required=True,
               synonyms=("谜底", "正确答案", "参考答案", "标准答案", "answer", "answers")),
        Column("线索", ("clue",), "text", "答对后公布；留空就按目标的角色卡生成", synonyms=("目标线索", "clue")),
        Column("模式", ("mode",), "text", "ST 没来得及选时用哪种：绘本、诗篇、小说", "小说",
               synonyms=("出题模式", "谜题模式", "mode")),
        Column("干扰项", ("decoys",), "text", "很像却不对的回答，不会被当成差一点；用 / 隔开", "桌子",
               synonyms=("错误答案", "干扰答案", "decoys")),
    ],
    f"一行一道谜题，按顺序全部用上；多于 {MOST_RIDDLES} 道则按人数抽题。能力模板和数值沿用自带剧本。",
    _with_riddles,
    _preview,
    from_text=_from_text,
)  # fmt: skip
