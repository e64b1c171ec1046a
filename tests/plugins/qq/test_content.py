"""Buttons, pictures, and words that the platform reads as more than words or will not take."""

from plugins.qq.markup import markdown, plain
from tests.support.files import SCRIPT, picture
from tests.support.process import eventually
from tests.support.qq_table import Table
from tests.support.said import Like, says


def question_to(qq, player):
    return eventually(lambda: [one for one in qq.arrived if one.chat == player and one.buttons])[-1]


def test_a_button_answers_its_own_question_and_no_later_one(qq):
    table = Table(qq).start_grail(回应时限="2小时")
    lin, shen = table.players
    qq.say(table.gm, ".gm 开战 林秋 沈夜")
    first, theirs = question_to(qq, lin), question_to(qq, shen)
    choices = table.game.state.prompts[0].choices
    assert [button.data.split()[:2] for button in first.buttons] == [[".选", str(one.number)] for one in choices]
    words = "".join(first.content.split())
    assert all(button.enter and "".join(button.label.rstrip("…").split()) in words for button in first.buttons)
    qq.press(lin, first, 0)
    qq.expect(lin, Like("core.chosen"))
    qq.press(shen, theirs, 0)
    eventually(lambda: sum(one.chat == lin and bool(one.buttons) for one in qq.arrived) == 2)

    before, since = table.game.state.answers, len(qq.arrived)
    qq.press(lin, first, 0)
    refusal = qq.expect(lin, since=since)
    assert says(refusal, "time.old_button") and not says(refusal, "reading.offer")
    assert table.game.state.answers == before and len(table.game.state.prompts) == 2
    qq.press(lin, [one for one in qq.arrived if one.chat == lin][-1], 0)
    qq.expect(lin, Like("core.chosen"), since)


def test_a_bot_that_may_not_send_buttons_still_asks(qq):
    table = Table(qq).start_grail(回应时限="2小时")
    qq.rules.markdown_allowed = False
    qq.say(table.gm, ".gm 开战 林秋 沈夜")
    qq.expect(table.players[0], Like("core.prompt"))
    assert {one.kinds for one in qq.arrived} == {("text",)}


def test_markup_in_text_is_disarmed_and_an_address_is_left_whole():
    assert plain("<@ABC> <qqbot-at-everyone /> <对象> 1<2") == "＜@ABC> ＜qqbot-at-everyone /> <对象> 1<2"
    assert markdown("![图](x) **粗** `a` &lt;\n# 题\n1. 是 #7") == "!［图］(x) ＊＊粗＊＊ ｀a｀ ＆lt;\n＃ 题\n1. 是 #7"
    assert markdown("看 https://a.example/t/a_b-c 吧_") == "看 https://a.example/t/a_b-c 吧＿"


def test_a_mention_is_read_in_both_kinds_of_group_and_never_echoed_as_a_tag_or_an_openid(qq):
    table = Table(qq).open()
    qq.nicknames[table.players[0]] = "阿秋"
    qq.open_groups.add(table.group)
    said = qq.ask(table.gm, f".r 1d1 {qq.at(table.players[0])} 看 <qqbot-at-everyone />", table.group)
    assert "@阿秋" in said and qq.openid(table.players[0]) not in said and "tag" not in qq.arrived[-1].kinds
    qq.say(1007, "报名", table.group, mention=False)
    qq.say(1008, "报名 了吗", table.group)
    table.type(1009, "报名", table.group)
    assert {qq.user_of(one.user_id) for one in qq.bot.members_of(table.game)} == {table.gm, *table.players, 1009}


def test_a_refused_link_or_line_is_reported_and_the_rest_still_goes(qq):
    table = Table(qq).start_grail()
    lin = table.players[0]
    qq.rules.urls_allowed, qq.rules.forbidden_words = False, {"违禁"}
    qq.code_keys = ("err_code",)
    assert says(qq.ask(lin, ".链接"), "official.link_gap")
    since = len(qq.arrived)
    lines = [f"第{number}行" for number in range(12)]
    qq.say(table.gm, ".gm 公告 " + "\n".join([*lines[:5], "违禁的话", *lines[5:], "见 https://a.example/x 图"]))
    qq.expect(table.gm, Like("official.words_refused"))
    got = "\n".join(qq.heard(table.group, since))
    assert [got.count(line) for line in [*lines, "违禁", "a.example"]] == [1] * 12 + [0, 0]
    assert says(got, "official.words_gap") and says(got, "official.link_gap")
    qq.bot.settle()
    assert not qq.bot.sql("SELECT 1 FROM outbox")


def test_a_question_that_is_refused_for_its_words_does_not_count_as_delivered(qq):
    table = Table(qq).start_grail(回应时限="2小时")
    qq.rules.forbidden_words = {"林秋", "沈夜"}
    qq.say(table.gm, ".gm 开战 林秋 沈夜")
    eventually(lambda: [one.held_for is not None for one in table.game.state.prompts] == [True, True])
    assert says("\n".join(qq.heard(table.players[0])), "official.words_gap")


def test_pictures_and_files_come_in_and_go_out(qq):
    fate = Table(qq, group=2000).open("命运", "书页")
    script = [qq.attachment("雨夜.toml", SCRIPT)]
    qq.ask(fate.gm, "", attachments=script, expecting=Like("vof.script.draft", scenario="雨夜"))
    table = Table(qq).start_grail()
    lin, red = table.players[0], picture("red")
    qq.rules.pushes_allowed = False
    qq.bot.pass_time("2027-01-04 12:00")
    table.type(table.gm, ".r 1d1")
    qq.say(table.gm, ".gm 私信 林秋 信物", attachments=[qq.attachment("a.png", red, "image/png")])
    eventually(lambda: qq.bot.sql("SELECT 1 FROM outbox WHERE held"))
    since = len(qq.arrived)
    qq.say(lin, "在吗")
    assert eventually(lambda: [one.pictures for one in qq.arrived[since:] if one.chat == lin and one.pictures]) == [
        (red,)
    ]
    assert "信物" in qq.heard(lin, since)[0]

    # The simulator, like the docs' table, takes no WebP.
    table.type(lin, ".r 1d1")
    qq.say(table.gm, ".gm 私信 林秋 另一件", attachments=[qq.attachment("b.webp", picture(kind="WEBP"), "image/webp")])
    qq.expect(lin, Like("files.sent_without"))
    qq.say(table.gm, ".r 1d1")
    qq.expect(table.gm, Like("files.undelivered"))
