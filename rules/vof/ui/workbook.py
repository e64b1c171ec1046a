"""The spreadsheet in which a GM writes riddles."""

from rules.core.ui.workbook import Column, Tables, Workbook
from rules.vof.model.pack import MOST_RIDDLES


def _with_riddles(starter: Tables, riddles: list[Tables]) -> Tables:
    draw = "all" if len(riddles) <= MOST_RIDDLES else "auto"
    return starter | {"intro": "", "clock": "", "riddles": riddles, "draw": draw}


WORKBOOK = Workbook(
    "谜题表",
    "riddles",
    [
        Column("题面", ("question",), "text", "至多 1000 字", "有脚不走路，有背不弯腰。（打一物）", required=True),
        Column("答案", ("answers",), "list", "有几种说法就用 / 隔开", "椅子/靠背椅", required=True),
        Column("线索", ("clue",), "text", "答对后公布；留空就按目标的角色卡生成"),
        Column("模式", ("mode",), "text", "ST 没来得及选时用哪种：绘本、诗篇、小说", "小说"),
        Column("干扰项", ("decoys",), "list", "很像却不对的回答，不会被当成差一点；用 / 隔开", "桌子"),
    ],
    f"一行一道谜题，按顺序全部用上；多于 {MOST_RIDDLES} 道则按人数抽题。能力模板和数值沿用自带剧本。",
    _with_riddles,
)
