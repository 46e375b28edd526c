// The names of a game's facts, and what becomes of them when a roster is edited.

import { clearFacts, fact, game } from "store";

export const turn = () => 1 + (fact("turns") ?? 0);
export const scoreFact = (side, name) => `score/${side}/${name}`;
export const activatedFact = (unit) => `${unit.id}/activated`;
export const isActivation = (name) => /^(mine|theirs)\/[^/]+\/[^/]+\/activated$/.test(name);
export const downFact = (figure) => `${figure.id}/down`;
export const lostFact = (figure, track) => `${figure.id}/lost/${track.id}`;
export const markerFact = (bearer, name) => `${bearer.id}/marker/${name}`;

/** Each copy of each line is a unit. Both players may field the same roster, so the side is part of its id. */
export function unitsOf(side, army) {
  return army.lines.flatMap((line) =>
    line.numbers.map((number, copy) => {
      const id = `${side}/${army.id}/${line.id}.${copy}`;
      const isSquad = line.figures.length > 1;
      const figures = line.figures.map((figure, place) => {
        const token = isSquad ? `${number}.${place + 1}` : `${number}`;
        return { ...figure, id: `${id}/${figure.id}`, token, label: `${figure.name || line.title} ${token}` };
      });
      return { id, line, number, figures, isSquad, label: `${line.title} ${number}` };
    }),
  );
}

function moveFacts(from, to) {
  const moved = (name) => (name.startsWith(`${from}/`) ? to + name.slice(from.length) : name);
  game.facts = Object.fromEntries(Object.entries(game.facts).map(([name, value]) => [moved(name), value]));
  for (const step of game.steps) step.earlier = step.earlier.map(([name, value]) => [moved(name), value]);
}

/**
 * Units and members that remain keep their facts, and those that have left the roster lose them. Copies split off a
 * line take theirs to the new one. A page that is older than the last one seen changes nothing.
 */
export function followEdits(side, army, units) {
  const name = `${side}/${army.id}`;
  const known = game.armies[name] ?? { version: 0, units: [] };
  if (army.version < known.version) return;
  const now = units.map(({ id, line }) => ({ id, line: line.id, kind: line.kind }));
  const newcomers = now.filter((unit) => !known.units.some((old) => old.line === unit.line));
  for (const old of known.units.filter(({ id }) => !now.some((unit) => unit.id === id))) {
    const lineRemains = now.some((unit) => unit.line === old.line);
    const heir = lineRemains ? newcomers.findIndex((unit) => unit.kind === old.kind) : -1;
    if (heir >= 0) moveFacts(old.id, newcomers.splice(heir, 1)[0].id);
    else clearFacts((each) => each.startsWith(`${old.id}/`));
  }
  for (const unit of units) {
    const parts = [activatedFact(unit), markerFact(unit, ""), ...unit.figures.map(({ id }) => `${id}/`)];
    clearFacts((each) => each.startsWith(`${unit.id}/`) && !parts.some((part) => each.startsWith(part)));
  }
  game.armies[name] = { version: army.version, units: now };
}
