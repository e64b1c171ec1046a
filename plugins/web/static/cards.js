// A hand of cards, which fills its form's slots.
"use strict";
(function () {
  const slotsOf = (form) => all(".slot select", form);
  const holds = (slot, value) => value.endsWith(":") ? slot.value.startsWith(value)
    : slot.value === value || slot.value.endsWith(":" + value);

  document.addEventListener("arranged", (event) => {
    const slots = slotsOf(event.target);
    all("[data-card]:not([disabled])", event.target).forEach((card) => {
      card.dataset.order = slots.map((slot, index) => holds(slot, card.dataset.card) ? "①②③④⑤⑥⑦⑧⑨⑩⑪⑫"[index] : "").join("");
    });
  });

  document.addEventListener("click", (event) => {
    const card = event.target.closest("[data-card]");
    if (!card) return;
    // 反击 waits for the card that it is made with.
    const armed = one("[aria-pressed=true]", card.form), value = card.dataset.card;
    if (armed) armed.removeAttribute("aria-pressed");
    const slots = slotsOf(card.form), free = slots.find((slot) => !slot.value);
    const taken = slots.filter((slot) => holds(slot, value)).pop();
    const offers = (slot, wanted) => slot && all("option", slot).some((option) => option.value === wanted);
    if (armed && offers(taken || free, armed.dataset.card + value)) (taken || free).value = armed.dataset.card + value;
    else if (taken && !(free && card.closest(".moves"))) taken.value = "";
    else if (value.endsWith(":")) card.setAttribute("aria-pressed", card !== armed);
    else if (free) free.value = value;
    Forms.edited(card.form);
  });
})();
