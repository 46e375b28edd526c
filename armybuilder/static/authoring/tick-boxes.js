// Lists of tick boxes get a filter when they are long, and take in a row that the green plus has just made.

const LONG = 20;

for (const list of document.querySelectorAll(".tick-boxes[id]:not(input)")) {
  if (list.children.length < LONG) continue;
  list.prepend(...[...list.children].filter((row) => row.querySelector(":checked")));
  const filter = Object.assign(document.createElement("input"), {
    type: "search",
    placeholder: "Filter",
    ariaLabel: "Filter the choices",
  });
  filter.addEventListener("input", () => {
    for (const row of list.querySelectorAll(":scope > div")) {
      row.hidden =
        !row.textContent.toLowerCase().includes(filter.value.toLowerCase()) && !row.querySelector(":checked");
    }
  });
  filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  list.prepend(filter);
}

const dismiss = window.dismissAddRelatedObjectPopup;
window.dismissAddRelatedObjectPopup = (popup, value, label, ...rest) => {
  const list = document.getElementById(popup.name.replace(/__\d+$/, ""));
  if (!list?.matches(".tick-boxes")) return dismiss(popup, value, label, ...rest);
  const box = Object.assign(document.createElement("input"), {
    type: "checkbox",
    name: list.id.slice(3),
    value,
    checked: true,
  });
  const row = document.createElement("div");
  row.appendChild(document.createElement("label")).append(box, ` ${label}`);
  list.insertBefore(row, list.querySelector("div"));
  popup.close();
};

// The search box of the admin's own picker comes without a label.
window.django?.jQuery(() => document.querySelector(".select2-search__field")?.setAttribute("aria-label", "Search"));
