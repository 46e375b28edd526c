// Narrows the reference cards to one kind or phase.

import { byId } from "./markup.js";

const cards = byId("cards");

cards?.addEventListener("click", (event) => {
  const chosen = /** @type {HTMLElement} */ (event.target).closest("[data-kind]");
  if (!chosen) return;
  const { kind } = chosen.dataset;
  for (const button of cards.querySelectorAll("[data-kind]")) button.ariaPressed = String(button === chosen);
  for (const group of cards.querySelectorAll("[data-of-kind]"))
    group.hidden = !["", group.dataset.ofKind].includes(kind);
  if (cards.getBoundingClientRect().top < 0) cards.scrollIntoView();
});
