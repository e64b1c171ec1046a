"""Games on a running site, stopped at each moment whose pages differ. Each stop is a name and somebody's page."""

import html
import re

from tests.support.site import Page

MOST_OF_A_KIND = 1


def addresses(page):
    """Its tabs, and a subject of each kind that they lead to."""
    waiting, visited = [""], []
    while waiting:
        query = waiting.pop(0)
        yield f"{page.address}?{query}"
        for link in map(html.unescape, re.findall(r'href="\?([^"#]+)"', _markup(page, query))):
            kind = link.partition("/")[0]
            if not re.search(r"\b(n|get|download)=", link) and kind not in visited:
                visited.append(kind)
                waiting.append(link)


def _markup(page, query):
    return page.site.http.get(f"{page.address}?{query}").text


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
    lin.type(".行动 码头 部署 在集装箱之间画下法阵\n.行动 第2天 教堂 侦察\n.问 可以带猫吗？")
    yield from (("day", lin), ("GM's day", gm))
    gm.type(".gm 截止")
    yield from (("meeting", lin), ("GM's rulings", gm))
    for _ in range(8):
        if "tab=drafts\">看报告" in gm.get().text:
            break
        gm.type(".gm 截止")
    yield "GM's reports", gm
    gm.type(".gm 发布\n.gm 开战 林秋 苏白 码头")
    yield from (("battle", lin), ("GM's battle", gm))
    su.type(".信 1号 今晚先停手，怎么样？\n.出招 防御 防御 防御")
    lin.type(".出招 迅击 技击 力击")
    lin.type(".出招 防御 防御 防御")
    yield from (("second round", lin), ("spectator", watcher))
    gm.type(".gm 停战")
    su.type(".认输")
    su.type(".确认")
    for _ in range(8):
        if "下载网页版" in gm.get().text:
            break
        lin.type(".许愿 愿冬木再无战火")
        gm.type(".gm 截止\n.gm 发布")
    yield from (("ending", lin), ("GM's ending", gm))


def fate(site):
    st = site.open("vof", "子夜")
    lin, su = players = [st.invite().claim(nickname) for nickname in ("阿青", "小满")]
    lin.type(".建卡 林秋")
    su.type(".建卡 苏晚")
    st.type(".gm 剧本 子夜图书馆\n.gm 目标 苏晚")
    yield from (("lobby", lin), ("ST's lobby", st))
    st.type(".gm 开始")
    lin.type(".答 石头")
    yield from (("riddle", lin), ("ST's riddle", st))
    st.type(".gm 判 1 对")
    yield "vote", lin
    for player in players:
        player.type(".猜 苏晚")
    yield from (("battle", lin), ("ST's battle", st))
    st.type(".gm 结束")
    st.type(".确认")
    yield from (("ending", lin), ("ST's ending", st))


def hosting(site):
    yield "front", Page(site, "/")
    yield "no such page", Page(site, "/table/nothing")
    site.start_game()
    yield "console", site.hall
    for rules in ("grail", "vof"):
        opened = site.hall.post(do="practice", rules=rules)
        yield f"practice {rules}", Page(site, f"/table/{opened.headers['location']}")
