// After Back the browser fills the fields in again, and none of that may lie hidden in a closed fold.
addEventListener("pageshow", () =>
  setTimeout(() => {
    for (const field of document.querySelectorAll(".own-row :is(input, textarea)")) {
      const isText = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
      if (isText && field.value) field.closest("details")?.setAttribute("open", "");
    }
  }),
);
