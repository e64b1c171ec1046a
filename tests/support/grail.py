"""A Grail War on the starter pack, played through the chat."""

from tests.support.chat import Chat
from tests.support.said import Like, said, says

GM = "GM"
NAMES = {"甲": "林秋", "乙": "苏白", "丙": "沈岚", "丁": "顾舟"}
# Apart from each other, so that nothing happens unless a test makes it.
PRESETS = {"甲": "图书馆 侦察", "乙": "码头 侦察", "丙": "学校 侦察", "丁": "教堂 侦察"}


def lobby(players="甲乙", **options):
    chat = Chat(**options)
    chat.group(GM, ".开团 圣杯 冬木")
    for player in players:
        chat.group(player, ".报名")
    return chat


def war(players="甲乙", house=(), **options):
    chat = lobby(players, **options)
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
