// Shows the rule of the injury or the advance that has been picked.

/** @type {Record<string, string>} */
const texts = JSON.parse(document.getElementById("rule-texts").textContent);

document.addEventListener("change", ({ target }) => {
  if (!target.name?.endsWith("-option")) return;
  const text = Object.hasOwn(texts, target.value) ? texts[target.value] : "";
  target.closest("details").querySelector(".rule-text").textContent = text;
});
