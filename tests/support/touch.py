"""Steps of a browser-only game, as people take them on phones."""

from tests.support.site import words_in

# The card that a page opens with.
FIRST = "main .card"


def look(person, part="main"):
    """As the page is now. Others have moved since it was drawn."""
    person.page.reload()
    return words_in(person.page.locator(part).first.inner_html())


def fill(person, title, button, **fields):
    form = person.unfold(title)
    for label, value in fields.items():
        form.locator(f"[name='_{label}']").fill(value)
    person.press(button, form)


def pick(person, title, button, *chips):
    form = person.unfold(title)
    person.choose(form, *chips)
    person.press(button, form)


def open_game(site, touch, rules, name):
    """The GM's page."""
    host = touch(site.hall.address)
    host.choose(host.page, rules)
    host.page.get_by_label("团名").fill(name)
    host.press("开团")
    host.press("复制链接", host.page.locator("#reply"))
    return touch(host.clipboard)


def sit_down(touch, gm, nickname, character):
    gm.press("邀请玩家")
    gm.press("复制链接", gm.page.locator(".invitation").last)
    player = touch(gm.clipboard)
    player.page.get_by_label("你的昵称").fill(nickname)
    player.page.get_by_role("button", name="入座").click()
    player.page.get_by_label("角色名").fill(character)
    player.press("建卡")
    return player
