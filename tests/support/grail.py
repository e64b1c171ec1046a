"""A Grail War on the starter pack, played through the chat."""

from tests.support.chat import Chat
from tests.support.said import Like, said, says

GM = "GM"
NAMES = {"甲": "林秋", "乙": "苏白", "丙": "沈岚", "丁": "顾舟"}
# Apart from each other, so that nothing happens unless a test makes it.
PRESETS = {"甲": "图书馆 侦察", "乙": "码头 侦察", "丙": "学校 侦察", "丁": "教堂 侦察"}
# The numbers that shape a war: its mild first days, the bounty, the Grail's gathering and the wait for a wish.
COURSE = ("初战天数", "悬赏门槛", "显现日", "显现从者数", "许愿时限")


def without_course(chat, gm=GM):
    """Every day is like any other, and the last report ends the war."""
    reply = chat.ask(gm, "\n".join(f".gm 数值 {name} 0" for name in COURSE))
    assert len(said(reply, "grail.world.number_set", after=0)) == len(COURSE), reply
    return chat


def lobby(players="甲乙", **options):
    chat = Chat(**options)
    chat.group(GM, ".开团 圣杯 冬木")
    for player in players:
        chat.group(player, ".报名")
    return chat


def war(players="甲乙", house=(), *, course=True, **options):
    chat = lobby(players, **options)
    if not course:
        without_course(chat)
    for player in players:
        chat.ask(player, f".建卡 {NAMES[player]}\n.预设 {PRESETS[player]}")
    for rule in house:
        assert says(chat.ask(GM, f".gm 房规 {rule}"), "core.house_changed")
    assert says(chat.ask(GM, ".gm 开始"), "grail.started_gm")
    return chat


def choose(chat, player, key, /, **facts):
    """Answers with the number of the first choice, among those that the player is shown, whose label is like this."""
    (choice, *_) = said(chat.ask(player, ".待办"), "core.choice", label=Like(key, **facts))
    return chat.private(player, f".选 {choice['number']}")


IDLE = "待机 待机 待机"


def sets_out(who, spot, action):
    return Like("grail.sets_out", who=who, spot=spot, action=action)


def phase(name):
    return Like("grail.log.phase", phase=name)


def map_in(text):
    """By code, in the map's order: each region or place, and what the reader knows to be there."""
    (shown,) = said(text, "grail.map")
    spots = {}
    for number, (region, notes, _, places) in enumerate(shown["regions"], 1):
        spots[str(number)] = region, notes
        spots |= {code: (place, notes) for code, place, _, notes in places}
    return spots


def tells_of_a_preset(text):
    marked = any(says(text, key, preset=True) for key in ("grail.order", "grail.log.order"))
    return marked or says(text, "grail.preset_used")
