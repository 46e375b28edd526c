// Buttons that copy a field. Without this script they stay hidden, and the text can be selected by hand.

const sentences = document.getElementById("clipboard-sentences").dataset;

/** @param {Field} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy"); // the only way on plain HTTP, such as a club's own network
  }
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    const copied = await copy(/** @type {Field} */ (document.getElementById(button.dataset.copy)));
    document.getElementById("announcer").textContent = copied ? sentences.copied : sentences.notCopied;
    button.textContent = copied ? sentences.onTheButton : label;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
