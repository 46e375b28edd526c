// The bar that shows how far a community game has got.

export const working = document.getElementById("working");
const status = working.querySelector("[role=status]");
const bar = working.querySelector("progress");

/** @param {LoadProgress} progress */
export function showProgress({ doing, done = 0, total }) {
  status.textContent = `${doing}…`;
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}
