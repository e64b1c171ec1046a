"""Games on a running site, stopped at each moment whose pages differ. Each stop is a name and somebody's page."""

import html
import re

from tests.support.said import says
from tests.support.site import Page


def addresses(page):
    """Its tabs, and a subject of each kind that they lead to. Each address comes with its markup."""
    waiting, visited = [""], []
    while waiting:
        address = f"{page.address}?{waiting.pop(0)}"
        yield address, (markup := page.site.http.get(address).text)
        for link in map(html.unescape, re.findall(r'href="\?([^"#]+)"', markup)):
            kind = link.partition("/")[0]
            if not re.search(r"\b(n|get|download)=", link) and kind not in visited:
                visited.append(kind)
                waiting.append(link)


def grail(site):
    gm = site.open("grail")
    yield "invitation", (invitation := gm.invite())
    lin, su, watcher = invitation.claim("阿青"), gm.invite().claim("小满"), gm.invite("旁观").claim("路人")
    yield "no card", lin
    lin.type(".建卡 林秋")
    su.type(".建卡 苏白\n.预设 码头 区域互动")
    yield from (("lobby", lin), ("GM's lobby", gm))
    lin.type(".预设 图书馆 部署")
    gm.type(".gm 开始")
    lin.type(".行动 码头 区域互动\n.行动 从者 机场 干涉 让全城的钟倒着走\n.行动 第2天 教堂 侦察\n.问 可以带猫吗？")
    yield from (("day", lin), ("GM's day", gm))
    gm.type(".gm 截止")
    assert says(lin.read(), "grail.meeting.question")
    yield from (("meeting", lin), ("GM's rulings", gm))
    lin.type("交谈"), su.type("交谈"), gm.type(".gm 截止")
    assert "看报告" in gm.read()
    yield "GM's reports", gm
    gm.type(".gm 发布\n.gm 开战 林秋 苏白 码头")
    assert 'value="出招"' in lin.get().text
    yield from (("battle", lin), ("GM's battle", gm))
    assert any(says(su.type(f".传信 {number}号 今晚先停手，怎么样？"), "grail.letter.sent") for number in (1, 2, 3))
    su.type(".出招 待机 待机 待机"), lin.type(".出招 迅击 技击 力击")
    assert says(lin.type(".出招 待机 待机 待机"), "grail.declare.recorded", round=2)
    yield from (("second round", lin), ("spectator", watcher))
    gm.type(".gm 停战"), su.type(".认输 确认")
    lin.type(".许愿 愿冬木再无战火"), gm.type(".gm 截止"), gm.type(".gm 发布")
    assert says(lin.read(), "grail.reveal.winner")
    yield from (("ending", lin), ("GM's ending", gm))


def fate(site):
    st = site.open("vof", "子夜")
    lin, su = players = [st.invite().claim(nickname) for nickname in ("阿青", "小满")]
    lin.type(".建卡 林秋")
    su.type(".建卡 苏晚\n.申请能力 1 重击")
    st.type(".gm 剧本 子夜图书馆\n.gm 目标 苏晚")
    yield from (("lobby", lin), ("ST's lobby", st))
    st.type(".gm 批准 全部\n.gm 开始")
    yield "ST's choice", st
    st.type(".gm 出题 小说")
    lin.type(".答 石头")
    assert "石头" in su.read()
    yield from (("riddle", lin), ("ST's riddle", st))
    st.type(".gm 判对 1")
    assert 'value="猜"' in lin.get().text
    yield "vote", lin
    for player in players:
        player.type(".猜 苏晚")
    attacker = next(one for one in players if 'value="攻击"' in one.get().text)
    yield from (("battle", attacker), ("ST's battle", st))
    st.type(".gm 结束 确认")
    assert "下载网页版" in st.read()
    yield from (("ending", lin), ("ST's ending", st))


def hosting(site):
    yield "front", Page(site, "/")
    yield "no such page", Page(site, "/table/nothing")
    site.start_game()
    yield "console", site.hall
    for rules in ("grail", "vof"):
        opened = site.hall.post(do="practice", rules=rules)
        yield f"practice {rules}", Page(site, f"/table/{opened.headers['location']}")
