// The buttons under each unit's stats, and the strip that leads to each unit.

import { activatedFact, markerFact } from "./facts.js";
import { isDown, isWipedOut, left, life, sum, tracksOf, wholeLife, woundsOf } from "./figures.js";
import { fact } from "./game.js";
import { byId, counter, grouped, html, icon, show } from "./markup.js";

const FEWEST_LINES_TO_JUMP = 6;

/**
 * @param {string} action
 * @param {Unit} unit
 * @param {Figure} [figure]
 */
const about = (action, unit, figure) =>
  html`data-do="${action}" data-unit="${unit.id}" data-figure="${figure ? unit.figures.indexOf(figure) : -1}"`;

/**
 * @param {Unit} unit
 * @param {Figure} figure
 */
function trackCounters(unit, figure) {
  return tracksOf(figure).map((track, place) =>
    counter({
      names: html`${about("track", unit, figure)} data-track="${place}"`,
      label: `${figure.label} ${track.name}`,
      value: left(figure, track),
      top: track.top,
      caption: `of ${track.top} ${track.name}`,
    }),
  );
}

/** @param {Unit} unit */
function squadCounter(unit) {
  const wounds = woundsOf(unit.figures[0]);
  const top = sum(unit.figures.map(wholeLife));
  const name = wounds && top !== unit.figures.length ? wounds.name : "models";
  const value = sum(unit.figures.map(life));
  const label = `${unit.label} ${name}`;
  return counter({ names: about("squad", unit), label, value, top, caption: `of ${top} ${name}`, canType: false });
}

/**
 * @param {string} action
 * @param {Unit} unit
 * @param {string} word
 * @param {string} path
 * @param {boolean} isOn
 */
function toggle(action, unit, word, path, isOn) {
  return html`<button class="toggle ${action}" ${about(action, unit)} aria-pressed="${isOn}"
    aria-label="${word}: ${unit.label}">${icon(path)}${word}</button>`;
}

/**
 * @param {Unit} unit
 * @param {Figure} figure
 */
function chip(unit, figure) {
  const isCounted = wholeLife(figure) !== 1;
  const state = isDown(figure) ? "down" : isCounted ? `${life(figure)} of ${wholeLife(figure)}` : "standing";
  const look = isDown(figure) ? "fallen" : life(figure) < wholeLife(figure) ? "hurt" : "";
  const wounds = isCounted ? html`<small>${life(figure)}/${wholeLife(figure)}</small>` : "";
  return html`<button class="chip ${look}" ${about("figure", unit, figure)}
    aria-label="${figure.label}: ${state}">${figure.token}${wounds}</button>`;
}

/**
 * @param {Unit} unit
 * @param {Figure} figure
 */
function memberRow(unit, figure) {
  return html`<div class="member">
    <button class="chip ${isDown(figure) ? "fallen" : ""}" ${about("figure-down", unit, figure)}
      aria-pressed="${isDown(figure)}" aria-label="Down: ${figure.label}">${figure.token}</button>
    ${trackCounters(unit, figure)}
  </div>`;
}

/**
 * A member is one button, unless it has more to count than its wounds.
 * @param {Unit} unit
 */
function members(unit) {
  /** @param {Figure} figure */
  const hasMore = (figure) => tracksOf(figure).some((track) => track.id !== woundsOf(figure)?.id);
  const draw = unit.figures.some(hasMore) ? memberRow : chip;
  const kinds = grouped(unit.figures, (figure) => figure.name).map(([name, figures]) => {
    const heading = name ? html`<small>${name}</small>` : "";
    return html`<div class="kind">${heading}<div>${figures.map((figure) => draw(unit, figure))}</div></div>`;
  });
  return html`<div class="members">${kinds}</div>`;
}

/**
 * @param {Unit} unit
 * @param {Marker[]} markers
 */
function tags(unit, markers) {
  const found = [];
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
  const counters = unit.isSquad ? squadCounter(unit) : trackCounters(unit, unit.figures[0]);
  const look = isWipedOut(unit) ? "fallen" : isActivated ? "activated" : "";
  return html`<div class="copy ${look}" role="group" aria-label="${unit.label}">
    <b class="token">${unit.number}</b>
    <span class="counters">${counters}</span>
    <span class="toggles">
      ${toggle("activate", unit, "Acted", icons.done, isActivated)}
      ${toggle("down", unit, "Down", icons.down, isWipedOut(unit))}
      <button class="toggle" ${about("mark", unit)} aria-haspopup="dialog"
        aria-label="Mark ${unit.label}">${icon(icons.mark)}Mark</button>
    </span>
    ${tags(unit, markers)}${unit.isSquad ? members(unit) : ""}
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
    <b>${line.numbers[0]}</b> ${line.title}</button>`;
}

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
  }
  const jumps = lines.length < FEWEST_LINES_TO_JUMP ? [] : lines.map(([line, copies]) => jump(side, line, copies));
  show(byId(`${side}-jumps`), jumps);
}
