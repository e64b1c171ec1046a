import pytest

from tests.support.chat import GROUP
from tests.support.grail import GM, choose, tells_of_a_preset, war
from tests.support.said import Like, said, says

TOGETHER = Like("grail.company", leader="林秋", servant=False, others=["从者"])
MASTER = Like("grail.company", leader="林秋", servant=False, others=[])
SERVANT = Like("grail.company", servant=True, others=[])


@pytest.fixture
def chat():
    return war()


def is_receipt_for(reply, description, kind=""):
    """For 林秋's deploying in the harbour, with nothing added but the kind that it is taken for."""
    order = Like(
        "grail.order", who=TOGETHER, spot="港区·码头", action="部署", text=description, preset=False, options=[]
    )
    taken_for = Like("grail.kind.promise", name=kind) if kind else Like("grail.kind.plain", instead=None)
    order = Like("core.lines", lines=[order, taken_for])
    usual = {"day": 1, "deadline": "2027-01-04 24:00", "open": True, "ready": False, "takes_hits": True}
    return says(reply, "grail.receipt", heading="recorded", plans=[order], **usual) and not says(
        reply, "grail.second_order"
    )


def test_the_receipt(chat):
    assert is_receipt_for(chat.ask("甲", "。行动 码头 部署 在三号仓库布下警戒结界"), "在三号仓库布下警戒结界", "警戒")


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
    assert is_receipt_for(reply, "佈下ＡＢ结界\n侦察一下再走\n...然后离开", "警戒")
    assert says(reply, "grail.receipt", heading="ready") and "冬木" in reply


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("火星 侦察", {"problem": "spot", "typed": "火星"}),
        ("2C 侦察", {"problem": "spot", "typed": "2C"}),
        ("码头 跳舞", {"problem": "action", "typed": "跳舞"}),
        ("苏白 码头 侦察", {"problem": "character", "typed": "苏白"}),
        ("张三 码头 侦察", {"problem": "character", "typed": "张三"}),
        ("码头", {"problem": "action", "typed": ""}),
        ("挑衅", {"problem": "spot", "typed": ""}),
        ("港区 部署", {"problem": "region", "region_places": ["码头", "写字楼区"]}),
        ("码头 学校 侦察", {"problem": "twice"}),
        ("码头 侦察 挑衅", {"problem": "twice"}),
    ],
)
def test_a_bad_order_names_its_problem_and_the_earlier_one_stands(chat, typed, problem):
    chat.ask("甲", ".行动 公园 挑衅")
    reply = chat.ask("甲", f".行动 {typed}")
    assert says(reply, "grail.bad_order", command="行动", **problem)
    assert says(chat.ask("甲", ".行动"), "grail.order", spot="文教区·公园", action="挑衅")


@pytest.mark.parametrize("command", ["行动", "预设"])
@pytest.mark.parametrize("more", [" 看船；学校 挑衅", "，如果没人，让从者去学校侦察"])
def test_a_second_order_inside_a_description_is_pointed_out(chat, command, more):
    reply = chat.ask("甲", f".{command} 码头 侦察{more}")
    assert says(reply, "grail.order", spot="港区·码头", action="侦察")
    assert says(reply, "grail.second_order", command=command)


@pytest.mark.parametrize(
    ("description", "kind"), [("在码头部署结界", "警戒"), ("让从者望风，自己侦察", ""), ("[暗号] 等人", "")]
)
def test_an_ordinary_description_draws_no_warning(chat, description, kind):
    assert is_receipt_for(chat.ask("甲", f".行动 码头 部署 {description}"), description, kind)


def test_a_description_may_have_a_thousand_characters(chat):
    # The receipt is sent in parts, cut in the middle of the description.
    assert "截止：2027-01-04 24:00" in chat.ask("甲", ".行动 码头 部署 " + "阵" * 1000)
    assert says(chat.ask("甲", ".行动 公园 部署 " + "阵" * 1001), "core.too_long", length=1001, most=1000)
    (order,) = [order for side in chat.state.sides.values() for order in side.orders.values()]
    assert (order.spot, order.action, order.text) == ("码头", "部署", "阵" * 1000)


def test_scouting_and_provoking_take_a_region(chat):
    assert says(chat.ask("甲", ".行动 港区 侦察"), "grail.order", spot="港区", action="侦察")
    assert says(chat.ask("甲", ".行动 挑衅 4"), "grail.order", spot="城郊", action="挑衅")


def test_a_servant_follows_until_it_has_an_order_and_again_once_that_is_withdrawn(chat):
    chat.ask("甲", ".行动 码头 侦察")
    apart = chat.ask("甲", ".行动 从者 学校 挑衅")
    assert says(apart, "grail.order", who=MASTER, spot="港区·码头", action="侦察")
    assert says(apart, "grail.order", who=SERVANT, spot="文教区·学校", action="挑衅")
    assert says(chat.ask("甲", ".撤回 从者"), "grail.order", who=TOGETHER, spot="港区·码头", action="侦察")
    assert says(chat.ask("甲", ".撤回"), "grail.order", who=TOGETHER, spot="市中心·图书馆", action="侦察", preset=True)


def test_presets_apply_per_character_and_only_that_player_is_told():
    chat = war(house=["审核 关"])
    chat.ask("甲", ".预设 从者 机场 侦察\n.行动 公园 侦察")
    chat.ask("乙", ".行动 教堂 侦察")
    night = chat.until("2027-01-04 24:00")
    order = Like("grail.order", who=SERVANT, spot="市中心·机场", action="侦察")
    assert says(night["甲"], "grail.preset_used", order=order)
    assert says(night["甲"], "grail.sets_out", who="林秋", spot="文教区·公园", action="侦察")
    assert not tells_of_a_preset(night["乙"] + night[GROUP])


def test_a_servant_with_a_preset_can_be_told_to_follow(chat):
    chat.ask("甲", ".预设 从者 机场 侦察\n.行动 公园 侦察")
    assert says(chat.ask("甲", ".行动 从者 跟随 御主"), "grail.order", who=TOGETHER, spot="文教区·公园", action="侦察")


def test_a_late_order_is_refused_saying_so_and_changes_nothing(chat):
    chat.until("2027-01-04 24:00")
    late = chat.ask("甲", ".行动 公园 挑衅")
    assert says(late, "grail.late", day=1) and not says(late, "grail.receipt")
    report = chat.private(GM, ".gm 发布")["甲"]
    assert says(report, "grail.sets_out", spot="市中心·图书馆", action="侦察") and "挑衅" not in report
    assert says(chat.ask("甲", ".行动"), "grail.order", spot="市中心·图书馆", action="侦察", preset=True)


def test_progress_shows_a_count_and_no_names(chat):
    chat.ask("甲", ".行动 码头 侦察")
    shown = chat.group("路人", ".进度")[GROUP]
    assert says(shown, "grail.progress.running", day=1, open=True, deadline="2027-01-04 24:00", count=[1, 2])
    assert "甲" not in shown and "林秋" not in shown


def test_progress_does_not_tell_a_battle_from_a_review(chat):
    chat.ask("甲", ".行动 码头 区域互动")
    chat.ask("乙", ".行动 码头 区域互动")
    chat.ask(GM, ".gm 截止")
    choose(chat, "甲", "grail.meeting.stance", stance="战斗")
    choose(chat, "乙", "grail.meeting.stance", stance="战斗")
    fighting = chat.group("路人", ".进度")[GROUP]
    chat.ask(GM, ".gm 停战")
    assert chat.state.period == "review"
    assert chat.group("路人", ".进度")[GROUP] == fighting
    assert says(fighting, "grail.progress.running", open=False, over=False)


def test_reports_can_be_fetched_again():
    chat = war(house=["审核 关"])
    chat.until("2027-01-04 23:00")
    night = chat.until("2027-01-04 24:00")
    chat.until("2027-01-06 24:00")
    assert night[GROUP] in chat.ask("乙", ".日报 1")
    (report,) = said(night["甲"], "host.serial", serial=3)
    assert report["text"] in chat.ask("甲", ".收件箱 3")


def test_standing_orders_are_shown_changed_and_reset(chat):
    usual = chat.ask("甲", ".战术")
    changed = chat.ask("甲", ".战术 出牌 力擊，反击：技击 防御 撤退４０％ 救援 关 遭遇 战斗")
    cards = ["力击", "反击:技击", "防御"]
    assert says(changed, "grail.tactics.lines", cards=cards, retreat=40, rescue=False, meeting="战斗")
    chat.ask("甲", ".战术 重置")
    assert chat.ask("甲", ".战术") == usual


@pytest.mark.parametrize("typed", ["撤退 101", "撤退", "出牌 咖喱棒", "救援 也许", "遭遇 战斗 然后逃跑", "御主 迅击"])
def test_bad_standing_orders_change_nothing(chat, typed):
    usual = chat.ask("甲", ".战术")
    assert says(chat.ask("甲", f".战术 {typed}"), "grail.tactics.bad", usage=Like("grail.tactics.usage"))
    assert chat.ask("甲", ".战术") == usual


def test_a_meeting_is_told_from_the_mildest_choice_up():
    for talker, leaver in ("甲乙", "乙甲"):
        chat = war()
        for player in "甲乙":
            chat.ask(player, ".行动 码头 互动")
        chat.ask(GM, ".gm 截止")
        choose(chat, talker, "grail.meeting.stance", stance="交谈")
        choose(chat, leaver, "grail.meeting.stance", stance="离开")
        report = chat.private(GM, ".gm 发布")[talker]
        assert [one["stance"] for one in said(report, "grail.meeting.chose")] == ["交谈", "离开"]


def test_a_declaration_takes_a_synonym_and_says_whose_card_is_misplaced(chat):
    chat.ask(GM, ".gm 改 林秋 魔术 掌心雷\n.gm 开战 林秋 苏白")
    assert "迅击 恢复 恢复牌" in chat.ask("甲", ".出招 迅击 回复 回复牌")
    assert says(
        chat.ask("甲", ".出招 迅击 技击 力击 掌心雷"),
        "grail.declare.bad",
        problem="owner",
        typed="掌心雷",
        detail=Like("core.text", text="御主"),
    )
