// Posts the unsaved form as it changes, and shows the card or map that the server draws from it.

const form = document.querySelector("#content-main > form");
const preview = document.getElementById("preview");
const [status, picture] = [preview.querySelector("p"), preview.querySelector("div")];
let busy = false;
let changed = false;
let timer = 0;

/**
 * @param {string} message
 * @param {boolean} isWarning
 */
function say(message, isWarning) {
  status.textContent = message;
  status.classList.toggle("warning", isWarning);
}

async function draw() {
  const response = await fetch(preview.dataset.url, {
    method: "POST",
    body: new FormData(form),
    headers: { Accept: "application/json" },
  });
  preview.classList.toggle("stale", !response.ok);
  if (response.headers.has("X-Cards")) {
    const cards = Number(response.headers.get("X-Cards"));
    URL.revokeObjectURL(picture.querySelector("img")?.src);
    picture.replaceChildren(
      Object.assign(new Image(), { src: URL.createObjectURL(await response.blob()), alt: "The card" }),
    );
    say(cards > 1 ? `This needs a second card: ${cards} in all.` : "It fits one poker card.", cards > 1);
  } else {
    const answer = await response.json();
    if (answer.svg) picture.innerHTML = answer.svg;
    say(answer.detail, !response.ok);
  }
}

async function refresh() {
  changed = true;
  if (busy) return;
  busy = true;
  while (changed) {
    changed = false;
    await draw().catch(() => say("The preview could not be made. Your form is untouched.", true));
  }
  busy = false;
}

function soon() {
  clearTimeout(timer);
  timer = setTimeout(refresh, 300);
}

form.addEventListener("input", soon);
form.addEventListener("change", soon);
new MutationObserver(soon).observe(form, { childList: true, subtree: true });
soon();
