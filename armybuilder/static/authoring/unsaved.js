// Asks before a page with unsaved typing is left.

const form = document.querySelector("#content-main > form");
let isUnsaved = false;

form.addEventListener("input", ({ target }) => {
  isUnsaved ||= Boolean(target.name);
});
form.addEventListener("submit", () => {
  isUnsaved = false;
});
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
