"""A PC is told, once and in private, of each decision that was taken for them."""

from tests.support.chat import GROUP
from tests.support.fate import ST, Table, siege
from tests.support.said import said, says

MARKS = ("queued", "tactic", "usual", "unanswered", "silent", "abstained")


def marks(text):
    return {kind: len(found) for kind in MARKS if (found := said(text, f"vof.marks.{kind}"))}


def lapse(table):
    prompt = table.state.prompts[0]
    return table.wait(seconds=(prompt.due - table.now).total_seconds())


def test_a_lost_turn_is_marked_at_once_with_the_line_that_would_have_covered_it():
    table = siege()
    for name in ("苏晚", "陆沉"):
        table.private(name, ".待机")
    heard = lapse(table)
    assert marks(heard["林秋"]) == {"usual": 1} and says(heard["林秋"], "vof.marks.cover", command=".战术 强攻")
    assert not any(marks(heard[chat]) for chat in heard.chats - {"林秋"})


def test_the_mark_rides_with_a_question_that_follows_at_once():
    table = siege()
    for name in ("苏晚", "陆沉"):
        table.private(name, ".战术 强攻")
    table.gm("战术 压制")
    (message,) = [line.text for line in lapse(table).lines if line.chat == "林秋"]
    assert marks(message) == {"usual": 1} and says(message, "vof.battle.your_move", round=2)


def test_a_queued_move_is_marked_with_the_next_question():
    table = siege()
    table.private("苏晚", ".排队 太阳 ST 塔")
    table.private("陆沉", ".战术 强攻")
    table.gm("战术 压制")
    told = table.private("林秋", ".待机")["苏晚"]
    assert marks(told) == {"queued": 1} and says(told, "vof.battle.your_move", round=2)
    assert not says(told, "vof.marks.cover")


def test_a_turn_that_the_player_chose_to_leave_to_the_bot_is_not_marked():
    table = siege()
    table.private("林秋", f".选 {table.state.prompts[0].choices[-2].number}")
    table.others_pass()
    table.gm("结束")
    assert marks(table.heard["林秋"]) == {}


def test_over_a_whole_siege_each_automatic_turn_is_marked_once_and_only_to_its_owner():
    table = siege()
    table.private("苏晚", ".战术 集火")
    table.private("陆沉", ".战术 压制 超时")
    table.wait(days=30)
    assert table.state.stage == "ended"
    heard = table.heard
    for name, kind in (("林秋", "usual"), ("苏晚", "tactic"), ("陆沉", "tactic")):
        assert list(marks(heard[name])) == [kind]
        rounds = [one["round"] for one in said(heard[name], f"vof.marks.{kind}")]
        assert sorted(rounds) == list(range(1, len(rounds) + 1))
        dice = "".join(table.dice(number) for number in range(1, table.state.battle.round + 1))
        assert len(rounds) >= len(said(dice, "vof.fight.attack", name=name)) > 0
    assert len([line for line in heard.lines if line.chat == "苏晚" and marks(line.text)]) == 1
    assert marks(heard[ST]) == marks(heard[GROUP]) == {}


def test_an_offer_of_help_that_runs_out_is_marked():
    table = Table().start(pose="绘本 林秋")
    table.aloud("苏晚", ".协助")
    assert marks(table.gm("截止")["林秋"]) == {"unanswered": 1, "silent": 1}


def test_a_riddle_and_a_vote_that_a_pc_let_run_out_are_marked():
    table = Table().start(pose="小说")
    table.aloud("苏晚", ".放弃")
    table.wait(hours=24)
    table.aloud("苏晚", ".猜 跳过")
    table.wait(hours=24)
    table.gm("结束")
    assert (marks(table.heard["林秋"]), marks(table.heard["苏晚"])) == ({"silent": 1, "abstained": 1}, {})
