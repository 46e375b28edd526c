// A file dropped anywhere on the import page, or chosen, is sent at once.

const form = document.getElementById("import");
const { file, text } = form.elements;

function send() {
  if (file.files.length && !text.value.trim()) form.requestSubmit();
}

file.addEventListener("change", send);
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    file.files = event.dataTransfer.files;
    send();
  });
}
