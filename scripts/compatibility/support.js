// What the oldest browsers that the manual promises can do, by MDN's compatibility data.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
export const OLDEST = "16.4";
const BROWSERS = ["safari", "safari_ios"];

const isReached = (version) => version.replace("≤", "").localeCompare(OLDEST, "en", { numeric: true }) <= 0;

function covers(span, prefix) {
  if (!span.version_added || span.flags || span.alternative_name || span.prefix !== prefix) return false;
  return isReached(span.version_added) && !(span.version_removed && isReached(span.version_removed));
}

export function isSupported(feature, prefix = undefined) {
  return BROWSERS.every((browser) => [feature.__compat.support[browser]].flat().some((span) => covers(span, prefix)));
}

// A name can stand for several features, as `size` does. It is lacking only if every one of them is.
export function isLacking(features) {
  const known = features.filter((feature) => feature?.__compat);
  return known.length > 0 && !known.some((feature) => isSupported(feature));
}
