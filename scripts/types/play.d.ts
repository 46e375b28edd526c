// Play's data: what armybuilder/play/ puts in the page, and what the scripts make of it and store.

type Side = "mine" | "theirs";
type Measure = "points" | "units" | "models";

type Track = {
  id: string;
  name: string;
  top: number;
  step: number;
  mark?: { at: number; label: string } | null;
  countsUp?: boolean;
  /** Names it in a step of undo, where its name is the site's own word. */
  sentence?: string;
};
type ListedFigure = { id: string; name: string; tracks: Track[]; columns: Record<string, number> };
type Line = { id: string; kind: string; title: string; numbers: number[]; cost: number; figures: ListedFigure[] };
type Army = { id: string; version: number; columns: string[]; lines: Line[]; uncounted: string; style?: string };
type Score = { name: string; counts?: Measure | ""; isOwn?: boolean };
type Marker = { name: string; icon?: string; isOwn?: boolean };
type Icons = { done: string; down: string; mark: string };
type OddsChoice = { side: Side | "game"; id: string; label: string; value: string };

type Odds = {
  dice: string;
  attackers: OddsChoice[];
  targets: OddsChoice[];
  rolls: Record<string, Record<string, { needs: number | null; chance: string }[]>>;
};

type PlayPage = {
  edition: string;
  title: string;
  byline: string;
  currency: string;
  turns: number | null;
  scores: Score[];
  markers: Marker[];
  icons: Icons;
  army: Army;
  odds: Odds | null;
};

type OpponentsList = {
  html: string;
  edition?: string;
  language?: string;
  title: string;
  army: Army;
  odds: Odds | null;
};

type Figure = ListedFigure & { token: string; label: string };
type Unit = {
  id: string;
  line: Line;
  number: number;
  figures: Figure[];
  isSquad: boolean;
  style: string;
  label: string;
};
/** What a marker can be put on. */
type Bearer = { id: string; label: string; token?: string };
type Sides = { mine: Unit[]; theirs: Unit[] | null };
type UnitOptions = { icons: Icons; markers: Marker[] };

type Fact = number | boolean;
type FactTest = (name: string) => boolean;
type OwnList = "markers" | "scores";
type Setting = OwnList | "wounds" | "opponent";
/** One of the page's sentences by its name, and what goes in its blanks. */
type Phrase = { sentence: string; blanks: Blanks };
type Blanks = Record<string, string | number | Phrase>;
/** It is empty where nothing was done, and English where release 2 stored it. */
type Said = Phrase | string;
/** Changes the game, and returns what it did. */
type Change = () => Said;
type Step = { description: Said; earlier: [string, Fact][]; settings?: Partial<Game>; series?: number };
/** A unit as the game last saw it. */
type KnownUnit = { id: string; line: string; kind: string; splitFrom?: string };

/** How many models are down, by line. */
type Fallen = Record<string, number>;

type Game = {
  format: number;
  facts: Record<string, Fact>;
  steps: Step[];
  undone: Step[];
  armies: Record<string, { version: number; units: KnownUnit[]; isCounted?: boolean }>;
  markers: string[];
  scores: string[];
  wounds: string;
  opponent: string;
  fallen?: Fallen;
  /** When its first move was made. */
  begunAt?: number;
  openedAt?: number;
  /** Which of several scores fills in a report, in this game and the next. */
  reportsBy?: string;
};

/** What a control's data attributes stand for. Each control has those that its own move reads. */
type Given = {
  do: string;
  unit: Unit;
  figure: Figure;
  bearer: Bearer;
  track: string;
  side: Side;
  score: string;
  name: string;
  to: string;
  by: number;
  typed?: number;
};
