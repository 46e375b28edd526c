// Keeps the treasury that would be left in view while prices are typed. The site does the real sum.

const basket = document.querySelector(".basket");
const shown = document.getElementById("afterwards");

/** @param {HTMLElement} row */
function fundsOf(row) {
  const way = /** @type {Field | null} */ (row.querySelector(".way select"))?.value ?? row.dataset.way;
  if (way !== "buy" && way !== "sell") return way === "refund" || way === "collect" ? Number(row.dataset.worth) : 0;
  const field = /** @type {Field | null} */ (row.querySelector(".price [name$='-']"));
  const price = Number((field?.value.trim() || row.dataset.usual).replace(/[ .,](?=\d{3}\b)/g, "").replace(",", "."));
  return way === "buy" ? -price : price;
}

function showFunds() {
  const rows = [...basket.querySelectorAll("[data-way]")];
  const left = rows.reduce((sum, row) => sum + fundsOf(row), Number(basket.dataset.funds));
  shown.hidden = Number.isNaN(left);
  shown.classList.toggle("short", left < 0);
  shown.querySelector("b").textContent = left.toLocaleString(document.documentElement.lang);
}

if (shown) {
  basket.addEventListener("input", showFunds);
  showFunds();
}
