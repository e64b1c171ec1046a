import pytest

from tests.support.chat import GROUP
from tests.support.grail import GM, choose, war


@pytest.fixture
def chat():
    return war()


def test_the_receipt(chat):
    assert chat.ask("甲", "。行动 码头 部署 在三号仓库布下警戒结界") == (
        "已记录｜冬木 第1天\n林秋（与从者同行）：港区·码头 部署\n在三号仓库布下警戒结界\n"
        "截止：2027-01-04 24:00，此前可随时修改。"
    )


def test_every_way_of_typing_an_order_gives_the_same_receipt(chat):
    clean = chat.ask("甲", ".行动 码头 侦察")
    forms = [
        "行动 码头 侦察", "/行动码头侦查", "。行動　碼頭，偵察", "．行动：侦察：码头", ".行动 侦察 2A",
        ".行动 ２ａ 侦察", ".行动 2 a 侦察", ". 行 动  码 头  侦 察", ".行动 港区·码头 侦察", ".行动 侦察 港区 码头",
        ".行动 去码头侦察。", ".行动 林秋 码头 侦察", ".行动 御主 2A 码头 侦察", "\ufeff.行动\r\n码头\r\n侦察\r\n",
        ".行动 <码头> <侦察>", ".行动 【码头】【侦察】", ".行动 码头+侦察", ".行动 码头/侦察", ".行动 码头。侦察",
        ".行动 我去码头侦察", ".行动 A码头 侦察", ".行动 港区 A 码头 侦察",
    ]  # fmt: skip
    for form in forms:
        chat.ask("甲", ".撤回")
        assert chat.ask("甲", form) == clean, form


def test_a_description_is_kept_as_typed_and_runs_on_until_the_next_prefix(chat):
    reply = chat.ask("甲", ".行动 码头 佈署 佈下ＡＢ结界\n侦察一下再走\n...然后离开\n.就绪")
    assert "码头 部署\n佈下ＡＢ结界\n侦察一下再走\n...然后离开\n截止" in reply
    assert "已就绪｜冬木" in reply


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("火星 侦察", "没有「火星」这个地点"),
        ("2C 侦察", "没有「2C」这个地点"),
        ("码头 跳舞", "没有「跳舞」这种行动"),
        ("苏白 码头 侦察", "你没有叫「苏白」的角色"),
        ("张三 码头 侦察", "你没有叫「张三」的角色"),
        ("码头", "没写行动"),
        ("挑衅", "没写地点"),
        ("港区 部署", "请选一个地点：码头、写字楼区"),
        ("码头 学校 侦察", "不止一个"),
        ("码头 侦察 挑衅", "不止一个"),
    ],
)
def test_a_bad_order_names_its_problem_and_the_earlier_one_stands(chat, typed, problem):
    chat.ask("甲", ".行动 公园 挑衅")
    reply = chat.ask("甲", f".行动 {typed}")
    assert problem in reply and "例：.行动 码头 侦察" in reply
    assert "文教区·公园 挑衅" in chat.ask("甲", ".行动")


@pytest.mark.parametrize("command", ["行动", "预设"])
@pytest.mark.parametrize(
    "more", [" 从者 学校 侦察", "，從者去學校挑釁", "\n行动 从者 3A 部署 设伏", " 看船；学校 挑衅"]
)
def test_a_second_order_inside_a_description_is_pointed_out(chat, command, more):
    reply = chat.ask("甲", f".{command} 码头 侦察{more}")
    assert "港区·码头 侦察" in reply
    assert "只记成了描述" in reply and f".{command} 从者 学校 侦察" in reply


@pytest.mark.parametrize("description", ["在码头部署结界", "让从者望风，自己侦察", "[暗号] 等人"])
def test_an_ordinary_description_draws_no_warning(chat, description):
    assert chat.ask("甲", f".行动 码头 部署 {description}").splitlines()[2:] == [
        description,
        "截止：2027-01-04 24:00，此前可随时修改。",
    ]


def test_a_description_may_have_a_thousand_characters(chat):
    assert "已记录" in chat.ask("甲", ".行动 码头 部署 " + "阵" * 1000)
    assert "1001 字，上限是 1000 字" in chat.ask("甲", ".行动 公园 部署 " + "阵" * 1001)
    assert "码头 部署" in chat.ask("甲", ".行动")


def test_scouting_and_provoking_take_a_region(chat):
    assert "：港区 侦察" in chat.ask("甲", ".行动 港区 侦察")
    assert "：城郊 挑衅" in chat.ask("甲", ".行动 挑衅 4")


def test_a_servant_follows_until_it_has_an_order_and_again_once_that_is_withdrawn(chat):
    chat.ask("甲", ".行动 码头 侦察")
    apart = chat.ask("甲", ".行动 从者 学校 挑衅")
    assert "林秋：港区·码头 侦察" in apart and "（从者）：文教区·学校 挑衅" in apart
    assert "林秋（与从者同行）：港区·码头 侦察" in chat.ask("甲", ".撤回 从者")
    assert "林秋（与从者同行）：市中心·图书馆 侦察（预设）" in chat.ask("甲", ".撤回")


def test_presets_apply_per_character_and_only_that_player_is_told():
    chat = war(house=["审核 关"])
    chat.ask("甲", ".预设 从者 机场 侦察\n.行动 公园 侦察")
    chat.ask("乙", ".行动 教堂 侦察")
    night = chat.until("2027-01-04 24:00")
    assert "按预设进行" in night["甲"] and "（从者）：市中心·机场 侦察" in night["甲"]
    assert "▷ 林秋：文教区·公园 侦察" in night["甲"]
    assert "预设" not in night["乙"] + night[GROUP]


def test_a_servant_with_a_preset_can_be_told_to_follow(chat):
    chat.ask("甲", ".预设 从者 机场 侦察\n.行动 公园 侦察")
    assert "林秋（与从者同行）：文教区·公园 侦察" in chat.ask("甲", ".行动 从者 跟随")


def test_a_late_order_is_refused_saying_so_and_changes_nothing(chat):
    chat.until("2027-01-04 24:00")
    late = chat.ask("甲", ".行动 公园 挑衅")
    assert "已经截止" in late and "已记录" not in late
    report = chat.private(GM, ".gm 发布")["甲"]
    assert "图书馆 侦察" in report and "挑衅" not in report
    assert "图书馆 侦察（预设）" in chat.ask("甲", ".行动")


def test_progress_shows_a_count_and_no_names(chat):
    chat.ask("甲", ".行动 码头 侦察")
    shown = chat.group("路人", ".进度")[GROUP]
    assert "第1天" in shown and "截止：2027-01-04 24:00" in shown and "已提交：1/2" in shown
    assert "甲" not in shown and "林秋" not in shown


def test_progress_does_not_tell_a_battle_from_a_review(chat):
    chat.ask("甲", ".行动 码头 区域互动")
    chat.ask("乙", ".行动 码头 区域互动")
    chat.ask(GM, ".gm 截止")
    choose(chat, "甲", "战斗")
    choose(chat, "乙", "战斗")
    fighting = chat.group("路人", ".进度")[GROUP]
    chat.ask(GM, ".gm 停战")
    assert chat.state.period == "review"
    assert chat.group("路人", ".进度")[GROUP] == fighting and "结算中" in fighting


def test_reports_can_be_fetched_again():
    chat = war(house=["审核 关"])
    chat.until("2027-01-04 23:00")
    night = chat.until("2027-01-04 24:00")
    chat.until("2027-01-06 24:00")
    assert night[GROUP] in chat.ask("乙", ".日报 1")
    assert night["甲"].removesuffix("\n（收件箱 #3）") in chat.ask("甲", ".收件箱 3")


def test_standing_orders_are_shown_changed_and_reset(chat):
    usual = chat.ask("甲", ".战术")
    changed = chat.ask("甲", ".战术 出牌 力擊，反击：技击 防御 撤退４０％ 救援 关 遭遇 战斗")
    for line in ("出牌：力击 反击:技击 防御", "撤退：生命低于40%", "救援：关", "遭遇：战斗"):
        assert line in changed
    chat.ask("甲", ".战术 重置")
    assert chat.ask("甲", ".战术") == usual


@pytest.mark.parametrize(
    "typed", ["撤退 101", "撤退", "出牌 咖喱棒", "救援 也许", "遭遇 跳舞", "遭遇 战斗 然后逃跑", "御主 迅击"]
)
def test_bad_standing_orders_change_nothing(chat, typed):
    usual = chat.ask("甲", ".战术")
    assert "例：.战术" in chat.ask("甲", f".战术 {typed}")
    assert chat.ask("甲", ".战术") == usual


def test_a_meeting_is_told_from_the_mildest_choice_up():
    for talker, leaver in ("甲乙", "乙甲"):
        chat = war()
        for player in "甲乙":
            chat.ask(player, ".行动 码头 互动")
        chat.ask(GM, ".gm 截止")
        choose(chat, talker, "交谈")
        choose(chat, leaver, "离开")
        report = chat.private(GM, ".gm 发布")[talker]
        assert report.index("有意交谈") < report.index("转身离开")


def test_a_declaration_takes_a_synonym_and_says_whose_card_is_misplaced(chat):
    chat.ask(GM, ".gm 改 林秋 魔术 掌心雷\n.gm 开战 林秋 苏白")
    assert "迅击 恢复 恢复牌" in chat.ask("甲", ".出招 迅击 回复 回复牌")
    assert "是谁用：御主 掌心雷" in chat.ask("甲", ".出招 迅击 技击 力击 掌心雷")
