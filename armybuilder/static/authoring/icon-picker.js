// Opens a searchable sheet of icons for any icon field, those of rows added later included.

const dialog = Object.assign(document.createElement("dialog"), {
  className: "icon-picker",
  ariaLabel: "Choose an icon",
});
dialog.innerHTML = `
  <div class="icon-search">
    <input type="search" placeholder="Search: sword, tank, skull" aria-label="Search the icons">
    <button type="button" class="button" value="">No icon</button>
    <button type="button" class="button" data-close>Close</button>
  </div>
  <p role="status"></p>
  <div class="icon-sheet"></div>`;
document.body.append(dialog);
const search = dialog.querySelector("input");
const status = dialog.querySelector("p");
const sheet = dialog.querySelector(".icon-sheet");
/** @type {HTMLElement} */
let field;
/** @type {Promise<FoundIcons | null>} */
let newest;

/**
 * @param {HTMLElement} within
 * @param {string} words
 * @returns {Promise<FoundIcons>}
 */
async function find(within, words) {
  const response = await fetch(`${within.querySelector("button").dataset.search}?${new URLSearchParams({ q: words })}`);
  return response.json();
}

/** @param {Icon} icon */
function choice({ name, path }) {
  const button = Object.assign(document.createElement("button"), { type: "button", value: name });
  button.append(field.querySelector("svg").cloneNode(true), name);
  button.querySelector("path").setAttribute("d", path);
  return button;
}

async function showMatches() {
  const asked = find(field, search.value).catch(() => null);
  newest = asked;
  const answer = await asked;
  if (asked !== newest) return;
  sheet.replaceChildren(...(answer?.icons ?? []).map(choice));
  if (!answer) status.textContent = "The icons could not be fetched. Your form is untouched.";
  else if (!search.value.trim()) status.textContent = "Some that suit a wargame. Search for any of 7,000 more.";
  else if (answer.more) status.textContent = `${answer.more} more match. Add a word.`;
  else
    status.textContent = answer.icons.length
      ? `${answer.icons.length} found.`
      : "None has that name. Try another word.";
}

/** @param {HTMLButtonElement} button */
function choose(button) {
  const input = field.querySelector("input");
  input.value = button.value;
  field.querySelector("path").setAttribute("d", button.querySelector("path")?.getAttribute("d") ?? "");
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {Field} input */
async function showTyped(input) {
  const [typedIn, name] = [input.closest(".icon-field"), input.value];
  const answer = await find(typedIn, name).catch(() => null);
  const path = answer?.icons.find((icon) => icon.name === name.trim().toLowerCase())?.path;
  if (input.value === name) typedIn.querySelector("path").setAttribute("d", path ?? "");
}

search.addEventListener("input", showMatches);
dialog.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.hasAttribute("value")) choose(button);
  if (button) dialog.close();
});
document.addEventListener("click", ({ target }) => {
  if (!target.closest(".icon-field button")) return;
  field = target.closest(".icon-field");
  search.value = "";
  dialog.showModal();
  showMatches();
});
document.addEventListener("change", ({ target }) => target.matches(".icon-field input") && showTyped(target));
