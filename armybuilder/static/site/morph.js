// Makes part of the page match new HTML in place, so that focus, typed text and a button under the thumb survive.

/** @param {Node} node */
const idOf = (node) => (node instanceof Element && node.getAttribute("id")) || "";

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function update(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  // A fold stays as the player left it, unless something inside now needs them.
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" || fresh.hasAttribute("data-attention")) old.setAttribute(name, value);
  }
  matchChildren(old, fresh);
}

/**
 * @param {Element} old
 * @param {ParentNode} fresh
 */
function matchChildren(old, fresh) {
  let here = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    let match = here;
    while (match && (match.nodeName !== wanted.nodeName || idOf(match) !== idOf(wanted))) {
      match = idOf(wanted) ? match.nextSibling : null;
    }
    if (!match) {
      old.insertBefore(wanted, here);
      continue;
    }
    if (match === here) here = here.nextSibling;
    else old.insertBefore(match, here);
    if (!(match instanceof Element && wanted instanceof Element)) match.nodeValue = wanted.nodeValue;
    else if (!match.isEqualNode(wanted)) update(match, wanted);
  }
  while (here) {
    const gone = here;
    here = here.nextSibling;
    gone.remove();
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} html
 */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  matchChildren(element, template.content);
}
