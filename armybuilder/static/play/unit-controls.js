// The buttons under each unit's stats, and the strip that leads to each unit.

import { activatedFact, markerFact } from "./facts.js";
import { isDown, isWipedOut, left, strength, tracksOf } from "./figures.js";
import { fact } from "./game.js";
import { byId, grouped, html, icon, show } from "./markup.js";
import { about, loneCounters, members, squadCounter } from "./members.js";
import { say } from "./sentences.js";

const FEWEST_LINES_TO_JUMP = 6;

/**
 * @param {string} action
 * @param {Unit} unit
 * @param {string} sentence
 * @param {string} path
 * @param {boolean} isOn
 */
function toggle(action, unit, sentence, path, isOn) {
  return html`<button class="toggle ${action}" ${about(action, unit)} aria-pressed="${isOn}"
    aria-label="${say(`${sentence}-label`, { name: unit.label })}">${icon(path)}${say(sentence)}</button>`;
}

/**
 * Games differ on whether half counts, so the tag tells the two apart. In a skirmish a lone model is merely hurt.
 * @param {Unit} unit
 */
function strengthTag(unit) {
  const share = strength(unit);
  if (!share || share > 0.5 || !(unit.isSquad || ["army", "regiments"].includes(unit.style))) return "";
  return html`<span class="tag weak">${say(share < 0.5 ? "below-half" : "half")}</span>`;
}

/**
 * @param {Unit} unit
 * @param {Marker[]} markers
 */
function tags(unit, markers) {
  const found = [strengthTag(unit)];
  /** @type {Bearer[]} */
  const bearers = unit.isSquad ? [unit, ...unit.figures] : [unit];
  for (const bearer of bearers) {
    for (const marker of markers) {
      const count = fact(markerFact(bearer, marker.name));
      const times = count > 1 ? ` ×${count}` : "";
      if (count) found.push(html`<span class="tag">${icon(marker.icon)}${bearer.token} ${marker.name}${times}</span>`);
    }
  }
  for (const figure of unit.figures.filter((each) => !isDown(each))) {
    for (const track of tracksOf(figure)) {
      if (!track.mark || left(figure, track) > track.mark.at) continue;
      found.push(html`<span class="tag">${unit.isSquad ? figure.token : ""} ${track.mark.label}</span>`);
    }
  }
  return html`<p class="tags">${found}</p>`;
}

/**
 * @param {Unit} unit
 * @param {UnitOptions} options
 */
function controls(unit, { icons, markers }) {
  const isActivated = Boolean(fact(activatedFact(unit)));
  const { beside, under } = unit.isSquad ? { beside: squadCounter(unit), under: members(unit) } : loneCounters(unit);
  const look = isWipedOut(unit) ? "fallen" : isActivated ? "activated" : "";
  return html`<div class="copy ${look}" role="group" aria-label="${unit.label}">
    <b class="token">${unit.number}</b>
    <span class="counters">${beside}</span>
    <span class="toggles">
      ${toggle("activate", unit, "acted", icons.done, isActivated)}
      ${toggle("down", unit, "down", icons.down, isWipedOut(unit))}
      <button class="toggle" ${about("mark", unit)} aria-haspopup="dialog"
        aria-label="${say("mark-label", { name: unit.label })}">${icon(icons.mark)}${say("mark")}</button>
    </span>
    ${under}${tags(unit, markers)}
  </div>`;
}

/**
 * @param {Side} side
 * @param {Line} line
 * @param {Unit[]} units
 */
function jump(side, line, units) {
  const remaining = units.filter((unit) => !isWipedOut(unit));
  const look = !remaining.length ? "fallen" : remaining.every((unit) => fact(activatedFact(unit))) ? "activated" : "";
  return html`<button class="${look}" data-do="jump" data-to="${side}-${line.id}">
    <b>#${line.numbers[0]}</b> ${line.title}</button>`;
}

/** @param {Unit} unit */
const isPlainPlayer = (unit) => unit.style === "team" && !unit.isSquad && !tracksOf(unit.figures[0]).length;

/**
 * @param {Side} side
 * @param {Unit[]} units
 * @param {UnitOptions} options
 */
export function showUnits(side, units, options) {
  const lines = grouped(units, (unit) => unit.line);
  for (const [line, copies] of lines) {
    const drawn = copies.map((unit) => controls(unit, options));
    show(byId(`${side}-${line.id}-copies`), drawn);
    byId(`${side}-${line.id}`).classList.toggle("fallen", copies.every(isWipedOut));
    byId(`${side}-${line.id}`).classList.toggle("player", copies.length === 1 && isPlainPlayer(copies[0]));
  }
  const jumps = lines.length < FEWEST_LINES_TO_JUMP ? [] : lines.map(([line, copies]) => jump(side, line, copies));
  show(byId(`${side}-jumps`), jumps);
}
