"""The pages of a running bot, as someone without a browser's script would use them."""

import html
import re

from tests.support.process import Bot

PUBLIC_URL = "https://zishi.example"


def words_in(markup):
    """A page draws the bar in a message's heading as a change of type. It is put back, so that `says` finds it."""
    markup = re.sub('(<b class="title">[^<]*) <small>', r"\1｜", markup)
    return html.unescape(re.sub("<[^>]+>", " ", markup))


def words(response):
    return words_in(response.text)


class Page:
    def __init__(self, site, address):
        self.site, self.address = site, address.partition("?")[0]

    @property
    def token(self):
        return self.address.rpartition("/")[2]

    def get(self, **query):
        return self.site.http.get(self.address, params=query)

    def read(self, tab="", **query):
        response = self.get(tab=tab, **query)
        assert response.status_code == 200, self.site.log
        return words(response)

    def post(self, **fields):
        return self.site.http.post(self.address, data=fields)

    def reply(self, response):
        assert response.status_code == 200, self.site.log
        return html.unescape(
            "\n".join(re.findall('<p class="prose">(.*?)</p>', response.text.split('id="reply"')[1], re.S))
        )

    def type(self, text):
        return self.reply(self.post(text=text))

    def upload(self, *files):
        return self.reply(self.site.http.post(f"{self.address}?upload", files=[("files", file) for file in files]))

    def invitations(self):
        return re.findall(r'data-copy="[^"]*(/table/\w+)">复制链接', self.get(tab="setup").text)

    def invite(self, whom="玩家"):
        self.type(f".gm 邀请 {whom}")
        return Page(self.site, self.invitations()[-1])

    def claim(self, nickname):
        response = self.post(nickname=nickname)
        assert response.status_code == 303, words(response)
        self.site.http.cookies.clear()
        return Page(self.site, f"/table/{response.headers['location']}")


def copyable(response):
    """What a page's copy buttons hold, in order."""
    return [html.unescape(value) for value in re.findall('data-copy="(.*?)"', response.text)]


def accounts_on(response):
    """The state that the console shows for each."""
    return dict(re.findall('data-account="(.*?)" data-state="(.*?)"', response.text))


def downloads_on(response):
    return [response.url.join(html.unescape(link)) for link in re.findall('href="([^"]*)" download', response.text)]


class Site(Bot):
    def start(self):
        super().start()
        self.hall_token = (self.home / "web-token.txt").read_text("utf-8").strip()
        return self

    @property
    def base(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def hall(self):
        return Page(self, f"/table/{self.hall_token}")

    def seed(self, test_name):
        """The same dice on every run, whichever tests came before."""
        self.inject(f"seed_games('table-seed'); seed_visitors({test_name!a})")

    def open(self, rules="grail", name="冬木"):
        """A game with no chat bot, and its GM's desk."""
        opened = self.hall.post(do="open", rules=rules, name=name, nickname="老周")
        return Page(self, re.search(r'href="[^"]*(/table/\w+)"', opened.text)[1])

    def start_game(self, rules="grail", names=("林秋", "苏白"), name="冬木"):
        gm = self.open(rules, name)
        players = [gm.invite().claim(f"玩家{number}") for number, _ in enumerate(names, 1)]
        for player, character in zip(players, names, strict=True):
            player.type(f".建卡 {character}" + "\n.预设 图书馆 部署" * (rules == "grail"))
        if rules == "vof":
            gm.type(".gm 剧本 子夜图书馆\n.gm 目标 随机")
        gm.type(".gm 开始")
        assert "招募中" not in gm.read()
        return gm, *players
