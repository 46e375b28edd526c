// Shows how much of a community game's zip has been sent, and then goes to the page that follows its loading.

import { showProgress, working } from "./progress.js";

const found = document.getElementById("found");
const sources = document.getElementById("sources");

/** @param {string} text */
function showProblem(text) {
  found.replaceChildren(
    Object.assign(document.createElement("p"), { className: "errornote", role: "alert", textContent: text }),
  );
  found.focus();
}

/** @param {boolean} isSending */
function showSending(isSending) {
  working.hidden = !isSending;
  sources.hidden = isSending;
}

/** @param {XMLHttpRequest} request */
function failure(request) {
  if (request.status === 413) return "The server, or a proxy in front of it, refuses a file of this size.";
  if (request.status === 403 || request.responseURL.includes("/login/")) return "You are signed out. Reload this page.";
  return request.response?.detail ?? "The upload was cut off. Check your connection, and try again.";
}

/**
 * Unlike fetch, this tells how much of an upload has gone.
 * @param {HTMLFormElement} form
 */
function upload(form) {
  const request = new XMLHttpRequest();
  request.open("POST", location.pathname);
  request.responseType = "json";
  request.setRequestHeader("Accept", "application/json");
  request.upload.onprogress = (event) => showProgress({ doing: "Sending", done: event.loaded, total: event.total });
  request.onload = request.onerror = () => {
    if (request.response?.state) location.assign(request.responseURL);
    else showProblem(`Nothing was changed. ${failure(request)}`);
  };
  request.onloadend = () => showSending(Boolean(request.response?.state));
  working.querySelector("button").onclick = () => request.abort();
  request.send(new FormData(form));
  found.replaceChildren();
  showProgress({ doing: "Sending" });
  showSending(true);
}

sources.addEventListener("submit", (event) => {
  const input = event.target.elements.file;
  if (!input?.files) return;
  event.preventDefault();
  const most = Number(input.dataset.mostBytes);
  if (input.files[0].size > most) showProblem(`A community game is at most ${most >> 20} MB zipped, and this is more.`);
  else upload(event.target);
});
addEventListener("pageshow", (event) => event.persisted && showSending(false));

const update = sources.querySelector("[data-starts-itself]");
if (update) {
  // Or Back would start it again.
  history.replaceState(null, "", location.pathname);
  update.requestSubmit();
}
