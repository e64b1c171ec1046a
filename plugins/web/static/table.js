// Pages are whole on the server. This swaps them in without a reload, and keeps what was being typed.
(function () {
  "use strict";
  const POLL_MILLISECONDS = 20000;
  const WATCH_MILLISECONDS = 2000;
  const one = (selector, root) => (root || document).querySelector(selector);
  const all = (selector, root) => Array.from((root || document).querySelectorAll(selector));
  const memoryKey = "typed:" + location.pathname;
  const unfolded = new Set();
  // The names of boxes whose text is kept only while the page is open.
  const secret = new Set();
  let typed = {};
  let busy = false;
  let newest = 0;

  // WeChat often reloads a page when one comes back from a chat. Storage may also be switched off.
  try { typed = JSON.parse(sessionStorage.getItem(memoryKey)) || {}; } catch (error) { typed = {}; }
  function remember(key, values) {
    typed[key] = values;
    const kept = JSON.stringify(typed, (name, value) => secret.has(name) ? undefined : value);
    try { sessionStorage.setItem(memoryKey, kept); } catch (error) { /* It lasts until a reload. */ }
  }

  const editable = (form) => all("input:not([type=hidden]):not([type=file]), select, textarea", form);

  function arrange(form) {
    all("[data-only]", form).forEach((part) => {
      const chosen = all("input:checked", form).map((input) => input.value);
      part.hidden = !JSON.parse(part.dataset.only).some((value) => chosen.includes(value));
    });
    editable(form).forEach((control) => { control.disabled = Boolean(control.closest("[hidden]")); });
    const played = all(".slot select", form).map((slot) => slot.value.split(":").pop());
    all("[data-card]", form).forEach((card) => card.classList.toggle("played", played.includes(card.dataset.card)));
    all("textarea", form).forEach((area) => {
      // While a long text is measured the page must not shrink, or it scrolls the button away from under a finger.
      form.style.minHeight = form.offsetHeight + "px";
      area.style.height = "";
      if (area.scrollHeight > area.clientHeight) area.style.height = area.scrollHeight + 2 + "px";
      form.style.minHeight = "";
      form.classList.toggle("unsaved", area.value !== area.defaultValue);
    });
  }

  function edited(form) {
    arrange(form);
    const values = {};
    editable(form).forEach((control) => {
      if ("secret" in control.dataset) secret.add(control.name);
      if (control.type !== "radio" || control.checked) values[control.name] = control.value;
    });
    if (form.dataset.key) remember(form.dataset.key, values);
  }

  function countDown() {
    all("[data-due]").forEach((label) => {
      const minutes = Math.floor((label.dataset.due * 1000 - Date.now()) / 60000);
      const left = minutes >= 2880 ? Math.floor(minutes / 1440) + " 天"
        : minutes >= 120 ? Math.floor(minutes / 60) + " 小时" : minutes + " 分钟";
      label.textContent = minutes < 0 ? "" : " 还有 " + left;
    });
  }

  function wake() {
    all("details[data-key]").forEach((fold) => { fold.open = unfolded.has(fold.dataset.key); });
    all("form").forEach((form) => {
      const values = typed[form.dataset.key] || {};
      editable(form).filter((control) => control.name in values).forEach((control) => {
        if (control.type === "radio") control.checked = control.value === values[control.name];
        else control.value = values[control.name];
      });
      arrange(form);
    });
    countDown();
  }

  function tell(text) {
    const reply = one("#reply");
    reply.innerHTML = '<div class="slip"><button type="button" class="dismiss" data-dismiss aria-label="关闭">×</button><p class="prose"></p></div>';
    one("p", reply).textContent = text;
  }

  const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

  function swap(page, id) {
    document.getElementById(id).replaceWith(page.getElementById(id));
  }

  async function send(form, button) {
    const data = new FormData(form);
    if (button && button.name) data.append(button.name, button.value);
    const response = await fetch(form.getAttribute("action") || location.href, {
      method: "POST",
      body: form.enctype === "multipart/form-data" ? data : new URLSearchParams(data),
    });
    if (response.redirected) return location.assign(response.url);
    const page = await parse(response);
    if (!response.ok) return tell(all("#notice span", page).map((line) => line.textContent).join("\n") || failure());
    const isBox = form.classList.contains("box");
    const hadFocus = isBox && form.contains(document.activeElement);
    if (isBox || one("#reply[data-accepted]", page)) {
      remember(form.dataset.key, undefined);
      if (!form.classList.contains("beside")) unfolded.delete(form.dataset.key);
    }
    const questions = all(".question").length;
    swap(page, "live");
    swap(page, "reply");
    wake();
    if (hadFocus && matchMedia("(hover: hover)").matches) boxFor(form.dataset.key).focus({ preventScroll: true });
    if (questions && one("#reply[data-accepted]") || button && button.name === "do") showQuestion();
  }

  function failure() {
    return "没有收到回执。请检查网络，刷新后核对是否已经记录；你写的内容还在。";
  }

  function showQuestion() {
    const question = all(".question").find((card) => card.offsetParent);
    if (question && question.getBoundingClientRect().top < 100 && one(".seat")) scrollTo(0, 0);
    else if (question) question.scrollIntoView({ block: "nearest" });
    else scrollTo(0, 0);
  }

  function boxFor(key) {
    const boxes = all(".box").filter((box) => box.offsetParent);
    return one("textarea", boxes.find((box) => box.dataset.key === (key || "box/player")) || boxes[0]);
  }

  async function submit(form, button) {
    if (busy) return;
    const files = all("[type=file]", form).reduce((found, input) => found.concat(Array.from(input.files)), []);
    if (files.reduce((size, file) => size + file.size, 0) > form.dataset.largest) return tell("文件太大了，没有上传。");
    if ("needsSaved" in form.dataset && one("[data-draft].unsaved")) {
      one("[data-draft].unsaved").scrollIntoView({ block: "center" });
      return tell("还有改了没保存的正文，请先保存。");
    }
    const question = button && button.dataset.confirm || form.dataset.confirm;
    if (question && !confirm(question)) return;
    busy = true;
    newest += 1;
    document.body.classList.add("busy");
    try { await send(form, button); } catch (error) { tell(failure()); }
    busy = false;
    document.body.classList.remove("busy");
  }

  async function go(link) {
    const turn = ++newest;
    link.classList.add("loading");
    try {
      const page = await parse(await fetch(link.href));
      if (turn !== newest) return;
      swap(page, "live");
      swap(page, "reply");
      history.replaceState(null, "", link.href);
      wake();
      if (!("stay" in link.dataset)) scrollTo(0, Math.min(scrollY, one(".sky").offsetHeight));
    } catch (error) { location.assign(link.href); }
  }

  const typing = () => document.activeElement.matches("textarea, select, input:not([type=radio])");

  async function poll() {
    countDown();
    if (!one("[data-poll]") || document.hidden || busy || typing()) return;
    const turn = newest;
    const address = new URL(location.href);
    address.searchParams.set("seen", one("#live").dataset.version);
    try {
      const response = await fetch(address);
      if (response.status !== 200 && response.status !== 404) return;
      const page = await parse(response);
      if (turn !== newest || typing()) return;
      swap(page, "live");
      wake();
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
  let attendedAt = 0;
  function attend() {
    if (!one("[data-poll]") || document.hidden || Date.now() - attendedAt < POLL_MILLISECONDS) return;
    attendedAt = Date.now();
    fetch(location.pathname + "?here", { method: "POST" }).catch(() => {});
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

  function play(card) {
    const slots = all(".slot select", card.form);
    const taken = !card.classList.contains("plain") && slots.find((slot) => slot.value === card.dataset.card);
    const free = slots.find((slot) => !slot.value);
    if (taken) taken.value = "";
    else if (free) free.value = card.dataset.card;
    edited(card.form);
  }

  let pressed = null;
  document.addEventListener("click", (event) => {
    const target = event.target.closest("button, a");
    pressed = target;
    if (!event.target.closest("#reply") && !one("#reply .address")) one("#reply").textContent = "";
    if (!target) return;
    if ("dismiss" in target.dataset) one("#reply").textContent = "";
    else if ("copy" in target.dataset) copy(target);
    else if ("card" in target.dataset) play(target);
    else if ("fill" in target.dataset) {
      const box = boxFor();
      box.value = target.dataset.fill;
      edited(box.form);
      box.focus();
    } else if (target.matches("a[href^='?']:not([download])") && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      go(target);
    }
  });
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target, pressed && pressed.form === event.target ? pressed : null);
  });
  document.addEventListener("input", (event) => edited(event.target.form));
  document.addEventListener("change", (event) => {
    if ("automatic" in event.target.form.dataset) submit(event.target.form);
    else edited(event.target.form);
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
    const fold = event.target;
    if (!fold.open) return unfolded.delete(fold.dataset.key);
    unfolded.add(fold.dataset.key);
    all("form", fold).forEach(arrange);
    all("img[data-src]", fold).forEach((image) => { image.src = image.dataset.src; });
  }, true);
  document.addEventListener("visibilitychange", poll);
  document.addEventListener("visibilitychange", attend);
  document.addEventListener("pointerdown", attend);
  setInterval(poll, POLL_MILLISECONDS);
  setTimeout(watch, WATCH_MILLISECONDS);
  attend();
  wake();
})();
