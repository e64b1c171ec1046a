"""A war outlives its frozen account, and goes on with the official bot."""

import re

import pytest

from tests.support.gateway import Gateway
from tests.support.napcat import NapCat
from tests.support.official import codes_in
from tests.support.process import eventually
from tests.support.qq_table import Table, recorded
from tests.support.said import Like, said, says, says_in_order

NEW_GROUP = 2000


def pair(qq, user):
    (code,) = codes_in(qq.ask(user, ".配对", expecting=Like("people.pair_code")))
    qq.ask(user, f".配对 {code}", NEW_GROUP, expecting=Like("people.pair_heard"))
    qq.ask(user, ".配对 确认", expecting=Like("people.paired"))


@pytest.mark.parametrize("easy", [True, False], ids=["pushes and one openid each", "no pushes and two openids each"])
def test_a_war_moves_in_mid_day_and_its_day_resolves(tmp_path, database_url, easy):
    with Gateway(same_openids=easy) as qq, qq.new_bot(tmp_path, database_url) as bot:
        qq.rules.pushes_allowed = easy
        with NapCat(bot) as old:
            table = Table(old).start_grail()
            gm, (first, second) = table.gm, table.players
            assert recorded(old.ask(first, ".行动 码头 部署 布下结界"), day=1)
            old.fate = lambda message: "refused"
            old.say(gm, ".gm 私信 沈夜 门外有人")
            eventually(lambda: bot.sql("SELECT id FROM outbox WHERE game_id = 1 AND attempts > 0"))
        eventually(lambda: "qq:10000" not in bot.inject("print(list(runtime().links))"))
        bot.set_clock("2027-01-07 10:00")
        qq.wait_ready()

        assert says(bot.command("move").stderr, "moving.no_such_game", games=[[1, "冬木", [f"用户{gm}"]]])
        (code,) = codes_in(bot.command("move", "冬木").stdout)
        # The command runs on the real clock, which is not the bot's.
        bot.sql("UPDATE codes SET expires_at = :at", at=bot.now.timestamp() + 3600)
        listed = qq.ask(gm, f".gm 迁移 {code}", expecting=Like("moving.codes"))
        codes = {name: code for _, name, _, code in said(listed, "moving.codes")[0]["rows"]}
        if not easy:
            qq.ask(gm, ".迁入", NEW_GROUP, expecting=Like("moving.nothing_to_bring", pairing=True))
            pair(qq, gm)
        qq.ask(first, codes["林秋"], expecting=Like("moving.welcome", name="林秋", paused=True))
        qq.ask(second, f"。认领 {codes['沈夜'].lower()}", expecting=Like("moving.welcome", name="沈夜", paused=True))
        qq.expect(second, "门外有人")
        qq.ask(gm, ".迁入", NEW_GROUP, expecting=Like("moving.brought_in"))
        assert recorded(qq.ask(second, ".行动 教堂 侦察", expecting=Like("grail.receipt")), day=1)

        bot.set_clock(bot.game_in(qq.group_id(NEW_GROUP)).state.times.deadline.timestamp())
        qq.flush()
        eventually(lambda: bot.game_in(qq.group_id(NEW_GROUP)).state.day == 2)
        for user, group in ((first, None), (second, None), (gm, NEW_GROUP)):
            qq.say(user, ".进度", group)
            qq.expect(group or user, Like("grail.public_report" if group else "grail.report", day=1))
        heard = {chat: "\n".join(qq.heard(chat)) for chat in (gm, first, second, NEW_GROUP)}
        assert says(heard[first], "grail.sets_out", spot="港区·码头", action="部署")
        assert says_in_order(heard[NEW_GROUP], *map(Like, ("moving.host_issued", "core.paused", "core.resumed")))
        assert "门外有人" not in heard[first] + heard[NEW_GROUP]
        assert not re.search("[0-9A-F]{32}", "".join(heard.values()))
        assert code not in bot.log
