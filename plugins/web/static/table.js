// Pages are whole on the server. This swaps them in without a reload, around whatever is being typed.
(function () {
  "use strict";
  const PULSE_MILLISECONDS = 3000;
  const POLL_MILLISECONDS = 20000;
  const WATCH_MILLISECONDS = 2000;
  const PATIENCE_MILLISECONDS = 30000;
  // A second tap so soon is the same tap, though another button may be under the finger by then.
  const DOUBLE_TAP_MILLISECONDS = 400;
  const CUT_OFF = "没有收到回执，可能是网络断了。你写的内容还在，再点一次就好，不会做两遍。";
  const UNREACHED = "没能打开，可能是网络断了。请稍后再点。";
  const unfolded = new Map();
  let busy = false;
  let newest = 0;
  let drawn = 0;
  let touchedAt = 0;

  function countDown() {
    all("[data-due]").forEach((label) => {
      const minutes = Math.floor((label.dataset.due * 1000 - Date.now()) / 60000);
      const left = minutes >= 2880 ? Math.floor(minutes / 1440) + " 天"
        : minutes >= 120 ? Math.floor(minutes / 60) + " 小时" : minutes + " 分钟";
      label.textContent = minutes < 0 ? "" : " 还有 " + left;
    });
  }

  function wake(spared) {
    drawn += 1;
    all("details[data-key]").filter((fold) => unfolded.has(fold.dataset.key))
      .forEach((fold) => { fold.open = unfolded.get(fold.dataset.key); });
    Forms.wake(spared);
    countDown();
    if (one("[data-title]")) document.title = one("[data-title]").dataset.title;
  }

  function tell(text) {
    const reply = one("#reply");
    reply.innerHTML = '<div class="slip"><button type="button" class="dismiss" data-dismiss aria-label="关闭">×</button><p class="prose"></p></div>';
    one("p", reply).textContent = text;
  }

  function request(address, options) {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), PATIENCE_MILLISECONDS);
    return fetch(address, Object.assign({ signal: stop.signal }, options));
  }

  const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

  function swap(page, id) {
    document.getElementById(id).replaceWith(page.getElementById(id));
  }

  const typing = () => document.activeElement.matches("textarea, select, input:not([type=radio]):not([type=checkbox])");

  function pathTo(element) {
    return element.id === "live" ? [element] : pathTo(element.parentNode).concat(element);
  }

  // Taking a field off the page would end its input method's word and close the keyboard, so all else is swapped.
  function swapAround(page, form) {
    const twin = all("form", page).find((other) => other.dataset.key && other.dataset.key === form.dataset.key);
    const old = pathTo(form), fresh = twin ? pathTo(twin) : [];
    const top = form.getBoundingClientRect().top;
    if (old.length === fresh.length && old.every((element, depth) => element.tagName === fresh[depth].tagName)) {
      old.slice(1).forEach((child, depth) => {
        const siblings = Array.from(fresh[depth].childNodes), index = siblings.indexOf(fresh[depth + 1]);
        Array.from(old[depth].childNodes).filter((node) => node !== child).forEach((node) => node.remove());
        child.before(...siblings.slice(0, index));
        child.after(...siblings.slice(index + 1));
        Object.assign(old[depth].dataset, fresh[depth].dataset);
      });
    } else {
      [".sky", ".tabs"].filter((part) => one(part, page)).forEach((part) => one(part).replaceWith(one(part, page)));
    }
    // The form is still the old one, so the whole page is due again.
    one("#live").dataset.version = "";
    wake(form);
    scrollBy(0, form.getBoundingClientRect().top - top);
  }

  function show(page, sent) {
    const form = typing() && document.activeElement.closest("#live form");
    if (form && form !== sent) return swapAround(page, form);
    swap(page, "live");
    wake();
  }

  // What a practice table says to do next. It stands at the top.
  const guidance = () => all("[data-guide]").map((part) => part.textContent).join();

  async function send(form, button) {
    const data = new FormData(form), ticket = Forms.ticket(form), origin = location.href;
    if (button && button.name) data.append(button.name, button.value);
    data.append("once", ticket.once);
    const response = await request(form.getAttribute("action") || location.href, {
      method: "POST",
      body: form.enctype === "multipart/form-data" ? data : new URLSearchParams(data),
    });
    if (response.redirected) {
      ticket.answered(true);
      return location.replace(response.url);
    }
    const page = await parse(response);
    if (!response.ok) return tell(all("#notice span", page).map((line) => line.textContent).join("\n") || CUT_OFF);
    const isBox = form.classList.contains("box"), accepted = Boolean(one("#reply[data-accepted]", page));
    const hadFocus = isBox && form.contains(document.activeElement);
    ticket.answered(accepted || isBox);
    if (accepted && !form.classList.contains("beside")) unfolded.delete(form.dataset.key);
    // On a slow network, another tab may have been opened meanwhile.
    if (location.href !== origin) return swap(page, "reply");
    const asked = form.closest(".question"), step = guidance();
    show(page, form);
    swap(page, "reply");
    if (hadFocus && matchMedia("(hover: hover)").matches) boxFor(form.dataset.key).focus({ preventScroll: true });
    if ((asked || one("#pending")) && accepted || step !== guidance() || button && button.name === "do") scrollTo(0, 0);
  }

  function boxFor(key) {
    const boxes = all(".box");
    return one("textarea", boxes.find((box) => box.dataset.key === (key || "box/player")) || boxes[0]);
  }

  async function submit(form, button) {
    if (busy) return;
    const files = all("[type=file]", form).reduce((found, input) => found.concat(Array.from(input.files)), []);
    if (files.reduce((size, file) => size + file.size, 0) > form.dataset.largest) return tell("文件太大了，没有上传。");
    const unsaved = form.closest("[data-needs-saved]") && one(".draft .unsaved");
    if (unsaved) {
      unsaved.scrollIntoView({ block: "center" });
      return tell("还有改了没保存的正文。请先保存，或者放弃修改。");
    }
    const question = button && button.dataset.confirm || form.dataset.confirm;
    if (question && !confirm(question)) return;
    busy = true;
    newest += 1;
    document.body.classList.add("busy");
    const settled = new Promise((done) => setTimeout(done, DOUBLE_TAP_MILLISECONDS));
    try { await send(form, button); } catch (error) { tell(CUT_OFF); }
    await settled;
    busy = false;
    document.body.classList.remove("busy");
  }

  async function go(address, arrived) {
    const turn = ++newest;
    try {
      const page = await parse(await request(address));
      if (turn !== newest) return;
      swap(page, "live");
      swap(page, "reply");
      wake();
      arrived();
      attend(true);
    } catch (error) { tell(UNREACHED); }
  }

  async function follow(link) {
    link.classList.add("loading");
    await go(link.href, () => {
      const stays = "stay" in link.dataset || link.href === location.href;
      history[stays ? "replaceState" : "pushState"](null, "", link.href);
      const target = link.hash && document.getElementById(link.hash.slice(1));
      if (target) target.scrollIntoView();
      else if (!("stay" in link.dataset)) scrollTo(0, Math.min(scrollY, one(".sky").offsetHeight));
    });
    link.classList.remove("loading");
  }

  let polledAt = Date.now();
  async function poll() {
    const before = drawn, address = new URL(location.href);
    address.searchParams.set("seen", one("#live").dataset.version);
    const response = await request(address);
    const page = response.status === 200 || response.status === 404 ? await parse(response) : null;
    // The page may have been overtaken on its way, and a button must not move between a finger's coming down and going up.
    // The next pulse tries again.
    if (busy || before !== drawn || Date.now() - touchedAt < 1000) return false;
    polledAt = Date.now();
    if (page) show(page);
    return response.ok;
  }

  // The pulse is cheap, and changes with new mail. It goes on in a hidden page, whose title is then all that shows.
  let beat = null;
  async function pulse() {
    countDown();
    if (!one("[data-poll]") || busy) return;
    try {
      const response = await request(location.pathname + "?pulse");
      const fresh = response.status === 404 ? "gone" : await response.text();
      const due = !document.hidden && Date.now() - polledAt > POLL_MILLISECONDS;
      if (response.status !== 429 && (fresh !== beat || due) && await poll()) beat = fresh;
    } catch (error) { /* The next round tries again. */ }
  }

  // One part of a page that follows the server closely, even while something is being typed beside it.
  async function watch() {
    const part = one("[data-watch]");
    if (part && !document.hidden) {
      try {
        const fresh = (await parse(await fetch(location.href))).getElementById(part.id);
        if (fresh.outerHTML !== part.outerHTML) part.replaceWith(fresh);
      } catch (error) { part.classList.add("unheard"); }
    }
    setTimeout(watch, WATCH_MILLISECONDS);
  }

  // Only a person's own doing shows that they are there, so a page left open on a desk does not.
  // It also shows that they have seen the mail on this tab, unless they were only going on with their writing.
  let attendedAt = 0;
  let acknowledged = "";
  async function attend(reading, more) {
    if (!one("[data-poll]") || document.hidden) return;
    const shown = reading ? one("[data-poll]").dataset.shown : "", unseen = shown && shown !== acknowledged;
    if (!(unseen || more) && Date.now() - attendedAt < POLL_MILLISECONDS) return;
    attendedAt = Date.now();
    try {
      if (!(await request(location.pathname + "?here" + shown + (more || ""), { method: "POST" })).ok) return;
      acknowledged = shown || acknowledged;
      if (unseen) beat = null;
      if (more) await go(location.href, () => {});
    } catch (error) { if (more) tell(UNREACHED); }
  }

  // The clipboard API is missing over plain HTTP and in some of WeChat's browsers; this way works in all.
  function copy(button) {
    const area = document.createElement("textarea");
    area.value = button.dataset.copy;
    area.readOnly = true;
    area.className = "offstage";
    document.body.append(area);
    area.select();
    area.setSelectionRange(0, area.value.length);
    const copied = document.execCommand("copy");
    area.remove();
    if (copied) button.textContent = "已复制";
    else tell("没能自动复制，请长按选中下面的文字：\n" + button.dataset.copy);
  }

  let pressed = null;
  document.addEventListener("click", (event) => {
    const target = event.target.closest("button, a");
    pressed = target;
    if (!busy && !event.target.closest("#reply") && !one("#reply .address")) one("#reply").textContent = "";
    const summary = event.target.closest("summary");
    if (summary) unfolded.set(summary.parentNode.dataset.key, !summary.parentNode.open);
    if (!target) return;
    if ("dismiss" in target.dataset) one("#reply").textContent = "";
    else if ("putAway" in target.dataset) attend(true, "&away");
    else if ("copy" in target.dataset) copy(target);
    else if ("fill" in target.dataset) {
      const box = boxFor();
      box.value = target.dataset.fill;
      Forms.edited(box.form);
      Forms.wake();
      box.focus();
    } else if (target.matches("a[href^='?']:not([download])") && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      follow(target);
    }
  });
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target, pressed && pressed.form === event.target ? pressed : null);
  });
  document.addEventListener("change", (event) => {
    if ("automatic" in event.target.form.dataset) submit(event.target.form);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") one("#reply").textContent = "";
    // Enter also ends a Chinese input method's word, which Safari reports only by this key code.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && !event.shiftKey && !composing && event.target.matches(".box textarea")) {
      event.preventDefault();
      if (event.target.value.trim()) submit(event.target.form);
    }
  });
  document.addEventListener("toggle", (event) => {
    if (event.target.open) all("img[data-src]", event.target).forEach((image) => { image.src = image.dataset.src; });
  }, true);
  document.addEventListener("visibilitychange", pulse);
  document.addEventListener("visibilitychange", () => attend(true));
  document.addEventListener("pointerdown", (event) => {
    touchedAt = Date.now();
    attend(!event.target.closest("form"));
  });
  addEventListener("popstate", () => go(location.href, () => {}));
  (function again() { setTimeout(() => pulse().then(again), PULSE_MILLISECONDS); })();
  setTimeout(watch, WATCH_MILLISECONDS);
  attend(true);
  wake();
})();
