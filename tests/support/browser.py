import shutil
from urllib.parse import parse_qs

from tests.support.site import words_in

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
WECHAT = PHONE | {
    "user_agent": "Mozilla/5.0 (Linux; Android 13; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0"
    " Chrome/111.0.0.0 Mobile Safari/537.36 MicroMessenger/8.0.49 WeChat/arm64 Weixin NetType/WIFI Language/zh_CN"
}
DESKTOP = {"viewport": {"width": 1360, "height": 900}}


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", *quiet])


class Visitor:
    """Someone who agrees to every confirmation. A script error or a request to another host is a complaint."""

    def __init__(self, browser, screen, base):
        self.base, self.complaints = base, []
        # Whatever has been sent as a command, from the box or by a button.
        self.commands = []
        context = browser.new_context(**screen, permissions=["clipboard-read", "clipboard-write"])
        if screen is WECHAT:
            context.add_init_script("delete Navigator.prototype.clipboard")
        self.page = page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", self.complain)
        page.on("console", lambda line: "Content Security Policy" in line.text and self.complain(line.text))
        page.on("request", self._note)

    def _note(self, request):
        if not request.url.startswith(self.base):
            self.complain(request.url)
        if "urlencoded" in request.headers.get("content-type", ""):
            self.commands += parse_qs(request.post_data).get("text", [])

    def complain(self, what):
        self.complaints.append(what)

    def go(self, address):
        self.page.goto(self.base + address[address.index("/table/") :])
        return self

    def press(self, label, within=None):
        """Presses a button and waits for whatever it sent."""
        (within or self.page).get_by_role("button", name=label, exact=True).first.click()
        self.page.wait_for_selector("body:not(.busy)")
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "wider than the screen"

    def tab(self, title):
        self.follow(title, self.page.locator(".tabs"))
        self.page.locator(".tabs a[aria-current]", has_text=title).wait_for()

    def follow(self, label, within=None):
        (within or self.page).get_by_role("link", name=label).first.click()
        self.page.locator("a.loading").wait_for(state="detached")

    def form(self, title):
        return self.page.get_by_role("form", name=title)

    def unfold(self, title):
        """The form behind a fold."""
        if not self.form(title).is_visible():
            self.page.locator("summary", has_text=title).first.click()
        return self.form(title)

    def choose(self, form, *chips):
        for chip in chips:
            form.get_by_role("radio", name=chip).check()

    def type(self, command):
        if not self.page.get_by_label("指令框").is_visible():
            self.page.get_by_text("输入指令").click()
        self.page.get_by_label("指令框").fill(command)
        self.press("发送")

    @property
    def reply(self):
        return self.page.locator("#reply").inner_text()

    @property
    def text(self):
        return self.page.locator("#live").inner_text()

    @property
    def letters(self):
        """The messages on show, as `says` needs them."""
        return words_in("".join(letter.inner_html() for letter in self.page.locator(".letter:visible").all()))

    @property
    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")
