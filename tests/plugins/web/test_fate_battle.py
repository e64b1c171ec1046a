"""A siege and a melee on the pages of Variation of Fate."""

from rules.vof.model.state import Tactic
from tests.support.fate import ST, Table, action, attacked, melee, siege, siege_with_abilities, tag
from tests.support.said import says
from tests.support.screen import Seated


def offered(page, title):
    return [one.value for one in page.forms()[title].form.fields[-1].options]


def test_a_pc_sees_the_legal_attacks_what_they_chose_whom_they_wait_for_and_then_the_round():
    table = siege()
    lin, st = Seated(table, "林秋"), Seated(table, ST)
    assert offered(lin, "攻击") == ["力量 ST 塔", "月 ST 恋人", "愚者 ST 死神"]
    with lin.reader() as reader:
        assert len(reader.questions()[0].choices) == 2, "only the two that leave it to a tactic"
    lin.submit("攻击", 打谁="力量 ST 塔")
    lin.submit("攻击", 打谁="月 ST 恋人")
    page = lin.read()
    assert says(page, "vof.page.chosen", actions=[action(own=tag("月"), target=tag("恋人"))])
    assert says(page, "vof.page.waiting", names=["苏晚", "陆沉", "ST"])
    assert not says(st.read(), "vof.page.chosen")
    table.private("苏晚", ".问 悄悄话")
    kept = lin.forms()["攻击"]
    for user in ("苏晚", "陆沉"):
        Seated(table, user).submit("这回合待机")
    st.submit("剩下的使魔待机")
    story = lin.read().partition("战况")[2].partition("等你决定")[0]
    assert says(story, "vof.tale.heading", first=1) and says(story, "vof.fight.passed", name="苏晚")
    assert "悄悄话" not in lin.read()
    assert attacked(lin.submit("战报"), "林秋 月 ST 恋人")
    assert says(lin.submit(kept), "web.stale")


def test_the_st_gives_each_henchman_its_move():
    table = siege()
    st = Seated(table, ST)
    for _ in range(3):
        assert "ST" in table.asked
        st.submit("攻击")
    assert "ST" not in table.asked and len(table.state.battle.plans[table.state.st.seat].actions) == 3


def test_an_ability_says_what_it_does_and_is_offered_until_it_is_used():
    table = siege_with_abilities()
    su = Seated(table, "苏晚")
    assert says(su.read(), "vof.active.damage")
    su.submit("节制的「变形」", 变成="节制 变形 iL")
    assert says(su.read(), "vof.page.chosen", actions=[action(ability="变形", detail="幻")])
    su.submit("太阳的「重击」", 对谁用="太阳 重击 ST 塔")
    table.others_pass()
    assert says(table.dice(), "vof.fight.ability", ability="重击")
    assert [title for title in su.forms() if "的「" in title] == ["节制的「变形」"]


def test_a_free_text_ability_takes_its_aim_word_for_word_now_or_in_the_queue():
    table = Table()
    table.private("林秋", ".申请能力 月 夜视 主动 看得见隐形的东西")
    table.gm("批准 全部")
    table.to_siege()
    lin, aim = Seated(table, "林秋"), "· 塔；力量 ST 塔"
    lin.submit("月的「夜视」", 用在哪里=aim)
    lin.submit("排队", 再排一个行动="月 夜视", 用在哪里=aim)
    sheet = table.sheet("林秋")
    assert [one.detail for one in table.state.battle.plans[sheet.seat].actions + sheet.queue] == [aim, aim]


def test_the_queue_shows_what_is_in_it_and_can_be_emptied():
    table = siege()
    lin = Seated(table, "林秋")
    lin.submit("排队", 再排一个行动="月 ST 恋人")
    lin.submit("排队")
    assert says(lin.read("plans"), "vof.orders.queue", actions=[action(own=tag("月")), action(own=tag("力量"))])
    assert says(lin.read(), "vof.page.chosen", queued=action(own=tag("月")))
    lin.submit("清空排队")
    assert not table.sheet("林秋").queue and "林秋" in table.asked


def test_a_tactic_shows_its_saved_values_and_can_be_taken_off():
    table = Table().start()
    table.gm("改 苏晚 名字 超时")
    spared = [table.sheet("超时").seat]
    for user in ("林秋", ST):
        page = Seated(table, user)
        seat = table.state.st.seat if user == ST else table.sheet(user).seat
        page.submit("战术", 打法="集火", 另外=["不用能力"], 尽量不打=spared)
        page.submit("战术")
        assert table.state.side(seat).tactic == Tactic(style="集火", spared=spared, abilities=False)
        page.submit("战术", 打法="关")
        assert table.state.side(seat).tactic is None


def test_in_a_melee_nobody_may_stand_by_and_the_st_directs_any_attack():
    table = melee("混战操纵 开")
    st, lin = Seated(table, ST), Seated(table, "林秋")
    assert "这回合待机" not in lin.forms() and says(lin.read(), "vof.clue.recap")
    assert not says(lin.read(), "vof.page.target") and says(st.read(), "vof.page.target", name="陆沉")
    st.submit("自己选操纵", 谁出手="林秋 的力量", 打谁="苏晚 太阳")
    st.submit("这回合不操纵")
    assert says(st.read(), "vof.page.directed", chosen=[], automatic=False)
    st.submit("自己选操纵", 谁出手="林秋 的力量", 打谁="苏晚 世界")
    for user in table.cast:
        Seated(table, user).submit("攻击")
    assert attacked(table.dice(), "林秋 力量 苏晚 世界", how="directed")
