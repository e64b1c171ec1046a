"""`.提醒`: what it takes, whom it lets prove what, and how little of it anything else gets to see."""

import pytest
from sqlalchemy import select

from bot.store import schema
from tests.support.chat import GROUP, Chat
from tests.support.grail import GM, lobby, war
from tests.support.nudges import PUSHPLUS_TOKEN, SEND_KEY, Post, code_in
from tests.support.said import Like, says


@pytest.fixture
def post():
    return Post(lobby("甲乙丙丁戊己庚"))


def ask_for_code(post, user="甲", how="邮箱 a@example.com"):
    assert says(post.chat.ask(user, f".提醒 {how}"), "nudges.code_coming")
    [letter] = post.sweep()
    return code_in(letter.body)


@pytest.mark.parametrize(
    ("typed", "service", "target"),
    [
        (".提醒 邮箱 Lin.Qiu+zs@example.com", "email", "Lin.Qiu+zs@example.com"),
        ("提醒郵箱：“１０００１＠example。com”。", "email", "10001@example.com"),
        ("。提醒 a @ example.com", "email", "a@example.com"),
        (".提醒 mail@example.com", "email", "mail@example.com"),
        (".提醒 Email <a@example.com>", "email", "a@example.com"),
        (f".提醒 PUSHPLUS {PUSHPLUS_TOKEN}", "pushplus", PUSHPLUS_TOKEN),
        (f".提醒server醬{SEND_KEY}", "serverchan", SEND_KEY),
        (f".提醒 Server 酱 {SEND_KEY}", "serverchan", SEND_KEY),
        (".提醒 ｂａｒｋ AbCd1234EfGh", "bark", "AbCd1234EfGh"),
        (".提醒 ntfy 「my_Topic-7」", "ntfy", "my_Topic-7"),
        (".提醒 ntfy 123456", "ntfy", "123456"),
    ],
)
def test_a_target_is_read_as_people_type_it(post, typed, service, target):
    assert says(post.chat.ask("甲", typed), "nudges.code_coming")
    assert [(letter.service, letter.target) for letter in post.sweep()] == [(service, target)]


@pytest.mark.parametrize(
    ("how", "address"),
    [
        ("邮箱 a@example.com,b@example.com", False),
        ("邮箱 a@example.com b@example.com", False),
        ("邮箱 a@example.com\nBcc: b@example.com", False),
        ("邮箱 a@example.com?cc=b@example.com", False),
        ("邮箱 a%b.example@example.com", False),
        ("邮箱 某人 <a@example.com>", False),
        ("邮箱 a@127.0.0.1", False),
        ("邮箱 mailto://a@example.com", True),
        ("pushplus 1234", False),
        (f"pushplus {PUSHPLUS_TOKEN}/topic", True),
        (f"server酱 https://sctapi.example/{SEND_KEY}.send", True),
        ("server酱 SCT1234.example#", False),
        ("bark https://bark.example/AbCd1234EfGh/", True),
        ("bark AbCd1234,EfGh5678", False),
        ("ntfy ntfy.example/topic", True),
        ("ntfy topic?email=a@example.com", False),
        ("ntfy 主题", False),
    ],
)
def test_anything_but_one_bare_target_is_refused(post, how, address):
    assert says(post.chat.ask("甲", f".提醒 {how}"), "nudges.bad_target", given=True, address=address)
    assert post.sweep() == []


def test_a_missing_target_and_an_unknown_service_are_named(post):
    assert says(post.chat.ask("甲", ".提醒 bark"), "nudges.bad_target", given=False, how=Like("nudges.how.bark"))
    assert says(post.chat.ask("甲", ".提醒 短信 13800000000"), "nudges.unread")


def test_a_service_without_its_server_is_refused_and_one_that_loses_it_says_so(post):
    post.turn_on("甲").usable = ["pushplus"]
    refusal = post.chat.ask("乙", ".提醒 ntfy topic")
    assert says(refusal, "nudges.not_set_up", key="ZISHI_NTFY_URL", offered=["PushPlus"])
    assert says(post.chat.ask("甲", ".提醒"), "nudges.withdrawn")


def test_only_players_and_gms_get_a_code_and_only_from_a_server(post):
    post.chat.group("看客", ".旁观")
    for user in ("路人", "看客"):
        assert says(post.chat.ask(user, ".提醒 邮箱 a@example.com"), "nudges.no_game")
    post.turn_on(GM)
    assert says(Chat().ask("甲", ".提醒 邮箱 a@example.com"), "nudges.not_here")


def test_a_token_in_the_group_is_not_stored_and_its_sender_is_warned(post):
    heard = post.chat.group("甲", f".提醒 pushplus {PUSHPLUS_TOKEN}")
    assert says(heard["甲"], "host.secret_in_group") and not heard[GROUP]
    assert post.sweep() == []


@pytest.mark.parametrize("spelling", [".提醒 {}", "提醒{}", ".提醒 验证码：{}。", ".提醒 「{}」", "{}"])
def test_the_code_turns_it_on_for_its_asker_alone(post, spelling):
    typed = spelling.format(code := ask_for_code(post))
    assert says(post.chat.ask("甲", ".提醒"), "nudges.status", target=None, proving=Like("nudges.target"))
    assert says(post.chat.ask("乙", f".提醒 {code}"), "nudges.no_code")
    assert says(post.chat.ask("甲", typed), "nudges.on")
    assert says(post.chat.ask("甲", ".提醒"), "nudges.status", target=Like("nudges.target"), proving=None)


def test_a_code_lasts_half_an_hour_and_five_tries(post):
    code = ask_for_code(post)
    post.chat.wait(minutes=31)
    assert says(post.chat.ask("甲", f".提醒 {code}"), "nudges.no_code")
    code = ask_for_code(post)
    for left in (4, 3, 2, 1, 0):
        assert says(post.chat.ask("甲", ".提醒 000000"), "nudges.wrong_code", left=left)
    assert says(post.chat.ask("甲", f".提醒 {code}"), "nudges.no_code")


def test_the_old_target_stands_until_the_new_one_is_proved(post):
    post.turn_on("甲")
    code = ask_for_code(post, how="ntfy topic")
    assert says(post.chat.ask("甲", ".提醒"), "nudges.status", target=Like("nudges.target", service="邮箱"))
    assert says(post.chat.ask("甲", f".提醒 {code}"), "nudges.on", target=Like("nudges.target", service="ntfy"))


def test_a_code_that_could_not_be_sent_is_reported(post):
    post.working = False
    ask_for_code(post)
    [line] = post.chat.deliver()
    assert line.chat == "甲" and says(line.text, "nudges.code_failed")
    assert says(post.chat.ask("甲", ".提醒"), "nudges.status", proving=None, troubles=[Like("nudges.code_failed")])


def test_one_mailbox_gets_three_codes_an_hour_and_five_a_day_however_it_is_spelt(post):
    for user, address in zip("甲乙丙", ("ab@example.com", "A.B@example.com", "ab+1@Example.com"), strict=True):
        ask_for_code(post, user, f"邮箱 {address}")
        post.chat.ask(user, ".提醒 关")
    assert says(post.chat.ask("丁", ".提醒 邮箱 ab@example.com"), "nudges.too_many_codes", minutes=60)
    post.chat.wait(hours=1)
    for user in "丁戊":
        ask_for_code(post, user, "邮箱 ab@example.com")
    assert says(post.chat.ask("己", ".提醒 邮箱 ab@example.com"), "nudges.too_many_codes", minutes=23 * 60)


def test_one_user_gets_ten_codes_a_day_and_everyone_sixty_an_hour(post):
    for index, user in enumerate("甲乙丙丁戊己"):
        for number in range(10):
            ask_for_code(post, user, f"ntfy topic{index}{number}")
        assert says(post.chat.ask(user, ".提醒 ntfy more"), "nudges.too_many_codes", minutes=24 * 60)
    assert says(post.chat.ask("庚", ".提醒 ntfy more"), "nudges.too_many_codes", minutes=60)


def test_a_token_is_kept_in_one_place_and_never_shown_and_turning_off_deletes_it():
    post = Post(chat := war()).turn_on("甲", f"pushplus {PUSHPLUS_TOKEN}")
    chat.ask("甲", ".提醒")

    def holders():
        with chat.host.engine.connect() as db:
            tables = schema.metadata.sorted_tables
            return [table.name for table in tables if PUSHPLUS_TOKEN[:20] in repr(db.execute(select(table)).all())]

    assert holders() == ["nudge_targets"]
    assert not [line for line in chat.transcript if line.speaker is None and PUSHPLUS_TOKEN[:20] in line.text]
    assert says(chat.ask("甲", ".提醒 关"), "nudges.off")
    assert holders() == [] and post.times("01-04 23:50") == []


def test_a_sentence_that_opens_with_the_word_keeps_its_meaning():
    Post(chat := war())
    for sentence in ("提醒一下没交的人", "提醒 没交的人"):
        assert ".gm 催" in chat.ask(GM, sentence)


@pytest.mark.parametrize(("show", "stop"), [("我想开启提醒", "关闭提醒"), ("有事用邮箱提醒我", "别再提醒我了")])
def test_nudges_are_shown_and_turned_off_in_plain_words(post, show, stop):
    post.turn_on("甲")
    assert says(post.chat.ask("甲", show), "nudges.status")
    assert ".提醒 关" in post.chat.ask("甲", stop)
    assert says(post.chat.ask("甲", "是"), "nudges.off")
