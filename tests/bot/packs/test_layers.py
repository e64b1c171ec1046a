"""A pack that holds only what differs, and servants in ranks, from any kind of file."""

import io
from pathlib import Path

import openpyxl
import pytest

from bot.commands.registry import load_registry
from bot.packs.faults import PackError
from bot.packs.loading import starter_pack
from bot.packs.reading import read_files
from bot.store import games
from plugins.grail import RULESET
from plugins.web.workbooks import template
from tests.support import plain_war
from tests.support.chat import GROUP
from tests.support.grail import GM
from tests.support.own_world import CITY, LI_BAI, YUE_FEI, in_force, prepared
from tests.support.said import says

STARTER = starter_pack(RULESET)
HEADINGS = ["真名", "职介", "性别", "筋力", "耐久", "敏捷", "魔力", "幸运", "宝具", "技能1", "技能2", "技能3", "宝具名"]
ROW = ["岳飞", "枪", "男", "B", "A", "C+", "E", "D", "A", "对魔力 C", "战斗续行 A", "军略 B", "撼山易 对军"]
CARD = [
    ["真名", "岳飞", "职阶", "枪兵"],
    ["筋力", "耐久", "敏捷", "魔力", "幸运", "宝具"],
    ["B", "A", "C+", "E", "D", "A"],
    ["技能"],
    ["对魔力", "C"],
    ["战斗续行", "A", "背上的字不许他倒下。"],
    ["军略", "B"],
    ["宝具", "撼山易", "A", "对军"],
]
IN_TOML = """
[[servants]]
name = "岳飞"
servant_class = "枪"
ranks = { "筋力" = "B", "耐久" = "A", "敏捷" = "c+", "魔力" = "E", "幸运" = "D", "宝具" = "A" }
skills = [{ name = "对魔力", rank = "C" }, { name = "战斗续行", rank = "A" }, { name = "军略", rank = "B" }]
phantasm = { name = "撼山易", kind = "对军" }
"""
A_MAP = '[[regions]]\nname = "旧城"\nplaces = ["钟楼", "码头"]\n'


def xlsx(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def read(name, content, base=None):
    return read_files(
        [(name, content.encode() if isinstance(content, str) else content)], load_registry(), RULESET, base
    )


def fault(name, content):
    with pytest.raises(PackError) as error:
        read(name, content)
    return str(error.value)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("名单.xlsx", xlsx([HEADINGS, ROW])),
        ("名单.xlsx", xlsx(CARD)),
        ("名单.csv", f"我的从者\n{','.join(HEADINGS)}\n\n{','.join(ROW)}\n".encode("gbk")),
        ("名单.txt", YUE_FEI.encode("utf-16")),
        ("名单.toml", IN_TOML),
    ],
    ids=["rows", "card", "csv", "txt", "toml"],
)
def test_one_servant_in_any_file(name, content):
    yue, *others = read(name, content).pack.servants
    assert (yue.name, yue.servant_class, yue.own) == ("岳飞", "Lancer", True)
    assert (yue.attack, yue.life, yue.agility, yue.mana, yue.perception) == (90, 840, 3, 70, 2)
    assert [(one.name, one.modifiers[0].value) for one in yue.skills] == [
        ("对魔力", 22),
        ("战斗续行", 60),
        ("军略", 13),
    ]
    assert (yue.phantasm.name, yue.phantasm.card.share, yue.phantasm.card.area) == ("撼山易", 58, True)
    assert others == STARTER.servants


def test_a_card_on_each_sheet_and_what_was_not_used():
    li_bai = [line.split("：") for line in LI_BAI.splitlines()]
    found = read("名单.xlsx", xlsx(CARD, li_bai))
    assert [one.name for one in found.pack.servants if one.own] == ["岳飞", "李白"]
    assert "性别" in str(found.remarks) and "性别" in str(read("名单.xlsx", xlsx([HEADINGS, ROW])).remarks)


def test_each_faulty_row_is_named():
    rows = [HEADINGS, ROW, ["甲某", "厨师"], ["乙某", "剑", "", "S"], ["丙某", "剑", "", "很强"]]
    message = fault("名单.xlsx", xlsx(rows))
    assert says(message, "grail.card.fault", name="甲某", cause="class")
    assert says(message, "grail.card.fault", name="乙某", cause="rank", typed="S")
    assert says(message, "grail.card.fault", name="丙某")
    assert "Z" in fault("甲.toml", IN_TOML.replace('"D"', '"Z"'))


def test_the_template_reads_back():
    found = read("名单.xlsx", template(load_registry().screens["grail"].workbook(STARTER)))
    yu = found.pack.servants[0]
    assert (yu.name, yu.life, [one.name for one in yu.skills], yu.phantasm.name) == (
        "大禹",
        840,
        ["战斗续行", "疏导"],
        "九河既导",
    )


def test_a_layer_changes_only_what_it_names():
    layer = (
        '[numbers]\nseals = 2\n[[servants]]\nname = "后羿"\nattack = 99\n[[places]]\nname = "教堂"\nno_battle = true\n'
    )
    pack = read("改.toml", layer).pack
    hou_yi = next(one for one in STARTER.servants if one.name == "后羿")
    assert pack.servants[0] == hou_yi.model_copy(update={"attack": 99}) and len(pack.servants) == len(STARTER.servants)
    assert pack.numbers == STARTER.numbers.model_copy(update={"seals": 2})
    assert pack.board.peaceful == {"教堂"} and pack.place("教堂").events == STARTER.place("教堂").events


def test_a_whole_pack_stands_alone():
    pack = read("旧.toml", Path(plain_war.__file__).with_name("plain_pack.toml").read_bytes()).pack
    for section in ("servants", "spells", "items", "kits", "goals", "bystanders", "on_the_map"):
        assert getattr(pack, section) == getattr(plain_war.PACK, section)
    # What it does not mention is lent by the starter.
    own = plain_war.PACK.numbers.model_dump(exclude_unset=True)
    assert pack.numbers == STARTER.numbers.model_copy(update=own)
    assert (pack.kinds, pack.course, pack.tags) == (STARTER.kinds, STARTER.course, STARTER.tags)
    assert [one.name for one in read("名单.txt", YUE_FEI, pack).pack.servants[1:]] == [
        one.name for one in pack.servants
    ]


def test_a_map_in_toml():
    regions = "".join(f'[[regions]]\nname = "{one}区"\nplaces = ["{one}门"]\n' for one in "东南西北")
    board = read("城.toml", regions + 'adjacent = ["南区"]\naliases = ["城北"]\n').pack.board
    assert board.neighbours == {"东区": ["南区"], "南区": ["东区", "西区", "北区"], "西区": ["南区"], "北区": ["南区"]}
    assert board.words["城北"] == "北区"
    assert says(fault("城.toml", regions + 'adjacent = ["月球"]'), "grail.pack.unknown", name="月球")
    assert says(fault("城.toml", regions + '[[places]]\nname = "冬门"'), "grail.pack.unknown", name="冬门")


def bring_in(chat, name, content):
    base = chat.game_in(GROUP).pack
    with chat.host.session(chat.now) as session:
        digest = games.keep_pack(session.db, read(name, content, base).pack)
    return chat.private(GM, f".gm 导入 {digest}")


def test_of_a_file_and_a_command_the_later_stands():
    chat = prepared(f"地图 {CITY}", f"从者 {YUE_FEI}\n{LI_BAI}", "改 岳飞 生命 1")
    bring_in(chat, "名单.toml", IN_TOML)
    assert "柳洞寺" in in_force(chat).board.places
    heard = bring_in(chat, "城.toml", A_MAP)
    pack = in_force(chat)
    assert pack.board.places == ["钟楼", "码头"] and says(heard["甲"], "grail.world.preset_lost")
    assert {one.name: one.life for one in pack.servants if one.own} == {"岳飞": 840, "李白": 800}
    chat.ask(GM, ".gm 从者 删除 岳飞")
    assert [one.name for one in in_force(chat).servants if one.own] == ["李白"]


def test_an_import_that_does_not_fit_the_game_changes_nothing():
    chat = prepared("地图 新城：钟楼、码头、广场", "改 钟楼 禁止战斗", "改 码头 禁止战斗")
    before = chat.game_in(GROUP)
    assert says(bring_in(chat, "城.toml", A_MAP)[GM], "grail.map_fault.all_peaceful")
    assert (chat.game_in(GROUP).pack_digest, chat.game_in(GROUP).document) == (before.pack_digest, before.document)


def test_the_order_of_the_columns_does_not_matter():
    headings, row = [*HEADINGS, "宝具描述", "技能3描述"], [*ROW, "列阵。", "能守。"]
    assert read("甲.xlsx", xlsx([headings[::-1], row[::-1]])).pack == read("甲.xlsx", xlsx([headings, row])).pack


def test_a_card_with_a_gap_in_its_row_of_ranks_is_not_shifted():
    assert says(fault("甲.xlsx", xlsx([*CARD[:2], [None, *CARD[2][1:]], *CARD[3:]])), "grail.card.fault", name="岳飞")


def test_an_empty_file_is_no_layer():
    assert says(fault("空.toml", "# 还没写"), "pack.empty")


def test_no_rank_in_a_layer_is_left_without_effect():
    hou_yi = read("改.toml", '[[servants]]\nname = "后羿"\nskills = [{ name = "直感", rank = "A" }]').pack.servants[0]
    assert [one.value for one in hou_yi.skills[0].modifiers] == [20, 20]
    assert says(fault("改.toml", '[[servants]]\nname = "后羿"\nranks = { "筋力" = "A" }'), "pack.missing")
