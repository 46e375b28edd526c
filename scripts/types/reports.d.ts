// Reporting a battle from Play: what armybuilder/battles/from_play.py sends and takes, and what waits on the device.

type Result = "win" | "draw" | "loss";
/** `token` names its list under Opponent. */
type Rival = { id: string; name: string; token: string };
/** `pairedAt` is known until somebody reports the battle. */
type Pairing = { battle: string; round: number; label: string; other: Rival; pairedAt: number | null };

/** An event or a campaign, as it stood `at` a time. `known` has the player's battles in all its rounds until then. */
type Place = {
  address: string;
  path: string;
  title: string;
  at: number;
  language: string;
  mostSides: number;
  takesUnpaired: boolean;
  pairings: Pairing[];
  others: Rival[];
  known: string[];
};

/** Whom a game can be reported against. With no `other`, it is an outsider. */
type Choice = { value: string; place: Place; other?: Rival; pairing?: Pairing };
/** The first side is the player's own. Any other has the `id` of a participant, or else an outsider's `name`. */
type ToldSide = { id: string; name: string; result: string; score: string };
type Told = { battle: string; known: string[]; sides: ToldSide[]; fallen: Fallen };
/** `page` is the battle's, and `after` has what is still to be entered for it. */
type Receipt = { battle: string; words: string; page: string; after: string };

/** Sentences by name, and their `language`. */
type ReportWords = Record<string, string>;

/** It carries its own sentences, since any page may have to show it. `playedOn` is the path of its Play page. */
type BattleReport = {
  key: string;
  playedOn: string;
  endedAt: number;
  place: Pick<Place, "address" | "path" | "title">;
  told: Told;
  round?: number;
  words?: ReportWords;
  /** The language of its refusal or receipt. */
  answeredIn?: string;
  refusal?: { detail: string; mayPass: boolean };
  receipt?: Receipt;
};
