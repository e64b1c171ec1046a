"""What a game's workbook is given to read for itself. Here a card is only a riddle in disguise."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.commands.registry import load_registry
from plugins.web.workbooks import template
from rules.core.text.notices import Refusal, say
from tests.support.pack_files import read, refusal, riddles, sheet
from tests.support.said import Like, says

REGISTRY = load_registry()
RIDDLES = REGISTRY.screens["vof"].workbook(None)


def games(game="vof", **hooks):
    screen = SimpleNamespace(workbook=lambda starter: replace(REGISTRY.screens[game].workbook(starter), **hooks))
    return SimpleNamespace(rulesets={game: REGISTRY.rulesets[game]}, screens={game: screen})


def as_riddle(text):
    return [{"question": text, "answers": "是"}], [say("core.text", text="读了一张卡")]


def refusing(_):
    raise Refusal("core.text", text="卡不对")


def test_a_sheet_with_no_heading_is_given_as_text_with_a_merged_cell_once():
    card = [["题面", "三七", "答案", 21], [], ["背景", None, None, "很久以前"], [None, None, None, "后来"]]
    content = sheet(*card, merged=["A3:B4"], 表=[["题面", "答案"], ["一打", 12]])
    pack, remarks = read(content, games=games(from_text=as_riddle, is_value=str.isdigit))
    assert riddles(pack) == [("题面\t三七\t答案\t21\n背景\t很久以前\n后来", "是"), ("一打", "12")]
    assert says(remarks, "sheet.at", sheet="Sheet", cause=Like("core.text", text="读了一张卡"))


def test_a_text_file_is_given_whole():
    pack, _ = read("【真名】岳飞\r\n\r\n筋力B, 耐久A".encode("gbk"), "a.txt", games(from_text=as_riddle))
    assert pack.riddles[0].question == "【真名】岳飞\n\n筋力B, 耐久A"


def test_the_templates_instructions_are_no_card():
    assert len(read(template(RIDDLES), games=games(from_text=refusing))[0].riddles) == 1


@pytest.mark.parametrize(
    "rows",
    [
        [["真名", "岳飞", "职阶", "枪兵"]],
        [["真名", "岳飞", "职阶", "自创的"], ["外貌", "将军", "故事", "很长"]],
        [["从者", "真名", "岳飞", "职阶", "枪兵"]],
        [["真名", "岳飞"], ["筋力", "耐久", "敏捷", "魔力", "幸运", "宝具"], list("BACEDA")],
    ],
)
def test_a_cards_labels_are_no_heading_row(rows):
    text = refusal(sheet(*rows, 另一页=[]), games=games("grail", from_text=refusing))
    assert says(text, "sheet.at", file="a.xlsx", sheet="Sheet", cause=Like("core.text", text="卡不对"))


def test_a_fault_in_a_card_names_its_entry():
    hooked = games(from_text=lambda text: ([{"question": text, "answers": "是", "mode": "散文"}], []))
    assert says(
        refusal("卡", "a.txt", hooked), "sheet.in_entry", place=["第1条", "mode"], cause=Like("pack.not_one_of")
    )


def test_a_row_is_offered_with_its_headings_as_written():
    def from_row(cells):
        row = dict(cells)
        return ({"question": row["谜面"], "answers": row["解"]}, ["作者"]) if "解" in row else None

    rows = [["序号", "谜面", "答案", "解", "作者"], [1, "三七", None, 21, "我"], [2, "一打", 12]]
    pack, remarks = read(sheet(*rows), games=games(from_row=from_row))
    assert riddles(pack) == [("三七", "21"), ("一打", "12")]
    assert says(remarks, "sheet.unused_columns", columns=["作者"])
    assert says(refusal(sheet(*rows), games=games(from_row=refusing)), "sheet.at", row=3, cause=Like("core.text"))
