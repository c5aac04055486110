// The methods of tabledice's JSON-RPC server. `tabledice serve --schema` says the same in full.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
/** An exact number, such as "16/25" or "3". */
export type Fraction = string;
/** Text if it is past 2^53. */
export type Whole = number | string;
export type Format = "text" | "markdown" | "html" | "dice_so_nice";
export interface Rendered { text?: string; markdown?: string; html?: string; dice_so_nice?: Json }

export interface Expression {
  expression: string;
  arguments?: Record<string, Json>;
  dialect?: string;
  variables?: Record<string, Json>;
}
export interface Die {
  sides: Whole;
  face: Json;
  label: string | null;
  throw: number;
  kept: boolean;
  dropped: boolean;
  rerolled: boolean;
  exploded: boolean;
  counted: boolean;
}
export interface Roll {
  version: number;
  value: Json;
  value_is_number: boolean;
  expression: string | null;
  comment: string | null;
  dice: Die[];
  seed?: string;
  rendered?: Rendered;
}
export interface Odds {
  outcomes: { value: Json; chance: Fraction }[];
  mean: Fraction | null;
  explosions_cut_at: number[];
  rendered?: Rendered;
}
export interface DiceNeeded {
  player: string | null;
  sides: Whole;
  count: Whole;
  label: string | null;
  faces: Json[] | null;
  text: string;
}
/** Make the same call again, with these dice added to its faces. */
export interface MoreDice { dice_needed: DiceNeeded }

export interface Parameter { name: string; accepts: string; required: boolean; default: string | null }
export interface Listing {
  mechanics: { name: string; summary: string; parameters: Parameter[] }[];
  games: { name: string; summary: string; example: Json }[];
  dialects: string[];
}

export interface Tagged { type: string; [field: string]: Json }
export interface Blank {
  name: string;
  prompt: string;
  kind: "text" | "number" | "choice" | "list" | "pairs" | "json";
  text: string;
  choices: string[];
}
export interface Choice { action: Tagged; label: string; sealed: boolean; blanks: Blank[] }
export interface Entry {
  revision: number;
  player: string | null;
  action: Tagged | null;
  events: { event: Tagged; text: string }[];
  dice: Die[];
  undone: boolean;
  rendered?: Rendered;
}
export interface View {
  session: string;
  game: string;
  player: string | null;
  revision: number;
  players: string[];
  to_act: string[];
  state: Json;
  description: string;
  actions: Choice[];
  more_actions: number;
  log: Entry[];
  more_log: number;
  dice_needed: DiceNeeded | null;
  result: { winners: string[]; summary: string; measures: Record<string, Json> } | null;
}
export interface Preview {
  status: "certain" | "chance" | "hidden" | "too large";
  text: string;
  chances: { event: string; chance: Fraction }[];
  more_chances: number;
}

interface At { session: string }
interface Seen { render?: Format[] }
interface Thrown { seed?: string | number; faces?: Json[] }
interface Move extends At { player: string; action: Tagged; answers?: Record<string, string> }

/** Each method's params, then its result. */
export interface Methods {
  roll: [Expression & Thrown & Seen, Roll | MoreDice];
  odds: [Expression & { render?: Exclude<Format, "dice_so_nice">[] }, Odds];
  list: [{}, Listing];
  render: [{ text: string; render: Exclude<Format, "dice_so_nice">[] }, { rendered: Rendered }];
  "game.start": [{ game: string; setup?: Json } & Thrown, View | MoreDice];
  "game.view": [At & Seen & { player?: string | null; since?: number }, View];
  "game.preview": [Move, Preview];
  "game.act": [Move & Seen & { revision: number; faces?: Json[] }, View];
  "game.answer": [At & Seen & { player: string; revision: number; faces: Json[] }, View];
  "game.undo": [At & { revision: number; force?: boolean }, View];
  "game.save": [At, { save: string }];
  "game.load": [{ save: string }, View];
  "game.close": [At, {}];
}
