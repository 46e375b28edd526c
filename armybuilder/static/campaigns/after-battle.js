// Short cuts on the page after a battle. The form works without them.

const form = document.getElementById("after-battle");
const units = /** @type {HTMLElement[]} */ ([...form.querySelectorAll(".fate")]);

const key = `play:${form.dataset.play}`;

/** @returns {{ fallen?: Record<string, number>, facts?: object, entered?: string }} */
function gameOnThisDevice() {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}");
  } catch {
    return {};
  }
}

// A game that is left as it ended must not give its casualties to the next battle too.
function noteGameAsEntered() {
  const game = gameOnThisDevice();
  if (game.facts) localStorage.setItem(key, JSON.stringify({ ...game, entered: JSON.stringify(game.facts) }));
}

// Where the result was not sent from Play, the game on this device still knows who went down.
function markTheFallen() {
  const { fallen = {}, facts, entered } = gameOnThisDevice();
  if (entered && entered === JSON.stringify(facts)) return;
  const down = units.filter((unit) => fallen[unit.dataset.line] && !unit.matches("[data-sat-out]"));
  for (const unit of down) {
    unit.classList.add("fallen");
    unit.querySelector(".fell").removeAttribute("hidden");
    unit.querySelector(".fell span")?.replaceChildren(String(fallen[unit.dataset.line]));
    unit.querySelector(".injury").setAttribute("open", "");
  }
  document.getElementById("units").prepend(...down);
}

function addOneForAll() {
  for (const unit of units.filter((each) => !each.matches("[data-sat-out]"))) {
    const field = /** @type {HTMLInputElement} */ (unit.querySelector("[name*='-tally-']"));
    field.value = String((Number(field.value) || 0) + 1);
  }
}

if (form.matches("[data-asks-device]")) markTheFallen();
form.addEventListener("submit", noteGameAsEntered);
const forAll = document.getElementById("for-all");
forAll?.removeAttribute("hidden");
forAll?.querySelector("button").addEventListener("click", addOneForAll);
