// Narrows a game's factions as their name is typed. Without script, the form asks the server.
const field = document.getElementById("find-faction");

/** @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s]/gu, "");

field?.addEventListener("input", () => {
  const words = plain(field.value).split(/\s+/);
  for (const family of document.querySelectorAll(".family")) {
    for (const faction of family.querySelectorAll(".start")) {
      const name = plain(`${family.dataset.family} ${faction.textContent}`).replace(/\s/g, "");
      faction.hidden = !words.every((word) => name.includes(word));
    }
    family.hidden = !family.querySelector(".start:not([hidden])");
  }
  document.getElementById("no-faction").hidden = Boolean(document.querySelector(".family:not([hidden])"));
});
