"""Plain sentences, from the message to what it changes."""

import pytest

from tests.sentences.scenes import GM, LEI, LIN, SCENES
from tests.sentences.scoring import Entry, Verdict, outcome_of, score
from tests.support.chat import GROUP
from tests.support.said import says

SCOUT = ".行动 码头 侦察"


def at(scene):
    return SCENES[scene].copy()


@pytest.mark.parametrize(
    ("scene", "text", "means"),
    [
        ("lobby_new", "我叫周宁", ".建卡 周宁"),
        ("lobby_new", "建卡 名字叫周宁", ".建卡 周宁"),
        ("lobby_new", "建卡 周宁\n身份 普通人", ".建卡 周宁\n.身份 普通人"),
        ("lobby_sheet", "我是普通人", ".身份 普通人"),
        ("lobby_sheet", "把5给敏捷，1给力量", ".分配 敏捷5 力量1"),
        ("lobby_sheet", "我不在的时候就去教堂休养", ".预设 教堂 区域互动 休养"),
        ("orders", "商业区 挑衅", ".行动 商业区 挑衅"),
        ("orders", "去商业区挑衅", ".行动 商业区 挑衅"),
        ("orders", "今天去码头逛逛", ".行动 码头 区域互动"),
        ("orders", "行动 码头 逛逛", ".行动 码头 区域互动"),
        ("orders", "我去图书馆查资料，让lancer去码头侦察", ".行动 图书馆 区域互动 查资料\n.行动 从者 码头 侦察"),
        ("orders", "和昨天一样", ".行动 同上"),
        ("orders", "这周都去码头侦察", ".行动 本周 码头 侦察"),
        ("orders", "今天和明天都去码头侦察", ".行动 第2-3天 码头 侦察"),
        ("orders", "去码头侦察，发现人就上去聊聊", f"{SCOUT} 遇到 接触"),
        ("orders", f"{SCOUT}\n从者行动 学校 侦察", f"{SCOUT}\n.行动 从者 学校 侦察"),
        ("orders", f"{SCOUT}\n行动 从者 学校 侦察", f"{SCOUT}\n.行动 从者 学校 侦察"),
        ("orders", "战术 见人就打 死战不退", ".战术 遭遇 战斗 撤退 0"),
        ("orders", "遇到人先交谈，血少于一半就跑", ".战术 遭遇 交谈 撤退 50"),
        ("orders", "我一般晚上八点到十一点在线", ".在线 20:00-23:00"),
        ("orders", "我还有几划令咒", ".角色"),
        ("orders", "什么时候截止", ".进度"),
        ("orders", "现在该干嘛", ".待办"),
        ("orders", "缠足是什么效果", ".规则 缠足"),
        ("ordered", "我们一起去码头侦察", f"{SCOUT}\n.撤回 从者"),
        ("scout_menu", "2", ".选 2"),
        ("scout_menu", "接触", ".选 5"),
        ("scout_menu", "过去跟他聊聊", ".选 5"),
        ("scout_menu", "偷袭4号", ".选 3"),
        ("meeting_menu", ".选 交谈", ".选 1"),
        ("meeting_menu", "亮出令咒再聊", ".选 2"),
        ("provoked_menu", "不理", ".选 1"),
        ("battle", "力击 技击 宝具", ".出招 力击 技击 宝具"),
        ("battle", "撤退", ".出招 撤退"),
        ("battle", "跑", ".出招 撤退"),
        ("battle", "两次防御然后力击", ".出招 防御 防御 力击"),
        ("battle", ".出招 技击 力击 迅击 我用掌心雷打御主", ".出招 技击 力击 迅击 御主 掌心雷→1号"),
        ("gm_orders", "延后两小时", ".gm 延期 2小时"),
        ("gm_orders", "催一下没交的", ".gm 催"),
        ("gm_orders", "先暂停", ".gm 暂停"),
        ("fate_lobby", "给月加个治疗", ".申请能力 月 治疗"),
        ("fate_turn", "用力量打塔", ".攻击 力量 ST 塔"),
        # As released.
        ("orders", "令咒强化", ".令咒 强化"),
        ("orders", "令咒 强制 不许杀人", ".令咒 强制 不许杀人"),
        ("orders", "行动 码头 部署 不让任何人靠近", ".行动 码头 部署 不让任何人靠近"),
        ("orders", "传信1号今晚联手", ".传信 1号 今晚联手"),
        ("orders", "传信 1号 今晚联手吗？", ".传信 1号 今晚联手吗？"),
        ("orders", "问 怎么传信？", ".问 怎么传信？"),
        ("letter", "回信 好啊", ".传信 1号 好啊"),
        ("lobby_sheet", "背景 我是谁？我不知道", ".背景 我是谁？我不知道"),
        ("gm_orders", "gm 公告 今晚谁有空？", ".gm 公告 今晚谁有空？"),
        ("gm_orders", "gm改林秋生命-10", ".gm 改 林秋 生命 -10"),
    ],
)
def test_what_is_clear_is_done_at_once(scene, text, means):
    assert score(Entry(scene, text, (means,))).verdict is Verdict.RIGHT


@pytest.mark.parametrize(
    ("scene", "text", "means"),
    [
        ("lobby_new", "我叫阿尔托", ".建卡 阿尔托"),
        ("orders", ".战术 打不过就跑", ".战术 撤退 30"),
        ("orders", "去马头侦察", SCOUT),
        ("orders", "不知道干啥，就码头侦察吧", SCOUT),
        ("gm_review", ".gm 发不", ".gm 发布"),
        ("orders", ".行懂 码头 侦察", SCOUT),
        ("orders", "本来想去学校的，算了还是去码头侦察", SCOUT),
        ("orders", "在公园布下阵地", ".行动 公园 部署 布下阵地"),
        ("orders", "跟雷豹说 明天一起去机场", ".传信 1号 明天一起去机场"),
        ("orders", "问问雷豹要不要结盟？", ".传信 1号 要不要结盟？"),
        ("orders", "传信 1号 今晚别动手\n行动 码头 干涉 伏击他", ".传信 1号 今晚别动手\n.行动 码头 干涉 伏击他"),
        ("orders", ".传信 1号 好\n去码头侦察", f".传信 1号 好\n{SCOUT}"),
        ("ordered", "从者不去机场了，去码头侦察", ".行动 从者 码头 侦察"),
        ("provoked_menu", "偷袭她", ".选 3"),
        ("battle", "用令咒强化", ".令咒 强化"),
        ("battle", "力击 技击 迅击\n防御 防御 防御", ".出招 力击 技击 迅击；防御 防御 防御"),
        ("battle", "力击 技击", ".出招 力击 技击 迅击"),
        ("battle", "用力击反击，然后技击迅击", ".出招 反击:力击 技击 迅击"),
        ("letter", "好啊，明天见", ".传信 1号 好啊，明天见"),
        ("gm_orders", "gm 公告 今夜全城停电\ngm 改 林秋 生命 -10", ".gm 公告 今夜全城停电\n.gm 改 林秋 生命 -10"),
        ("gm_orders", "改 林秋 生命 -5", ".gm 改 林秋 生命 -5"),
        ("gm_orders", ".gm 延其 2小时", ".gm 延期 2小时"),
        ("gm_orders", "悄悄告诉林秋：有人跟踪你", ".gm 私信 林秋 有人跟踪你"),
        ("gm_cases", "1 不能，抱歉", ".gm 裁定 1 不能，抱歉"),
        ("gm_cases", "1 不能\n2 同意", ".gm 裁定 1 不能\n.gm 裁定 2"),
        ("gm_review", "可以发了", ".gm 发布"),
        ("st_riddle", "苏晚的答案算对", ".gm 判对 1"),
    ],
)
def test_what_is_final_or_guessed_waits_for_a_yes(scene, text, means):
    assert not outcome_of(scene, text).changes
    assert score(Entry(scene, text, (means,))).verdict is Verdict.CONFIRMED


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        ("orders", "令咒强化有什么用？"),
        ("orders", "行动码头侦察会被发现吗？"),
        ("orders", "令咒强化先别用"),
        ("orders", "令咒 强化 先别用"),
        ("orders", "千万别去商业区挑衅"),
        ("orders", "去商业区挑衅，才怪"),
        ("orders", "我不在码头侦察"),
        ("orders", "传信 怎么用？"),
        ("orders", "哈哈"),
        ("ordered", "撤回是不可能撤回的"),
        ("scout_menu", "打不打"),
        ("scout_menu", "别突袭"),
        ("battle", "如果打不过就用令咒强化"),
        ("gm_review", "先不要发布"),
    ],
)
def test_a_question_or_a_denial_does_nothing_even_after_a_yes(scene, text):
    chat = at(scene)
    before = chat.state.model_dump(exclude={"attendance"})
    for message in (text, "好"):
        assert chat.private(SCENES[scene].speaker, message).chats == {SCENES[scene].speaker}
    assert chat.state.model_dump(exclude={"attendance"}) == before


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        ("lobby_sheet", "建卡完了"),
        ("lobby_sheet", "背景我晚上再写"),
        ("lobby_sheet", "魔术师好"),
        ("orders", "令咒强化不错"),
        ("orders", "雷豹去码头侦察"),
        ("orders", "没空去码头侦察"),
        ("orders", "我看到他跑了"),
        ("orders", "传信1号会被看到吗"),
        ("battle", "让雷豹停手"),
        ("gm_orders", "提醒我一下"),
    ],
)
def test_a_remark_changes_nothing(scene, text):
    assert not outcome_of(scene, text).changes


def test_a_receipt_says_how_it_was_read_and_a_doubt_names_its_part():
    chat = at("orders")
    assert says(chat.ask(LIN, "去码头侦察"), "reading.read_as", commands=SCOUT)
    assert says(chat.ask(LIN, "骑着骆驼去机场侦察"), "reading.doubt", doubt="leftover", part="骑着骆驼")
    assert says(chat.ask(LIN, "别去学校侦察"), "reading.not_done", part="别", commands=[".行动 学校 侦察"])
    assert says(chat.ask(LIN, "雷豹的码头风景"), "host.unknown_command", known=["雷豹", "码头"])


@pytest.mark.parametrize("text", ["去码头还是去学校侦察", "先去码头侦察，再去学校侦察"])
def test_two_readings_are_offered_and_yes_picks_neither(text):
    chat = at("orders")
    assert says(chat.ask(LIN, text), "reading.offer", readings=[[1, SCOUT], [2, ".行动 学校 侦察"]])
    assert says(chat.ask(LIN, "是"), "reading.which")
    assert says(chat.ask(LIN, "2"), "grail.order", spot="文教区·学校")


def test_a_number_that_a_menu_has_too_is_read_back():
    chat = at("scout_menu")
    chat.ask(LIN, "突袭还是接触")
    assert says(chat.ask(LIN, "2"), "reading.also_a_choice") and chat.state.prompts


def test_what_would_be_refused_is_refused_without_asking():
    chat = at("orders")
    assert says(chat.ask(LIN, "用令咒给从者补魔"), "grail.seal.refused", why="full")
    assert chat.last_result.offer is None


def test_a_letter_of_several_lines_is_sent_unasked():
    assert "好\n│ 行动要小心" in at("orders").private(LIN, "传信 1号 好\n行动要小心")[LEI]


def test_a_later_line_can_be_sent_as_part_of_the_letter():
    chat = at("orders")
    assert chat.private(LIN, ".传信 1号 照这样发：\n行动 码头 侦察").chats == {LIN}
    assert "行动 码头 侦察" in chat.private(LIN, "2")[LEI]


def test_lines_without_prefixes_do_not_get_round_the_limit():
    chat = at("orders")
    assert says(chat.ask(LIN, "战术 撤退 10\n" * 40), "host.too_many_commands")
    assert says(chat.ask(LIN, (".战术 撤退 10\n" + "战术 撤退 20\n" * 20) * 5), "reading.too_many")


def test_a_loose_rewind_takes_one_yes():
    chat = at("gm_orders")
    chat.ask(GM, "回到第1天")
    assert chat.state.day == 2
    chat.ask(GM, "是")
    assert chat.state.day == 1


def test_a_name_from_the_state_needs_no_code():
    chat = at("orders")
    chat.ask(GM, ".gm 改 哪吒 名字 三太子\n.gm 加人 老管家 跟随 林秋")
    told = chat.ask(LIN, "三太子去机场侦察，让老管家去码头打听")
    assert says(told, "reading.read_as", commands=".行动 从者 机场 侦察\n.行动 老管家 码头 区域互动 打听")


def _in_fate_too(chat):
    chat.group("影子", ".开团 命运 书页", "二群")
    chat.group(LIN, ".报名", "二群")
    return chat


def test_a_sentence_goes_to_the_one_game_that_has_a_meaning_for_it():
    chat = _in_fate_too(at("orders"))
    assert says(chat.ask(LIN, "去码头侦察"), "grail.order", spot="港区·码头")
    chat.ask(LIN, ".切换 书页")
    assert says(chat.ask(LIN, "去机场侦察"), "reading.offer")
    assert says(chat.ask(LIN, "是"), "grail.order", spot="市中心·机场")


def test_a_sentence_for_either_game_waits_for_the_choice():
    chat = _in_fate_too(at("lobby_new"))
    assert says(chat.ask(LIN, "我叫周宁"), "host.which_game")
    chat.ask(LIN, "2")
    assert [sheet.name for sheet in chat.game_in("二群").state.pcs] == ["周宁"]


def test_a_secret_is_never_pointed_at_the_group():
    chat = at("orders")
    for text in (".猜 1号 专诸", "猜 1号 专诸"):
        assert not says(chat.ask(LIN, text), "host.group_only")
    assert says(_in_fate_too(chat).ask(LIN, ".猜 1号 专诸"), "grail.guess.refused")
    told = chat.ask(LIN, ".答 专诸")
    assert says(told, "reading.group_only_in", games=["书页"]) and not says(told, "host.group_only")
    assert says(at("fate_riddle").ask("林秋", "猜 陆沉"), "host.group_only")


def test_a_fate_vote_in_private_is_pointed_at_the_group():
    assert says(at("fate_riddle").ask("林秋", ".猜 陆沉"), "host.group_only")


@pytest.mark.parametrize(
    ("voting", "text", "command"),
    [
        (True, "我猜是陆沉", "猜"),
        (True, "我猜陆沉", "猜"),
        (True, "我猜是陆沉吧，他有两个幻", "猜"),
        (True, "我猜目标是陆沉", "猜"),
        (False, "我猜目标是陆沉", "猜"),
        (False, "我猜是鸡蛋", "答"),
    ],
)
def test_a_guess_in_plain_words_is_pointed_at_the_vote_or_the_riddle_that_it_is_for(voting, text, command):
    chat = at("fate_riddle")
    if voting:
        chat.group("林秋", ".答 鸡蛋")
    assert says(chat.ask("林秋", text), "host.group_only", command=command)


def test_the_bare_word_for_conceding_waits_for_a_yes():
    assert score(Entry("battle", "认输", (".认输",))).verdict is Verdict.CONFIRMED


@pytest.mark.parametrize("text", [".help @another-bot", ".help@12345", ".r d20 @12345", ".进度 @12345", "去码头侦察"])
def test_a_group_hears_nothing_of_what_is_not_for_us(text):
    assert at("orders").group(LIN, text).chats == set()


def test_mentioning_someone_at_the_table_addresses_no_other_bot():
    assert at("orders").group(LIN, f".进度 @{LEI}").chats == {GROUP}
