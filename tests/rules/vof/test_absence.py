"""Two games that differ only in secrets, played through the host on a clock. ZISHI_PROPERTY_SEEDS tries more."""

import os
from random import Random

import pytest

from tests.support.chat import GROUP
from tests.support.fate import ST, Table
from tests.support.said import says
from tests.support.witness import Witness, assert_alike

SEEDS = [f"absence-{number}" for number in range(int(os.environ.get("ZISHI_PROPERTY_SEEDS", "2")))]
pytestmark = pytest.mark.parametrize("seed", SEEDS)

SPECTATOR = "看客"
HOUSE = ("回应时限 自动", "静默时段 00:00-08:00", "失败扣时 1", "猜错扣时 1", "混战回合 2", "混战操纵 关")
# 林秋 is the target in neither, so that guessing them is wrong in both.
SECRETS = [
    ("陆沉", "2 HP 9", "重击", ["先有谁 | 鸡蛋 | 怕黑", "后有谁 | 书签 | 怕水"]),
    ("苏晚", "3 HP 16", "变形", ["先有谁 | 石头人/土偶 | 怕光", "后有谁 | 影子"]),
]
GUESSES = [
    ".排队 力量 ST 塔",
    ".攻击 1 ST 死神",
    ".能力 重击 ST 1",
    ".规则 重击",
    ".规则 变形",
    ".规则 塔",
    ".规则 鸡蛋",
]
GUESSES += [".战术 集火 避开 陆沉", ".排队 1 陆沉 2", "目标是陆沉吗", "还有几道题"]
STEPS = [".答 苹果", ".议 不知道", ".放弃", ".协助", ".同意", ".猜 林秋", ".猜 跳过"]


def _prepared(seed, world, *, spare_riddles):
    target, guards, ability, riddles = SECRETS[world]
    table = Table(seed=seed)
    table.group(SPECTATOR, ".旁观")
    for plan in (guards, f"能力 1 {ability}"):
        table.gm(f"使魔 {plan}")
        assert table.last_result.accepted
    table.start(*HOUSE, riddles=riddles + ["还有谁 | 乌托邦"] * spare_riddles, target=target)
    return table


def _play(table, whim, moments):
    """Everyone does something or nothing, and hours pass. The whims are the same in both games."""
    (seal,) = table.state.posted_seals
    witnesses = [Witness(table, user, guesses=GUESSES, masked=[seal]) for user in table.cast]
    witnesses += [Witness(table, SPECTATOR, aloud=aloud, masked=[seal]) for aloud in (False, True)]
    looked = set()
    for _ in range(moments):
        for user in whim.sample(table.cast, whim.randint(0, 3)):
            table.group(user, whim.choice(STEPS))
        table.gm(whim.choice(["催", "催", "延期 1小时", "总览", "出题 小说", "剧本"]))
        table.wait(minutes=whim.randint(10, 900))
        if table.state.stage == "ended":
            break
        # Once in each stage. Of the PCs only 陆沉 looks, who is the target in one game.
        if table.state.phase not in looked:
            looked.add(table.state.phase)
            for witness in witnesses[2:]:
                witness.look()
    return witnesses


def _first(table, *keys):
    return next((line.at for line in table.transcript if any(says(line.text, key) for key in keys)), table.now)


def test_the_target_the_answers_and_the_sts_henchmen_change_no_message_no_time_and_no_look_up(seed):
    tables = [_prepared(seed, world, spare_riddles=0) for world in (0, 1)]
    witnesses = [_play(table, Random(seed), 40) for table in tables]
    assert_alike(*witnesses, before=min(table.state.ended_at or table.now for table in tables))
    assert tables[0].heard[ST] != tables[1].heard[ST]
    assert all(says(tables[0].heard[GROUP], key) for key in ("vof.view.reminder", "vof.battle.call"))


def test_nothing_tells_the_table_that_a_reply_is_close(seed):
    def play(answer):
        table = Table(seed=seed).start(riddles=[f"先有谁 | {answer}"], pose="小说")
        (seal,) = table.state.posted_seals
        witnesses = [Witness(table, "苏晚", aloud=aloud, masked=[seal]) for aloud in (False, True)]
        table.gm("截止 13:00")
        heard = table.group("林秋", ".答 生鸡蛋")
        assert (ST in heard.chats) == (answer == "鸡蛋")
        table.gm("催")
        # While the ST is asked, when the reminder has gone out, and once the question has run out.
        for minutes in (10, 100, 60):
            table.wait(minutes=minutes)
            for witness in witnesses:
                witness.look()
        return witnesses

    assert_alike(play("鸡蛋"), play("书签"))


def test_nothing_tells_that_a_riddle_is_the_last_until_its_guess_is_over(seed):
    tables = [_prepared(seed, 0, spare_riddles=spare) for spare in (0, 3)]
    witnesses = [_play(table, Random(seed), 16) for table in tables]
    assert_alike(*witnesses, before=_first(tables[0], "vof.flow.riddles_over"))


def test_a_queue_and_a_tactic_look_like_any_other_move_until_the_round_is_played(seed):
    def play(orders):
        table = Table(seed=seed)
        table.to_siege()
        witnesses = [Witness(table, user, guesses=[".gm 代 陆沉 排队", ".gm 查 陆沉"]) for user in (ST, "林秋")]
        witnesses.append(Witness(table, "林秋", aloud=True))
        table.gm("改 林秋 力量 -1")
        table.private("陆沉", orders)
        table.gm("催")
        table.wait(hours=1)
        assert table.asked == ["林秋", "苏晚", "ST"]
        for witness in witnesses:
            witness.look()
        return witnesses

    assert_alike(play(".待机"), play(".排队 1 塔；3 死神\n.战术 集火"))
