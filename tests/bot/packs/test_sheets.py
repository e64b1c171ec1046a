"""A sheet is read as it looks."""

from datetime import date, time

import pytest

from bot.commands.registry import load_registry
from tests.support.pack_files import book_of, read, refusal, riddles, saved, sheet
from tests.support.said import Like, says

REGISTRY = load_registry()
HEADING = ["题面", "答案"]
TWO = [("三七", "21"), ("一打", "12")]
SERVANT = {"真名": "岳飞", "职阶": "Lancer", "外貌": "披甲的将军", "攻击": 90, "生命": 700, "魔力": 100, "维持": 40}
SERVANT |= {"敏捷": 3, "感知": 4, "宝具": "撼山易", "宝具魔力": 60, "宝具次数": 2, "宝具倍率": 80}


def at(row, column, cause=None):
    return Like("sheet.at", row=row, column=column, **({"cause": cause} if cause else {}))


def holds(text, like):
    return says(text, like.key, **like.facts)


def roster(*changes, **options):
    rows = [SERVANT | one for one in changes]
    return sheet(list(rows[0]), *(list(row.values()) for row in rows), **options)


def test_a_sheet_as_people_keep_it_reads_like_a_clean_one_and_names_the_rest():
    kept = sheet(
        ["我的谜题（第二版）"],
        [],
        ["序号", " 谜 底（必填）", "作者", "*謎面", "备注"],
        [1, 21, "我", "三七 ", "太简单", "旁边的话"],
        ["第二章"],
        [2, 12.0, None, "一打"],
        [3],
        merged=["A5:E5"],
    )
    pack, remarks = read(kept)
    assert riddles(pack) == TWO
    assert says(remarks, "sheet.read", count=2) and says(remarks, "sheet.riddle", question="一打", answers=["12"])
    assert says(remarks, "sheet.unused_columns", columns=["作者", "F"])
    assert says(remarks, "sheet.unused_rows", rows=[1, 5])


def test_every_visible_sheet_is_read_and_a_heading_may_come_again():
    book = book_of(HEADING, ["草稿", 0], 一=[HEADING, TWO[0], [], ["答案", "题面"], [12, "一打"]], 杂记=[["周六开团"]])
    book.active.sheet_state = "hidden"
    book.active = 1
    last = book.create_sheet("二")
    for row in (HEADING, ["筛掉的", 0], ["半打", 6]):
        last.append(row)
    last.row_dimensions[2].hidden = last.column_dimensions["B"].hidden = True
    pack, remarks = read(saved(book))
    assert riddles(pack) == [*TWO, ("半打", "6")]
    assert says(remarks, "sheet.hidden_sheets", sheets=["Sheet"])
    assert says(remarks, "sheet.at", sheet="杂记", cause=Like("sheet.unused"))
    assert says(remarks, "sheet.at", sheet="二", cause=Like("sheet.hidden_rows", rows=[2]))


def test_a_cell_merged_downwards_counts_in_each_row_and_one_merged_across_only_once():
    rows = [["题面", "答案", "线索", "模式"], ["三七", 21, "戴眼镜", "绘本"], ["一打", 12], ["半打", 6]]
    pack, _ = read(sheet(*rows, merged=["C2:C3", "D2:D9", "B4:C4"]))
    assert [(one.clue, one.mode) for one in pack.riddles] == [("戴眼镜", "绘本"), ("戴眼镜", "绘本"), ("", "绘本")]


def formatted(value, code):
    book = book_of(HEADING, ["几", value])
    cell = book.active["B2"]
    cell.number_format = code if isinstance(code, str) else "0"
    if isinstance(code, int):
        cell._style.numFmtId = code
    return saved(book)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (7, "000", "007"),
        (0.1 + 0.2, "General", "0.3"),
        (13800138000, "General", "13800138000"),
        (3.14159, "0.00_ ", "3.14"),
        (2.5, "0", "3"),
        (-3, "0_);[Red](0)", "-3"),
        (-20, "+0;-0", "-20"),
        (1234567, "#,##0", "1,234,567"),
        (0.5, "0%", "50%"),
        (0.5, "# ?/?", "1/2"),
        (1.25, "# ??/??", "1 1/4"),
        (52, '0"人"', "52人"),
        (True, "General", "TRUE"),
        # 2027-01-01 is day 46388.
        (46389, 58, "1月2日"),
        (46389, 31, "2027年1月2日"),
        (date(2027, 1, 2), 14, "2027/1/2"),
        (date(2027, 1, 2), "yyyy\\-mm\\-dd;@", "2027-01-02"),
        (time(7, 5), "h:mm", "7:05"),
    ],
)
def test_a_number_or_a_date_is_read_as_the_cell_shows_it(value, code, shown):
    assert riddles(read(formatted(value, code))[0]) == [("几", shown)]


def test_a_date_is_pointed_out_since_it_may_have_been_typed_as_a_fraction():
    assert holds(read(formatted(46389, 58))[1], at(2, "答案", Like("sheet.date", shown="1月2日")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (formatted(date(2027, 1, 2), "d-mmm"), at(2, "答案", Like("sheet.unshown"))),
        (formatted(12, "[DBNum1]General"), at(2, "答案", Like("sheet.unshown"))),
        (formatted(12, "0.00E+00"), at(2, "答案", Like("sheet.unshown"))),
        (sheet(HEADING, ["几", "#N/A"]), at(2, "答案", Like("sheet.error", shown="#N/A"))),
        (sheet(HEADING, ["一打", 12], ["没答案", None]), at(3, "答案", Like("sheet.empty"))),
        (sheet([*HEADING, "出题模式"], ["一打", 12, "散文"]), at(2, "出题模式", Like("pack.not_one_of"))),
        (sheet(HEADING, ["一打", 12], [None, "十二"], merged=["A2:A3"]), at(3, "题面", Like("sheet.several_rows"))),
        (sheet(["题面", "线索", "解"], [1, 2, 3]), Like("sheet.headings", missing=["答案"], unknown=["解"])),
        (sheet([*HEADING, "谜底"], [1, 2, 3]), Like("sheet.headings", twice=["答案"])),
        (sheet(["一打", 12]), Like("sheet.no_heading")),
        (sheet(HEADING), Like("sheet.no_rows")),
        (sheet(HEADING, *[["一打", 12]] * 1000), Like("sheet.too_long", most=1000)),
        (roster({"技能1": "军略", "技能1修正项": "受到伤害"}), at(2, "技能1修正值", Like("sheet.empty"))),
        (roster({"技能1": None, "技能4": "岳飞的枪"}), at(2, "技能4", Like("grail.pack.giveaway"))),
        (roster({"宝具范围": "也许"}), at(2, "宝具范围", Like("pack.wrong_type"))),
    ],
    ids=lambda value: "",
)
def test_a_fault_is_named_with_its_cell(content, cause):
    assert holds(refusal(content), cause)


@pytest.mark.parametrize(("mark", "area"), [("√", True), ("✔️", True), (True, True), ("×", False), ("—", False)])
def test_a_tick_is_yes(mark, area):
    assert read(roster({"宝具范围": mark}))[0].servants[0].phantasm.card.area is area


def test_any_number_of_skills_and_other_names_for_a_column():
    cells = {("职介" if name == "职阶" else name): value for name, value in SERVANT.items()}
    cells |= {
        "技能1": "军略",
        "技能2": "无",
        "技能三": "背嵬",
        "技能三修正项": "坐骑",
        "技能12": "精忠",
        "描述": "刺在背上",
    }
    servant = read(sheet(list(cells), list(cells.values())))[0].servants[0]
    assert [(skill.name, skill.text) for skill in servant.skills] == [("军略", ""), ("背嵬", ""), ("精忠", "刺在背上")]
    assert (servant.servant_class, servant.skills[1].modifiers[0].value) == ("Lancer", 1)


def test_columns_that_all_say_skill_are_numbered():
    servant = read(sheet([*SERVANT, *["技能"] * 3], [*SERVANT.values(), "军略", "背嵬", "精忠"]))[0].servants[0]
    assert [skill.name for skill in servant.skills] == ["军略", "背嵬", "精忠"]


@pytest.mark.parametrize("below", [["宝具", "宝具魔力", "宝具次数", "宝具倍率"], ["名称", "魔力", "次数", "倍率"]])
def test_a_heading_of_two_rows(below):
    groups = ["基本", *[None] * 8, "宝具", None, None, None, "技能1"]
    content = sheet(groups, [*list(SERVANT)[:9], *below], [*SERVANT.values(), "军略"], merged=["J1:M1", "N1:N2"])
    assert read(content)[0] == read(roster({"技能1": "军略"}))[0]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "，"])
@pytest.mark.parametrize(("name", "encoding"), [("a.csv", "gbk"), ("a.tsv", "utf-8-sig"), ("a.txt", "utf-16")])
def test_delimited_text(separator, name, encoding):
    text = '我的谜题\r\n题面,答案\r\n"你笑,它也\r\n笑",镜子/倒影\r\n\r\n密码,007\r\n'.replace(",", separator)
    pack, _ = read(text.encode(encoding), name)
    assert riddles(pack) == [(f"你笑{separator}它也\n笑", "镜子", "倒影"), ("密码", "007")]


@pytest.mark.parametrize(
    ("line", "key"), [("你笑,它也笑,镜子", "sheet.stray_cell"), ('"你笑,镜子', "sheet.bad_quotes")]
)
def test_a_row_that_would_be_cut_wrongly_is_refused(line, key):
    assert holds(refusal(f"题面,答案\n三七,21\n{line}\n一打,12", "a.csv"), at(3, "", Like(key)))


def test_riddles_in_plain_text_are_written_as_in_chat():
    pack, _ = read("三七 | 21/二十一 | 戴眼镜\n\n一打｜12\n", "a.txt")
    assert (riddles(pack), pack.riddles[0].clue) == ([("三七", "21", "二十一"), ("一打", "12")], "戴眼镜")
    assert says(refusal("三七 | 21\n\n一打 12", "a.txt"), "sheet.bad_line", number=3)


def test_a_sheet_of_the_other_game_is_said_to_be_one():
    text = refusal(sheet(HEADING, *TWO), wanted=REGISTRY.rulesets["grail"])
    assert says(text, "pack.other_game", title=REGISTRY.rulesets["vof"].title)
