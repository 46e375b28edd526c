// Files dropped anywhere on the import page, or chosen, are sent at once, unless a list has been pasted too.

const form = document.getElementById("import");
const { file, text } = form.elements;
const clear = document.getElementById("clear-files");

function send() {
  offerToClear();
  if (file.files?.length && !text.value.trim()) form.requestSubmit();
}

file.addEventListener("change", send);
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    file.files = event.dataTransfer.files;
    send();
  });
}

function offerToClear() {
  clear.hidden = !file.files?.length;
}

clear.addEventListener("click", () => {
  file.value = "";
  offerToClear();
  file.focus();
});
// Going back to this page brings back the files that were chosen.
addEventListener("pageshow", offerToClear);
