// What the site answers to the other scripts, and what the builder keeps while it waits.

type Action = () => void;
type Fields = Record<string, string>;

/** From armybuilder/rosters/views/builder.py. */
type Answer = {
  regions: Record<string, string>;
  counts: Record<string, number>;
  counters: Record<string, string>;
  no_room: number[];
  query: string | null;
  version: number;
  last_tap: string;
  can_undo: boolean;
  tint: string;
  title: string;
  setting: string;
  detail: string;
  refused?: string[];
  waiting?: string[];
  awaits?: string;
};

type OutOfReach = { detail: string; is_deleted?: boolean; is_signed_out?: boolean };
/** `id` and `name` are its field's. */
type TypedNumber = { id: string; name: string; text: string };
/**
 * A tap has `path`, `name` and `value`, and a typed number has `number` too. Typed text has `path` and `name`.
 * A fresh look has none of them.
 */
type Waiting = {
  path?: string;
  name?: string;
  value?: string;
  number?: TypedNumber;
  fields?: Fields | null;
  afterwards?: Action;
};
/** `awaits` is the id of a removed line. */
type Typed = { shown: string; text: string; refused: boolean; awaits?: string };
type TypedAt = [path: string, name: string, field: Typed];

/** Each line of a print's progress has `done` and `doing`, or `detail`, or `pages` and `key`. */
type PrintPages = { pages: number; shown: number; status: string; key: string };
type PrintProgress = PrintPages & { done: number; doing: string; detail?: string };
type LoadProgress = { doing: string; done?: number; total?: number; state?: string };
type Icon = { name: string; path: string };
type FoundIcons = { icons: Icon[]; more: number };
