// A number that is being typed over a stepper's count. It is kept apart from its field, which may be redrawn.

/** @type {TypedNumber | null} */
let typed = null;
let isRedrawing = false;

/** @param {string} id */
const fieldOf = (id) => /** @type {Field | null} */ (document.getElementById(id));

/**
 * A field's name ends with the count that it shows, so the name at the first key says what the player typed over.
 * @param {Field} field
 */
export function noteTyping({ id, name, value }) {
  typed = { id, name: typed?.id === id ? typed.name : name, text: value.trim() };
}

// Ends the typing. A field that was emptied asks for nothing.
export function finish() {
  const number = isRedrawing ? null : typed;
  if (!number) return null;
  typed = null;
  return number.text ? number : null;
}

export function cancel() {
  typed = null;
}

/** @param {TypedNumber} number */
export const tapFor = ({ name, text }) => `${name} ${encodeURIComponent(text)}`;

/**
 * The player's own change is no surprise to a number that they typed after it.
 * @param {TypedNumber[]} unsent
 */
export function followOwnChange(unsent) {
  for (const number of typed ? [...unsent, typed] : unsent) number.name = fieldOf(number.id)?.name ?? number.name;
}

/**
 * Each field follows the server, unless its number is still being typed or sent.
 * @param {TypedNumber[]} unsent
 */
export function show(unsent) {
  if (isRedrawing) return;
  for (const field of document.querySelectorAll(".count input")) {
    const own = typed?.id === field.id ? typed : unsent.findLast(({ id }) => id === field.id);
    const text = own?.text ?? field.defaultValue;
    if (field.value.trim() !== text) field.value = text;
  }
}

/**
 * A field that is moved or replaced loses the focus for a moment, which must not send half a number.
 * @param {Action} redraw
 */
export function whileRedrawn(redraw) {
  const { id, value, selectionStart, selectionEnd } = /** @type {Field} */ (document.activeElement);
  isRedrawing = true;
  redraw();
  const field = id.startsWith("count-at-") ? fieldOf(id) : null;
  field?.focus({ preventScroll: true });
  if (field && typed) {
    field.value = value;
    field.setSelectionRange(selectionStart, selectionEnd);
  } else if (field) {
    field.value = field.defaultValue;
    field.select();
  }
  isRedrawing = false;
}
