// Starts the builder: its plain forms and links go through the queue, with no page load.

import { focusWithin } from "./focus.js";
import * as numbers from "./numbers.js";
import * as queue from "./queue.js";
import { edit, reveal, turnToTab } from "./regions.js";
import * as typing from "./typing.js";

/** @type {HTMLElement | null} */
let lastTapped = null;
const numbersForm = document.getElementById("numbers");

/** @param {HTMLFormElement} form */
function search(form) {
  const values = [.../** @type {Iterable<string[]>} */ (new FormData(form))];
  queue.refresh(
    form.matches(".find-options") ? values.filter(([name]) => name === "option") : [...values, ["page", "1"]],
  );
}

/**
 * @param {HTMLAnchorElement} link
 * @param {Bubbled["click"]} event
 */
function follow(link, event) {
  if (!link.matches(".tab, [data-live]")) return queue.afterTaps(event, () => location.assign(link.href));
  event.preventDefault();
  if (link.matches(".tab")) {
    queue.remember([["tab", link.dataset.tab]]);
    return turnToTab();
  }
  const { searchParams, hash } = new URL(link.href);
  // A search of one line's options must hide nothing of the line that is opened next.
  if (searchParams.has("open") && location.search.includes("option=")) {
    searchParams.set("option", "");
    document.querySelector(".find-options")?.reset();
  }
  if (link.closest(".pages"))
    return queue.refresh([["page", searchParams.get("page") ?? "1"]], () => reveal("search", "start"));
  // A row that is tapped stays under the thumb, though another above it may have closed.
  if (link.matches(".face")) return queue.refresh(searchParams, () => reveal(hash.slice(1), "nearest"));
  queue.refresh(searchParams, () => {
    reveal(hash.slice(1), "start");
    focusWithin([document.getElementById(hash.slice(1))], { scroll: false });
  });
}

function endNumber() {
  queue.sendNumber();
  queue.showNumbers();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-taps], [data-live]")) event.preventDefault();
  if (form === edit) queue.tap(event.submitter);
  else if (form === numbersForm) queue.sendNumber();
  else if (form.matches("[data-autosave]")) queue.save(typing.pathOf(form));
  else if (form.matches("[data-live]")) search(form);
  else queue.afterTaps(event, () => form.requestSubmit(event.submitter));
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[href], button");
  // In a run of taps on one spot, whatever slides into a removed control's place is not what was meant.
  const isRepeat = event.detail > 1 && control instanceof HTMLButtonElement && control.form === edit;
  if (isRepeat && (lastTapped?.isConnected === false || !control.matches(".stepper *, [data-step]")))
    return event.preventDefault();
  lastTapped = control;
  if (control?.matches("[data-retry]")) queue.drain();
  if (control?.matches("[data-restore]")) queue.restore(control.dataset.restore);
  if (control?.matches("[data-leave]")) queue.leaveUnsaved();
  if (control?.matches("[data-dismiss]")) queue.dismiss();
  if (control instanceof HTMLAnchorElement && !event.ctrlKey && !event.metaKey) follow(control, event);
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-live]")) search(target.form);
  if (target.form === numbersForm) numbers.noteTyping(target);
  if (!target.form?.matches("[data-autosave]")) return;
  typing.noteTyping(target);
  queue.keep();
});
document.addEventListener("change", ({ target }) => target.form?.matches("[data-autosave]") && queue.saveTyping());
document.addEventListener("focusin", ({ target }) => target.form === numbersForm && target.select());
document.addEventListener("focusout", ({ target }) => target.form === numbersForm && endNumber());
document.addEventListener("keydown", ({ target, key }) => {
  if (target.form !== numbersForm || !["Enter", "Escape"].includes(key)) return;
  if (key === "Escape") numbers.cancel();
  endNumber();
  target.select();
});
document.addEventListener("visibilitychange", () => (document.hidden ? queue.saveTyping() : queue.refresh()));
addEventListener("online", queue.drain);
addEventListener("beforeunload", (event) => {
  queue.saveTyping();
  if (queue.wouldLoseChanges()) event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => persisted && queue.comeBack());

numbersForm.querySelector("button").remove();
queue.recall();
// Text may have been typed before this script arrived.
for (const field of document.querySelectorAll("[data-autosave] :is([type=text], textarea)")) {
  if (field.value !== field.defaultValue && field === document.activeElement) typing.noteTyping(field);
}
typing.showFields();
queue.saveTyping();
const counted = document.querySelector(".count input:focus");
if (counted && counted.value !== counted.defaultValue) numbers.noteTyping(counted);
queue.showNumbers();
queue.drain();
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (arrival?.type === "back_forward") queue.refresh();
