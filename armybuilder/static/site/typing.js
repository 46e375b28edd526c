// What the player has typed and the site has not yet taken. It is kept apart from the fields, which come and go.

/** @type {Map<string, Map<string, Typed>>} By a form's path, then by a field's name. */
const unsaved = new Map();
/** @type {Set<string>} Forms' paths. */
const justSaved = new Set();

/** @param {HTMLFormElement} form */
export const pathOf = (form) => new URL(form.getAttribute("action") ?? "", location.href).pathname;

const forms = () => document.querySelectorAll("[data-autosave]");

function everyField() {
  /** @type {TypedAt[]} */
  const found = [];
  for (const [path, fields] of unsaved) for (const [name, field] of fields) found.push([path, name, field]);
  return found;
}

/**
 * @param {string} path
 * @param {string} name
 * @param {Typed} field
 */
function put(path, name, field) {
  if (!unsaved.has(path)) unsaved.set(path, new Map());
  unsaved.get(path)?.set(name, field);
}

/**
 * `shown` is the text that the player began from. By it the site tells a change from an overwriting.
 * @param {Field} field
 */
export function noteTyping(field) {
  const path = pathOf(field.form);
  const shown = unsaved.get(path)?.get(field.name)?.shown ?? JSON.parse(field.form.elements.shown.value)[field.name];
  put(path, field.name, { shown, text: field.value, refused: false });
  justSaved.delete(path);
  showMarks();
}

export function pathsToSave() {
  return [...unsaved]
    .filter(([, fields]) => [...fields.values()].some((field) => !field.refused))
    .map(([path]) => path);
}

/** @param {string} path */
export function valuesToSave(path) {
  const fields = [...(unsaved.get(path) ?? [])];
  if (!fields.length) return null;
  const shown = Object.fromEntries(fields.map(([name, field]) => [name, field.shown]));
  return { ...Object.fromEntries(fields.map(([name, field]) => [name, field.text])), shown: JSON.stringify(shown) };
}

/**
 * The player may have typed on while `sent` was on its way.
 * @param {string} path
 * @param {Fields} sent
 * @param {Answer} answer
 */
export function noteAnswer(path, sent, { refused = [], waiting = [], awaits }) {
  const fields = unsaved.get(path) ?? new Map();
  for (const [name, field] of fields) {
    if (!Object.hasOwn(sent, name)) continue;
    if (refused.includes(name)) Object.assign(field, { refused: field.text === sent[name], awaits });
    else if (field.text === sent[name]) fields.delete(name);
    else if (!waiting.includes(name)) field.shown = sent[name];
  }
}

/** @param {string} path */
export function confirmSaved(path) {
  if (!unsaved.get(path)?.size) justSaved.add(path);
  showMarks();
}

export const endConfirmations = () => justSaved.clear();
export const hasRefusals = () => everyField().some(([, , field]) => field.refused);

export function storedValues() {
  /** @type {Record<string, Fields>} */
  const values = {};
  for (const form of forms())
    values[pathOf(form)] = { ...values[pathOf(form)], ...JSON.parse(form.elements.shown.value) };
  return values;
}

/**
 * A tap of the player's own, such as on a usual limit, may change a field. It replaces a text that was refused,
 * and is no other device's change to one that is still being typed.
 * @param {Record<string, Fields>} before
 */
export function followOwnChange(before) {
  const after = storedValues();
  for (const [path, name, field] of everyField()) {
    const [was, now] = [before[path]?.[name], after[path]?.[name]];
    if (was === undefined || now === undefined || was === now) continue;
    if (field.refused) unsaved.get(path)?.delete(name);
    else if (field.shown === was) field.shown = now;
  }
}

// The paths of texts that were refused for want of a line, which is now back.
export function revive() {
  const revived = everyField().filter(([, , field]) => field.awaits && document.getElementById(field.awaits));
  for (const [, , field] of revived) Object.assign(field, { refused: false, awaits: undefined });
  return revived.map(([path]) => path);
}

// What should outlive the page: not a text that the site has turned down for what it says.
export const worthKeeping = () => everyField().filter(([, , field]) => !field.refused || field.awaits);

/** @param {TypedAt[]} kept */
export function replaceTyping(kept = []) {
  unsaved.clear();
  for (const [path, name, field] of kept) put(path, name, field);
}

function showMarks() {
  for (const form of forms()) {
    form.toggleAttribute("data-saved", justSaved.has(pathOf(form)));
    for (const field of form.querySelectorAll("input, select, textarea")) {
      field.ariaInvalid = unsaved.get(pathOf(form))?.get(field.name)?.refused ? "true" : null;
    }
  }
}

// A field follows the server, after an undo or another device's edit, unless the player is changing it.
export function showFields() {
  for (const field of document.querySelectorAll("[data-autosave] :is(input, select, textarea)")) {
    const saved = field.matches("select") ? field.querySelector("[selected]")?.value : field.defaultValue;
    const text = unsaved.get(pathOf(field.form))?.get(field.name)?.text ?? saved;
    if (text !== undefined && field.value !== text) field.value = text;
  }
  showMarks();
}
