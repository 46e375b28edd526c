// Redraws the chosen unit's card as a presentation is edited. All that it does, the form's own buttons do too.

const form = document.querySelector("#content-main > form");
const sample = document.getElementById("sample");
const unsaved = document.getElementById("unsaved");
const CHOOSERS = ["faction", "unit"];
let isLeaving = false;
let isBusy = false;
let isBehind = false;
let timer = 0;

async function draw() {
  const response = await fetch(location.pathname, {
    method: "POST",
    body: new FormData(form),
    headers: { Accept: "application/json" },
  });
  const drawn = document.createElement("div");
  drawn.innerHTML = (await response.json()).html;
  // The old card stays until the new one has arrived.
  await drawn.querySelector("img")?.decode();
  sample.replaceChildren(...drawn.childNodes);
}

function sayFailed() {
  const warning = Object.assign(document.createElement("p"), { className: "warning" });
  warning.textContent = sample.dataset.failed;
  sample.replaceChildren(warning);
}

async function refresh() {
  isBehind = true;
  if (isBusy) return;
  isBusy = true;
  sample.ariaBusy = "true";
  while (isBehind) {
    isBehind = false;
    await draw().catch(sayFailed);
  }
  sample.ariaBusy = "false";
  isBusy = false;
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "q" || CHOOSERS.includes(target.name)) return;
  unsaved.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(refresh, 300);
});
// Another unit has other names to list, so it takes a new page.
form.addEventListener("change", ({ target }) => {
  if (CHOOSERS.includes(target.name)) document.getElementById("show").click();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "q") return;
  event.preventDefault();
  document.getElementById("find").click();
});
form.addEventListener("submit", () => {
  isLeaving = true;
});
addEventListener("beforeunload", (event) => isLeaving || unsaved.hidden || event.preventDefault());
