// The check of scripts and styles finds what Safari 16.4 lacks, and passes what it has. scripts/lint runs this.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

const CHECK = fileURLToPath(new URL("../../scripts/compatibility/check.js", import.meta.url));

// Each line, and whether it is too new.
const SCRIPT = [
  ["Map.groupBy([], String);", true],
  ["const { withResolvers } = Promise;", true],
  ["new Set().union(new Set());", true],
  ["const isShown = (element) => element.checkVisibility();", true],
  ["AbortSignal.any([]);", true],
  ["URL.canParse('/');", true],
  ["requestIdleCallback(() => {});", true],
  ["[1].values().map(String);", true],
  ["document.addEventListener('scrollend', () => {});", true],
  ["/[a--b]/v.test('');", true],
  ["[1].toSorted().map(String).findLast(Boolean);", false],
  ["AbortSignal.timeout(1);", false],
  ["const own = { groupBy() {} }; own.groupBy();", false],
];
const STYLES = [
  ["a { color: light-dark(red, blue); }", true],
  [":root { --ink: light-dark(red, blue); }", true],
  ["a { text-wrap: balance; }", true],
  ["a { align-items: safe center; }", true],
  ["a { & b { color: red; } }", true],
  ["a { b { color: red; } }", true],
  ["a:popover-open { color: red; }", true],
  ["@starting-style { a { opacity: 0; } }", true],
  ["a { width: 1cap; }", true],
  ["a { backdrop-filter: none; }", true],
  ["a { -webkit-backdrop-filter: none; backdrop-filter: none; }", false],
  ["a:has(b) { color: color-mix(in srgb, red, blue); height: 100dvh; cursor: pointer; }", false],
];

for (const [name, lines] of [
  ["sample.js", SCRIPT],
  ["sample.css", STYLES],
]) {
  test(`the lines of ${name} that are too new are reported, and no others`, () => {
    const folder = mkdtempSync(join(tmpdir(), "compatibility-"));
    writeFileSync(join(folder, name), lines.map(([text]) => text).join("\n"));
    const { status, stdout } = spawnSync(process.execPath, [CHECK, join(folder, name)], { encoding: "utf8" });
    rmSync(folder, { recursive: true });
    assert.deepEqual(
      lines.map(([text], place) => [text, stdout.includes(`${name}:${place + 1}:`)]),
      lines,
    );
    assert.equal(status, 1);
  });
}
