// Makes the real PDF as the options change, shows how far it has got, and then shows its pages.

const form = document.getElementById("print");
const preview = document.getElementById("preview");
const status = document.getElementById("print-status");
const bar = document.getElementById("print-progress");
const said = /** @type {Record<string, string>} */ (status.dataset);
const advice = status.textContent.trim();
let busy = false;

/** @param {string} name */
const fieldNamed = (name) => /** @type {Field | null} */ (form.elements.namedItem(name));
const chosen = () => new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)])).toString();

/**
 * @param {string} query
 * @returns {AsyncGenerator<PrintProgress>}
 */
async function* answers(query) {
  const response = await fetch(`progress?${query}`, { headers: { Accept: "application/json" } });
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
  if (unread) yield JSON.parse(unread);
}

/**
 * @param {PrintPages} answer
 * @param {string} query
 */
function showPages({ shown, status: summary, key }, query) {
  const pictures = Array.from({ length: shown }, (_, index) =>
    Object.assign(new Image(), {
      loading: "lazy",
      alt: said.page.replace("{number}", String(index + 1)),
      src: `page-${index + 1}.png?${query}&v=${key}`,
    }),
  );
  preview.replaceChildren(...pictures);
  status.textContent = `${summary} ${advice}`;
}

/** @param {string} query */
async function make(query) {
  status.textContent = said.making;
  bar.value = 0;
  for await (const answer of answers(query)) {
    if (answer.pages) return showPages(answer, query);
    if (answer.detail) {
      preview.replaceChildren();
      status.textContent = answer.detail;
      return;
    }
    bar.value = answer.done;
    const doing = answer.doing ? said.makingPart.replace("{part}", () => answer.doing) : said.making;
    if (status.textContent !== doing) status.textContent = doing;
  }
  throw new Error("The answer was cut off");
}

const isStale = () =>
  ["scenario", "side"].some((name) => {
    const shown = fieldNamed(`shown_${name}`);
    return shown && shown.value !== fieldNamed(name)?.value;
  });

/**
 * Another scenario or side has other parts and units to choose from.
 * @param {string} query
 */
async function rebuild(query) {
  const response = await fetch(`?${query}`);
  // Printing the same query then says what is wrong with it.
  if (!response.ok) return;
  const text = await response.text();
  if (query !== chosen()) return;
  // The head's styles bear another page's nonce, and even parsing them breaks the content policy.
  const page = new DOMParser().parseFromString(text.slice(text.indexOf("<body")), "text/html");
  document.body.className = page.body.className;
  const focused = document.activeElement?.id ?? "";
  for (const id of ["print-title", "print-options"]) document.getElementById(id).replaceWith(page.getElementById(id));
  document.getElementById(focused)?.focus();
}

async function refresh() {
  if (busy) return;
  busy = true;
  bar.hidden = false;
  preview.ariaBusy = "true";
  try {
    for (let made = null; made !== chosen(); ) {
      made = chosen();
      if (isStale()) await rebuild(made);
      if (made === chosen()) await make(made);
    }
    history.replaceState(null, "", `?${chosen()}`);
  } catch {
    preview.replaceChildren();
    status.textContent = said.failed;
  }
  busy = false;
  bar.hidden = true;
  preview.ariaBusy = "false";
}

form.addEventListener("change", refresh);
// Enter in a box would otherwise download.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.type === "number") {
    event.preventDefault();
    refresh();
  }
});

if ("starts" in form.dataset) {
  refresh();
} else {
  const button = preview.querySelector("template").content.querySelector("button");
  button.addEventListener("click", refresh);
  preview.append(button);
}
