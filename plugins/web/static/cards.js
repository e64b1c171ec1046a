// A hand of cards, which fills its form's slots.
"use strict";
document.addEventListener("arranged", (event) => {
  const played = all(".slot select", event.target).map((slot) => slot.value.split(":").pop());
  all("[data-card]", event.target).forEach((card) => card.classList.toggle("played", played.includes(card.dataset.card)));
});
document.addEventListener("click", (event) => {
  const card = event.target.closest("[data-card]");
  if (!card) return;
  const slots = all(".slot select", card.form);
  const taken = !card.classList.contains("plain") && slots.find((slot) => slot.value === card.dataset.card);
  const free = slots.find((slot) => !slot.value);
  if (taken) taken.value = "";
  else if (free) free.value = card.dataset.card;
  Forms.edited(card.form);
});
