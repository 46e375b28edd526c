// A number counts as it is typed, since a phone's keypad has no Enter and a tap elsewhere may not take the focus.

/** @type {{ field: Field, series: number } | null} */
let typing = null;

/**
 * Such a field keeps what was typed, even where that is out of range or no number yet.
 * @param {EventTarget} field
 */
export const isBeingTypedIn = (field) => typing?.field === field;

function stop() {
  if (typing) typing.field.value = typing.field.defaultValue;
  typing = null;
}

/**
 * `listener` gets the field, and a name that is the same for each key of one number.
 * @param {(field: Field, series: number) => void} listener
 */
export function onTyped(listener) {
  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".count input")) return;
    if (typing?.field !== target) {
      stop();
      typing = { field: target, series: Math.random() };
    }
    listener(target, typing.series);
  });
}

document.addEventListener("focusin", ({ target }) => target.inputMode === "decimal" && target.select());
document.addEventListener("focusout", stop);
document.addEventListener("change", stop);
document.addEventListener("click", ({ target }) => isBeingTypedIn(target) || stop(), { capture: true });
