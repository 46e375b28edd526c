// Two short cuts on the page after a battle. The form works without them.

const form = document.getElementById("after-battle");
const units = /** @type {HTMLElement[]} */ ([...form.querySelectorAll(".fate")]);

/**
 * Where the result was not sent from Play, the game on this device still knows who went down.
 * @returns {Record<string, number>}
 */
function fallenOnThisDevice() {
  try {
    return JSON.parse(localStorage.getItem(`play:${form.dataset.play}`) ?? "{}").fallen ?? {};
  } catch {
    return {};
  }
}

function markTheFallen() {
  const fallen = fallenOnThisDevice();
  const down = units.filter((unit) => fallen[unit.dataset.line]);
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

if (form.dataset.play) markTheFallen();
const forAll = document.getElementById("for-all");
forAll?.removeAttribute("hidden");
forAll?.querySelector("button").addEventListener("click", addOneForAll);
