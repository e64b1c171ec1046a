from tests.bench.fairness import MOVE, siege_awaiting_one


def test_the_move_that_the_benchmark_times_asks_the_next_player():
    table = siege_awaiting_one()
    assert table.asked == ["林秋"]
    assert "苏晚" in table.private("林秋", MOVE).chats and table.asked == ["苏晚"]
