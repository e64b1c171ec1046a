import pytest
from starlette.datastructures import FormData

from plugins.grail import RULESET as GRAIL
from plugins.vof import RULESET as FATE
from plugins.web import pages
from plugins.web.practice import Practice
from tests.support.chat import shanghai
from tests.support.said import Like, says
from tests.support.screen import posted
from tests.support.site import words_in

MORNING = shanghai("2027-01-04 10:00")


def facts(table, **query):
    return table.facts(query)[1]


def read(table, **query):
    return words_in(pages.page(*table.facts(query)).body.decode())


def step(table):
    return facts(table)["guide"]["step"]


def do(table, what, **more):
    return table.act(FormData({"do": what, "at": str(facts(table)["guide"]["moment"])} | more), "")


def send(table, shown, **changed):
    feedback = table.act(FormData(posted(shown, **changed)), "")
    assert feedback.accepted, feedback.replies
    return feedback


def form(table, title):
    shown = facts(table)
    offered = [*shown["forms"], *(one for question in shown["questions"] for one in question.forms)]
    return next(one for one in offered if one.form.title == title)


def type_in(table, text, who="player"):
    return table.act(FormData({"text": text, "as": who}), "chats")


def render_every_view(table):
    for view in ("", "chats", "gm"):
        template, shown = table.facts({"view": view})
        assert pages.page(template, shown).status_code == 200
        for tab in shown.get("tabs", ()):
            assert pages.page(*table.facts({"view": view, "tab": tab.id})).status_code == 200


@pytest.mark.parametrize(
    ("order", "choice"),
    [
        ("码头 区域互动", 0),
        ("教堂 区域互动", -1),
        ("学校 侦察", 0),
        ("图书馆 部署 布下陷阱", 1),
        ("机场 干涉 切断电源", -1),
        ("港区 挑衅", 0),
        ("御主 公园 区域互动\n.行动 从者 码头 区域互动", 0),
    ],
)
def test_any_first_order_leads_to_a_meeting_and_a_battle_within_a_few_taps(order, choice):
    table = Practice(GRAIL, MORNING, order)
    assert step(table).text == Like("grail.lesson.order")
    assert type_in(table, f".行动 {order}").accepted
    assert step(table).text == Like("grail.lesson.submitted")
    do(table, "jump")
    seen = []
    while (shown := facts(table))["day"] == 1 and len(seen) < 8:
        seen.append((step(table).text.key.rpartition(".")[2], bool(shown["scenes"])))
        if shown["questions"]:
            send(table, shown["questions"][0].choices[0 if shown["scenes"] else choice])
        else:
            do(table, "jump")
    assert {("meeting", False), ("provoked", False)} & set(seen[: seen.index(("battle", True))])
    assert step(table).text == Like("grail.lesson.done") and says(read(table), "grail.report", day=1)
    assert all(figure.mood != "gone" for figure in shown["figures"])


def test_a_second_tap_neither_jumps_nor_posts_twice():
    table = Practice(GRAIL, MORNING, "twice")
    seal = FormData([*posted(form(table, "令咒"), 用途="强制", 命令="站住"), ("once", "1")])
    table.act(seal, "")
    assert says(table.act(seal, "").replies[0], "web.done_already")
    assert facts(table)["figures"][0].badge == "令咒 2"
    jump = FormData({"do": "day", "at": str(facts(table)["guide"]["moment"])})
    table.act(jump, "")
    assert says(table.act(jump, "").replies[0], "web.practice_moved_on")
    assert facts(table)["day"] == 2 and says(read(table), "grail.public_report", day=1)


@pytest.mark.parametrize("seed", "abc")
def test_fate_opens_at_its_first_riddle_which_the_others_leave_to_the_person(seed):
    table = Practice(FATE, MORNING, seed)
    assert facts(table)["status"].heading == "第1题" and step(table).text == Like("vof.lesson.riddle")
    type_in(table, ".帮助")
    assert says(facts(table)["todo"], "vof.riddle.counter", replies=0)
    answer = form(table, "回答谜题")
    reply = send(table, answer, **{answer.form.fields[0].label: "不知道"}).replies[0]
    assert says(reply, "vof.riddle.answered", right=False)
    assert "小满" in [
        line.speaker for line, _ in facts(table, view="chats")["chats"]["group"] if ".报名" not in line.text
    ]


def test_a_practice_table_offers_no_links_and_no_settings():
    table = Practice(GRAIL, MORNING, "bare")
    assert "掷骰" in read(table, tab="help") and "换一个链接" not in read(table, tab="help")
    offered = {one.command for one in facts(table, view="gm")["forms"]}
    assert "gm 截止" in offered and not offered & {"gm 房规", "gm 迁移"}


def test_jumping_alone_finishes_a_game_of_fate():
    table = Practice(FATE, MORNING, "jump")
    for _ in range(10):
        render_every_view(table)
        do(table, "day")
    assert facts(table)["stage"] == "ended"


def test_a_jump_stops_for_a_person_who_has_taken_the_gms_place():
    table = Practice(GRAIL, MORNING, "gm")
    do(table, "gm")
    assert step(table) is None
    for _ in range(20):
        render_every_view(table)
        if facts(table, view="gm")["status"].phase == "等待发布":
            break
        do(table, "jump")
    assert says(type_in(table, ".gm 发布", "gm").replies[0], "grail.desk.published", day=1)
    assert facts(table)["day"] == 2


def test_each_chat_takes_what_is_typed_in_it_and_a_read_back_has_buttons():
    table = Practice(GRAIL, MORNING, "read back")
    assert not type_in(table, "大家好", "group").replies
    assert says(type_in(table, ".进度", "group").replies[0], "grail.progress.running", day=1)
    *_, chatter, asking, answer = (line.text for line, _ in facts(table, view="chats")["chats"]["group"])
    assert (chatter, asking) == ("大家好", ".进度") and says(answer, "grail.progress.running")
    asked = type_in(table, ".问 这样写对吗\n行动 码头 侦察")
    assert [text for _, text in asked.answers] == ["是 1", "是 2", "不"]
    assert 'name="text" value="是 2"' in pages.page(*table.facts({}), asked).body.decode()
    assert type_in(table, "是 2").accepted
