// What the templates promise the scripts. An element that is not named here is a plain HTMLElement.
// A look-up is typed as finding its element or data attribute. The browser tests check that it does.

/** A select or a textarea is typed as an input too: scripts use only what the three share, or ask first. */
type Field = HTMLInputElement & { form: HTMLFormElement };

interface ElementsById {
  "another-side": HTMLTemplateElement;
  attacker: HTMLSelectElement;
  bearer: HTMLSelectElement;
  edit: HTMLFormElement;
  "find-faction": HTMLInputElement;
  import: HTMLFormElement;
  marking: HTMLDialogElement;
  "opponent-link": HTMLInputElement;
  "outbox-sentences": HTMLTemplateElement;
  print: HTMLFormElement;
  "print-progress": HTMLProgressElement;
  "report-form": HTMLFormElement;
  target: HTMLSelectElement;
  tile: HTMLTemplateElement;
  wounds: HTMLSelectElement;
}

interface ElementsBySelector extends HTMLElementTagNameMap {
  "#content-main > form": HTMLFormElement;
  ".count input": Field;
  ".count input:focus": Field;
  ".find-options": HTMLFormElement;
  "[data-autosave]": HTMLFormElement;
  "[data-autosave] :is([type=text], textarea)": Field;
  "[data-autosave] :is(input, select, textarea)": Field;
  "[data-sentences]": HTMLTemplateElement;
  "[data-starts-itself]": HTMLFormElement;
  "[selected]": HTMLOptionElement;
  "a[href], button": HTMLAnchorElement | HTMLButtonElement;
  "form[data-live] select": HTMLSelectElement;
  "input, select, textarea": Field;
  "meta[name=application-name]": HTMLMetaElement;
  "meta[name=outbox]": HTMLMetaElement;
  "select[name=time_zone]": HTMLSelectElement;
  "time[data-offset]": HTMLTimeElement;
}

interface HTMLFormControlsCollection {
  file: HTMLInputElement;
  name: HTMLInputElement;
  shown: HTMLInputElement;
  text: HTMLTextAreaElement;
  version: HTMLInputElement;
}

type Selected<Selector> = Selector extends keyof ElementsBySelector ? ElementsBySelector[Selector] : HTMLElement;

interface ParentNode {
  querySelector<Selector extends string>(selector: Selector): Selected<Selector>;
  querySelectorAll<Selector extends string>(selector: Selector): NodeListOf<Selected<Selector>>;
}

interface Element {
  closest<Selector extends string>(selector: Selector): Selected<Selector>;
}

/** Events that are heard above the control that they come from. */
interface Bubbled {
  change: Event & { target: Field };
  click: MouseEvent & { target: HTMLElement };
  focusin: FocusEvent & { target: Field };
  focusout: FocusEvent & { target: Field };
  input: Event & { target: Field };
  keydown: KeyboardEvent & { target: Field };
  submit: SubmitEvent & { target: HTMLFormElement; submitter: HTMLButtonElement };
}

type Listener<Type extends keyof Bubbled> = (event: Bubbled[Type]) => void;

interface Document {
  getElementById<Id extends keyof ElementsById>(id: Id): ElementsById[Id];
  getElementById(id: string): HTMLElement;
  addEventListener<Type extends keyof Bubbled>(
    type: Type,
    listener: Listener<Type>,
    options?: EventListenerOptions,
  ): void;
}

interface HTMLElement {
  readonly dataset: Record<string, string>;
  addEventListener<Type extends keyof Bubbled>(type: Type, listener: Listener<Type>): void;
}

interface HTMLFormElement {
  addEventListener<Type extends keyof Bubbled>(type: Type, listener: Listener<Type>): void;
}

interface HTMLDialogElement {
  addEventListener<Type extends keyof Bubbled>(type: Type, listener: Listener<Type>): void;
}

interface DocumentFragment {
  getElementById(id: string): HTMLElement;
}

/** From Django's admin. */
interface Window {
  dismissAddRelatedObjectPopup(popup: Window, value: string, label: string, ...rest: unknown[]): void;
  django?: { jQuery(whenReady: () => void): void };
}
