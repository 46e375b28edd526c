// What the player has typed and the site has not yet taken. It is kept apart from the fields, which come and go.

const unsaved = new Map(); // by a form's path, then by a field's name: { shown, text, refused }

export const pathOf = (form) => new URL(form.getAttribute("action"), location).pathname;

// `shown` is the text that the player began from. By it the site tells a change from an overwriting.
export function noteTyping(field) {
  const path = pathOf(field.form);
  if (!unsaved.has(path)) unsaved.set(path, new Map());
  const fields = unsaved.get(path);
  const shown = fields.get(field.name)?.shown ?? JSON.parse(field.form.elements.shown.value)[field.name];
  fields.set(field.name, { shown, text: field.value, refused: false });
}

export function pathsToSave() {
  return [...unsaved].filter(([, fields]) => [...fields.values()].some((field) => !field.refused)).map(([path]) => path);
}

export function valuesToSave(path) {
  const fields = [...(unsaved.get(path) ?? [])];
  if (!fields.length) return null;
  const shown = Object.fromEntries(fields.map(([name, field]) => [name, field.shown]));
  return { ...Object.fromEntries(fields.map(([name, field]) => [name, field.text])), shown: JSON.stringify(shown) };
}

// The player may have typed on while `sent` was on its way.
export function noteAnswer(path, sent, { refused = [], waiting = [] }) {
  const fields = unsaved.get(path) ?? new Map();
  for (const [name, field] of fields) {
    if (!Object.hasOwn(sent, name)) continue;
    if (refused.includes(name)) field.refused = field.text === sent[name];
    else if (field.text === sent[name]) fields.delete(name);
    else if (!waiting.includes(name)) field.shown = sent[name];
  }
}

export const discardTyping = () => unsaved.clear();

// A field follows the server, after an undo or another device's edit, unless the player is changing it.
export function showFields() {
  for (const field of document.querySelectorAll("[data-autosave] :is(input, select, textarea)")) {
    const saved = field.options ? field.querySelector("[selected]")?.value : field.defaultValue;
    const text = unsaved.get(pathOf(field.form))?.get(field.name)?.text ?? saved;
    if (text !== undefined && field.value !== text) field.value = text;
  }
}
