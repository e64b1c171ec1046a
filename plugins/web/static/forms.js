// Forms: which fields apply, and keeping whatever has been typed until it is sent or thrown away.
"use strict";
const one = (selector, root) => (root || document).querySelector(selector);
const all = (selector, root) => Array.from((root || document).querySelectorAll(selector));

const Forms = (function () {
  const KEPT_MILLISECONDS = 14 * 24 * 3600 * 1000;
  // A seat's outlive a change of link. WeChat often reloads a page, or closes it, when one comes back from a chat.
  const owner = one("[data-owner]");
  const storageKey = "typed:" + (owner ? owner.dataset.owner : location.pathname);
  const storage = () => owner ? localStorage : sessionStorage;
  // By a form's key: the fields that differ from the page's, and the number under which it was last sent.
  let drafts = {};
  // The names of boxes whose text is kept only while the page is open.
  const secret = new Set();

  // Storage may be switched off. Drafts then last until a reload.
  function stored() {
    try { return JSON.parse(storage().getItem(storageKey)) || {}; } catch (error) { return {}; }
  }
  function keep(key, draft) {
    if (draft) drafts[key] = draft; else delete drafts[key];
    // Another tab may have drafts of its own.
    const both = Object.assign(stored(), { [key]: draft });
    const json = JSON.stringify(both, (name, value) => secret.has(name) ? undefined : value);
    try { storage().setItem(storageKey, json); } catch (error) { /* As above. */ }
  }
  drafts = stored();
  Object.keys(drafts).filter((key) => !(Date.now() - drafts[key].at < KEPT_MILLISECONDS)).forEach((key) => keep(key));

  const editable = (form) => all("input:not([type=hidden]):not([type=file]), select, textarea", form);
  const ticks = (control) => control.type === "radio" || control.type === "checkbox";
  const isWritten = (control) => control.matches("textarea, [type=text]");
  // The tab and the subject that were asked for.
  const here = () => one("[data-place]") ? one("[data-place]").dataset.place : "";

  function isChanged(control) {
    if (ticks(control)) return control.checked !== control.defaultChecked;
    if (control.tagName !== "SELECT") return control.value !== control.defaultValue;
    return control.selectedIndex !== Math.max(0, all("option", control).findIndex((option) => option.defaultSelected));
  }

  function changesIn(form) {
    const controls = editable(form), changes = {};
    controls.filter(isChanged).forEach((control) => {
      if ("secret" in control.dataset) secret.add(control.name);
      const ticked = controls.filter((other) => other.name === control.name && other.checked);
      changes[control.name] = ticks(control) ? ticked.map((other) => other.value) : control.value;
    });
    return changes;
  }

  function arrange(form) {
    all("[data-only]", form).forEach((part) => {
      const chosen = all("input:checked, select", form).filter((control) => !control.closest("[hidden]"));
      part.hidden = !chosen.some((control) => JSON.parse(part.dataset.only).includes(control.value));
    });
    editable(form).forEach((control) => { control.disabled = Boolean(control.closest("[hidden]")); });
    const unsaved = editable(form).some(isChanged);
    form.classList.toggle("unsaved", unsaved);
    all("[data-discard]", form).forEach((button) => { button.hidden = !unsaved; });
    form.dispatchEvent(new Event("arranged", { bubbles: true }));
  }

  function fit(area) {
    // While a long text is measured the page must not shrink, or it scrolls the button away from under a finger.
    area.form.style.minHeight = area.form.offsetHeight + "px";
    area.style.height = "";
    if (area.scrollHeight > area.clientHeight) area.style.height = area.scrollHeight + 2 + "px";
    area.form.style.minHeight = "";
  }

  function edited(form) {
    arrange(form);
    const key = form.dataset.key, values = changesIn(form);
    if (!key || JSON.stringify(values) === JSON.stringify(drafts[key] ? drafts[key].values : {})) return;
    const written = editable(form).filter((control) => isWritten(control) && control.name in values);
    const draft = { values, written: written.map((control) => control.name), at: Date.now() };
    Object.assign(draft, { title: form.getAttribute("aria-label"), place: here() });
    keep(key, Object.keys(values).length ? draft : undefined);
  }

  function restore(form) {
    const values = (drafts[form.dataset.key] || { values: {} }).values;
    editable(form).filter((control) => control.name in values).forEach((control) => {
      const value = values[control.name];
      if (ticks(control)) control.checked = value.includes(control.value);
      else if (control.tagName !== "SELECT" || all("option", control).some((option) => option.value === value)) control.value = value;
    });
  }

  // Words whose form has gone, as an order's has once the day closes.
  function showStrays() {
    const holder = one("#strays");
    if (!holder) return;
    holder.textContent = "";
    const present = all("form").map((form) => form.dataset.key);
    Object.keys(drafts).filter((key) => !present.includes(key)).forEach((key) => {
      const draft = drafts[key], text = draft.written.map((name) => draft.values[name]).join("\n").trim();
      if (!text || draft.place !== here()) return;
      const card = one("#stray").content.cloneNode(true);
      one("h2 small", card).textContent = draft.title;
      one(".prose", card).textContent = one("[data-copy]", card).dataset.copy = text;
      one("[data-discard]", card).dataset.discard = key;
      holder.append(card);
    });
  }

  // `spared` is being typed in, and has stayed on the page.
  function wake(spared) {
    all("form").filter((form) => form !== spared).forEach((form) => {
      restore(form);
      arrange(form);
      const fold = form.closest("details");
      if (fold && form.classList.contains("unsaved")) fold.open = true;
      all("textarea", form).forEach(fit);
    });
    showStrays();
  }

  // The same until there is an answer or the form is changed, so that the server does it only once.
  function ticket(form) {
    const key = form.dataset.key || new URLSearchParams(new FormData(form)).toString();
    const mark = one("[name=form]", form) ? one("[name=form]", form).value : "";
    const draft = drafts[key] || { values: {}, written: [], at: Date.now() };
    // A bare button whose mark has changed stands for something else.
    if (!draft.once || (draft.mark !== mark && !Object.keys(draft.values).length)) {
      draft.once = Array.from(crypto.getRandomValues(new Uint32Array(3))).join("-");
    }
    draft.mark = mark;
    keep(key, draft);
    return {
      once: draft.once,
      // What was typed after the tap has made another draft, which stays.
      answered(accepted) {
        if (drafts[key] !== draft) return;
        delete draft.once;
        keep(key, accepted || !Object.keys(draft.values).length ? undefined : draft);
      },
    };
  }

  document.addEventListener("input", (event) => {
    edited(event.target.form);
    if (event.target.tagName === "TEXTAREA") fit(event.target);
  });
  document.addEventListener("change", (event) => edited(event.target.form));
  document.addEventListener("toggle", (event) => all("textarea", event.target).forEach(fit), true);
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-discard]");
    if (!button) return;
    const key = button.dataset.discard || button.form.dataset.key;
    if (drafts[key] && drafts[key].written.length && !confirm("写的字不会保留。放弃？")) return;
    keep(key);
    if (button.form) button.form.reset();
    wake();
  });

  return { edited, wake, ticket };
})();
