// Fails if a script or style sheet among the arguments uses what the oldest supported Safari lacks.
// Where a page works without a feature, name it in OPTIONAL and say why.

import { readFileSync } from "node:fs";

import { lackingInScripts } from "./scripts.js";
import { lackingInStyles } from "./styles.js";
import { OLDEST } from "./support.js";

// Each name is matched as the start of what is reported.
const OPTIONAL = [
  "cursor", // a phone has no pointer
  "scrollbar-width", // the scroll bar is then the usual one
  "@media (scripting)", // a photo's form then shows its plain field and button too
  "beforeunload", // iOS never asks before a page is left
  "appinstalled", // iOS does not say when the site is put on the home screen
];

const paths = process.argv.slice(2);
const inStyles = (path) => lackingInStyles(readFileSync(path, "utf8")).map((use) => ({ path, ...use }));
const uses = [
  ...lackingInScripts(paths.filter((path) => path.endsWith(".js"))),
  ...paths.filter((path) => path.endsWith(".css")).flatMap(inStyles),
];
const faults = uses.filter(({ name }) => !OPTIONAL.some((start) => name.startsWith(start)));
for (const { path, line, name } of faults) console.log(`${path}:${line}: Safari ${OLDEST} lacks ${name}`);
console.log(`Checked ${paths.length} scripts and style sheets for Safari ${OLDEST}: ${faults.length} faults.`);
process.exitCode = faults.length ? 1 : 0;
