"""Whole games over the real WebSocket."""

from tests.support.many_wars import in_battle
from tests.support.qq_table import Table, closes_per_day, play_out
from tests.support.said import says


def expect_reveal(table):
    """It is long, and may come in parts."""
    seed = table.game.state.seed
    table.qq.expect(table.group, seed)
    assert says("\n".join(table.qq.heard(table.group)), "core.reveal", seed=seed)


def test_a_war_is_played_to_its_end_with_a_kill_in_mid_battle(bot, qq):
    table = Table(qq, seats=7).open()
    restarts = []

    def kill_in_the_first_battle():
        if not restarts and in_battle(table.game.state):
            bot.kill()
            # A delivery starts a prompt's timer, so the timers are compared while nothing can be delivered.
            prompts = table.game.state.prompts
            bot.start().inject("distrust_kept_states()")
            restarts.append(table.game.state.prompts == prompts)
            qq.connect().flush()
            assert [prompt.key for prompt in table.game.state.prompts] == [prompt.key for prompt in prompts]

    play_out(bot, [table], kill_in_the_first_battle)
    game = table.game
    assert restarts == [True]
    assert game.ruleset.result(game.state).by_the_rules
    expect_reveal(table)
    assert set(closes_per_day(bot)) == {1}
    assert "ERROR" not in bot.log


def test_one_process_runs_both_games_with_a_player_in_both(bot, qq):
    both = 42
    war = Table(qq, 1000, players=[both, 1002, 1003]).open("圣杯", "冬木")
    fate = Table(qq, 2000, players=[both, 2002, 2003]).open("命运", "钟楼")
    assert says(qq.ask(both, ".建卡 林秋"), "host.which_game")
    qq.ask(both, ".切换 冬木", expecting="林秋")

    def typing_for(table, name):
        def type_(user, words, group):
            table.type_and_wait(user, f".切换 {name}\n{words}" if user == both and not group else words, group)

        return type_

    war.type, fate.type = typing_for(war, "冬木"), typing_for(fate, "钟楼")
    play_out(bot, [war, fate])
    for table in (war, fate):
        game = table.game
        assert game.ruleset.result(game.state).by_the_rules
        expect_reveal(table)
    for name, elsewhere in (("冬木", fate), ("钟楼", war)):
        assert any(name in message and says(message, "host.serial") for message in qq.heard(both))
        assert not any(name in message for message in qq.heard(elsewhere.group))
