// Sends the forms that load a community game, shows how far the server has got, and then what it found.

const working = document.getElementById("working");
const status = working.querySelector("[role=status]");
const bar = working.querySelector("progress");
const found = document.getElementById("found");
const sources = document.getElementById("sources");

/** @param {LoadProgress} progress */
function showProgress({ doing, done = 0, total }) {
  status.textContent = `${doing}…`;
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

/** @param {string} text */
function showProblem(text) {
  found.replaceChildren(
    Object.assign(document.createElement("p"), { className: "errornote", role: "alert", textContent: text }),
  );
  found.focus();
}

/**
 * @param {XMLHttpRequest} request
 * @returns {LoadProgress | null}
 */
function lastAnswer(request) {
  if (request.getResponseHeader("Content-Type") !== "application/x-ndjson") return null;
  return JSON.parse(request.responseText.split("\n").at(-2) ?? "null");
}

/** @param {XMLHttpRequest} request */
function failure(request) {
  if (request.status === 413) return "The server, or a proxy in front of it, refuses a file of this size.";
  if (request.status === 403 || request.responseURL.includes("/login/")) return "You are signed out. Reload this page.";
  return "The answer was cut off. Check your connection, and try again.";
}

/** @param {XMLHttpRequest} request */
function finish(request) {
  const html = lastAnswer(request)?.html;
  if (!html) return showProblem(`Nothing was changed. ${failure(request)}`);
  found.innerHTML = html;
  found.focus();
}

/**
 * Unlike fetch, this tells how much of an upload has gone.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
function send(form, button) {
  const request = new XMLHttpRequest();
  request.open("POST", location.pathname);
  request.setRequestHeader("Accept", "application/x-ndjson");
  request.upload.onprogress = (event) => showProgress({ doing: "Sending", done: event.loaded, total: event.total });
  request.onprogress = () => {
    const answer = lastAnswer(request);
    if (answer?.doing) showProgress(answer);
  };
  request.onload = request.onerror = () => finish(request);
  request.onloadend = () => {
    working.hidden = true;
    sources.hidden = false;
  };
  working.querySelector("button").onclick = () => request.abort();
  request.send(new FormData(form, button));
  found.replaceChildren();
  showProgress({ doing: "Starting" });
  working.hidden = false;
  sources.hidden = true;
}

sources.addEventListener("submit", (event) => {
  event.preventDefault();
  const input = event.target.elements.file;
  const most = Number(input?.dataset.mostBytes);
  if (input?.files && input.files[0].size > most)
    return showProblem(`A community game is at most ${most >> 20} MB zipped, and this is more.`);
  send(event.target, event.submitter);
});
sources.querySelector("[data-starts-itself]")?.requestSubmit();
