// Keeps the keyboard's place in view when the control that had it is taken off the page.

/** @param {Element} element */
const isShown = (element) => element.getClientRects().length > 0;

/**
 * Links and folds come before buttons, so that a second press of Enter changes nothing.
 * @param {(Element | null)[]} places
 * @param {{ scroll: boolean }} options
 */
export function focusWithin(places, { scroll }) {
  for (const place of places) {
    if (!place?.isConnected) continue;
    for (const control of [...place.querySelectorAll("a[href], summary"), ...place.querySelectorAll("button")]) {
      control.focus({ preventScroll: true });
      if (document.activeElement !== control) continue;
      if (scroll) control.scrollIntoView({ block: "nearest" });
      return;
    }
  }
}

/**
 * From the nearest to the furthest. A line that goes is stood in for by its neighbours.
 * @param {Element} element
 */
function placesAround(element) {
  const places = [];
  for (let place = element.parentElement; place; place = place.parentElement) {
    places.push(place);
    if (place.matches(".line")) places.push(place.nextElementSibling, place.previousElementSibling);
  }
  return places;
}

/** @param {Action} change */
export function keepingFocus(change) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const places = placesAround(focused);
  const scroll = focused.matches(":focus-visible");
  change();
  if (!isShown(focused)) focusWithin(places, { scroll });
  else if (document.activeElement === document.body) focused.focus({ preventScroll: true });
}
