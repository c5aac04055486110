// The messages of tabledice's JSON-RPC server. Written by `python -m tools.messages`: do not edit.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export type Seed = string | number;

/** Dice thrown at the table, in order. Send [] to be told what to throw. */
export type Faces = readonly Json[];

/** The options taken at a mechanic's choices, in order. Send [] to be told what to choose. */
export type Choices = readonly Json[];

export type Format = "text" | "markdown" | "html" | "dice_so_nice";

export type Formats = readonly Format[];

export interface RollParams {
  /** Dice notation, or the name of a mechanic. */
  expression: string;
  /** For a named mechanic. */
  arguments?: { [key: string]: Json } | null;
  dialect?: string | null;
  /** The values of the variables in notation. */
  variables?: { [key: string]: Json } | null;
  seed?: Seed | null;
  faces?: Faces | null;
  choices?: Choices | null;
  render?: Formats | null;
}

/** Text, if JavaScript would round it. */
export type Whole = number | string;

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
  kind: "numbered" | "fate" | "coin" | "percentile" | "symbol" | "card" | "pick";
  critical: "success" | "failure" | null;
  /** Null, unless it stands for something other than its face. */
  counts_as: Json;
}

/** One part of a roll as it was written. `1d20-1d4+5` has five. */
export interface Term {
  kind: "constant" | "operator" | "group" | "dice" | "reading" | "pick" | "pool" | "function" | "together" | "reroll" | "procedure" | "loop" | "choice";
  value: Json;
  value_is_number: boolean;
  /** Its notation, its name, or an operator's symbol. */
  text: string;
  label: string | null;
  terms: Term[];
  /** Those that it threw itself, not those of its terms. */
  dice: Die[];
}

export interface DiceSoNiceDie {
  result: number;
  resultLabel: number | string;
  type: string;
  vectors: Json[];
  options: { [key: string]: Json };
  d100Result?: number;
  compositeResult?: number;
  compositeType?: string;
  discarded?: boolean;
  fvttResult?: { [key: string]: boolean };
}

export interface DiceSoNiceThrow {
  dice: DiceSoNiceDie[];
}

/** The data for `game.dice3d.show`. */
export interface DiceSoNice {
  throws: DiceSoNiceThrow[];
}

/** The formats that `render` asked for. */
export interface Rendered {
  text?: string;
  markdown?: string;
  html?: string;
  /** The data for `game.dice3d.show`. */
  dice_so_nice?: DiceSoNice;
}

export interface Roll {
  version: number;
  value: Json;
  value_is_number: boolean;
  expression: string | null;
  comment: string | null;
  /** Everyone, the roller and the GM, the roller alone, or the GM alone. */
  visibility: "public" | "gm" | "self" | "blind";
  dice: Die[];
  /** Every option that was chosen, in order. */
  choices: Json[];
  terms: Term[];
  /** If the roll is a sum, what each label adds to it. */
  subtotals: { [key: string]: Json };
  seed?: string;
  rendered?: Rendered;
}

export interface DiceNeeded {
  player: string | null;
  sides: Whole;
  count: Whole;
  label: string | null;
  /** What each side shows, unless the die is numbered from 1. */
  faces: Json[] | null;
  /** For a pick or a shuffle, what each number stands for, unless it is secret. */
  items: string[] | null;
  text: string;
}

/** Make the same call again, with these dice added to its faces. */
export interface MoreDice {
  dice_needed: DiceNeeded;
}

export interface ChoiceNeeded {
  options: Json[];
  label: string | null;
  by: Json;
  /** Those thrown so far, but for secret ones. */
  dice: Die[];
  text: string;
}

/** Make the same call again, with an option added to its choices, and with any seed here. */
export interface MoreChoices {
  choice_needed: ChoiceNeeded;
  seed?: string;
  visibility: "public" | "gm" | "self" | "blind";
  rendered?: Rendered;
}

export interface OddsParams {
  /** Dice notation, or the name of a mechanic. */
  expression: string;
  /** For a named mechanic. */
  arguments?: { [key: string]: Json } | null;
  dialect?: string | null;
  /** The values of the variables in notation. */
  variables?: { [key: string]: Json } | null;
  render?: readonly ("text" | "markdown" | "html")[] | null;
}

/** An exact number, such as "16/25" or "3". */
export type Fraction = string;

export interface Outcome {
  value: Json;
  chance: Fraction;
}

export interface Odds {
  outcomes: Outcome[];
  mean: Fraction | null;
  explosions_cut_at: number[];
  rounds_cut_at: number[];
  approximate: boolean;
  rendered?: Rendered;
}

export interface SolveParams {
  /** Dice notation, or the name of a mechanic. */
  expression: string;
  /** For a named mechanic. */
  arguments?: { [key: string]: Json } | null;
  dialect?: string | null;
  /** The values of the variables in notation. */
  variables?: { [key: string]: Json } | null;
  /** A field or a condition. Without one, the value. */
  score?: string | null;
  minimize?: boolean | null;
  /** Whose score it is. The others play against them. */
  player?: Json;
  /** False solves in floats, which is far quicker. */
  exact?: boolean | null;
  /** With these or choices, the reply advises. */
  faces?: Faces | null;
  choices?: Choices | null;
  /** Whether to send the whole strategy. */
  table?: boolean | null;
  /** Send only the part of it with these facts. */
  where?: { [key: string]: Json } | null;
  /** Whether to send the odds with best play. */
  odds?: boolean | null;
}

export interface WeighedOption {
  option: Json;
  /** Null if play would never end. */
  worth: Fraction | number | null;
}

export interface BestOption {
  best: Json;
  values: WeighedOption[];
  label: string | null;
  by: Json;
}

/** The rules for one choice, as text to show. */
export interface StrategyTable {
  title: string;
  headings: string[];
  lines: string[][];
  notes: string[];
}

export interface Solved {
  /** A mean score. It is a number only if solved in floats. */
  value: Fraction | number;
  /** Whether every score is true or false. */
  is_chance: boolean;
  approximate: boolean;
  /** Those who make choices by name. */
  players: Json[];
  odds?: Odds;
  advice?: BestOption;
  tables?: StrategyTable[];
  /** One for each situation. */
  rows?: { [key: string]: Json }[];
  more_rows?: number;
}

export interface NothingParams {
  [field: string]: never;
}

export interface RecordField {
  name: string;
  accepts: string;
  required: boolean;
  default: string | null;
}

export interface Parameter {
  name: string;
  accepts: string;
  required: boolean;
  default: string | null;
  fields?: RecordField[];
}

export interface ListedMechanic {
  name: string;
  summary: string;
  parameters: Parameter[];
}

/** One question of a setup form, or a group of them. docs/play.md explains each key. */
export interface FormField {
  name: string;
  prompt: string;
  kind: "text" | "integer" | "number" | "boolean" | "choice" | "list" | "group" | "row" | "json";
  help: string;
  required: boolean;
  nullable: boolean;
  default: Json;
  low: number | null;
  high: number | null;
  choices: Json[];
  fields: FormField[];
  item: FormField | null;
  presets: { [key: string]: Json };
  advanced: boolean;
  secret: boolean;
  secret_if: string;
  seat: boolean;
}

export interface ListedGame {
  name: string;
  summary: string;
  /** A setup for game.start. */
  example: { [key: string]: Json };
  /** The rules in brief, with a blank line between paragraphs. */
  rules: string;
  form: FormField;
  /** The seat that every table has, which no setup names. */
  referee: string | null;
}

export interface Listing {
  mechanics: ListedMechanic[];
  games: ListedGame[];
  dialects: string[];
}

export interface RenderParams {
  /** A description, label, error or other raw text. */
  text: string;
  render: readonly ("text" | "markdown" | "html")[];
}

export interface Rendering {
  rendered: Rendered;
}

export interface StartParams {
  /** The players who are bots, each with a bot's name, or null for the game's usual one. */
  bots?: { [key: string]: string | null } | null;
  game: string;
  setup?: { [key: string]: Json } | null;
  seed?: Seed | null;
  faces?: Faces | null;
}

/** A record of a game's own, whose other fields depend on its type. */
export interface Tagged {
  type: string;
  [field: string]: Json;
}

/** Send it back as it came. */
export type Action = Tagged;

export interface Blank {
  name: string;
  prompt: string;
  kind: "text" | "number" | "choice" | "list" | "pairs" | "json";
  /** The suggestion, as it would be typed. */
  text: string;
  choices: string[];
}

export interface Choice {
  action: Action;
  label: string;
  /** Others must not see it being chosen. */
  sealed: boolean;
  blanks: Blank[];
}

export interface ToldEvent {
  /** A record of a game's own, whose other fields depend on its type. */
  event: Tagged;
  text: string;
}

export interface Entry {
  revision: number;
  player: string | null;
  action: Action | null;
  events: ToldEvent[];
  dice: Die[];
  undone: boolean;
  rendered?: Rendered;
}

export interface GameResult {
  winners: string[];
  summary: string;
  measures: { [key: string]: Json };
}

/** All that one player may know of a game. */
export interface View {
  session: string;
  game: string;
  player: string | null;
  revision: number;
  players: string[];
  to_act: string[];
  /** The game's own record, with {"hidden": true} for each secret. */
  state: { [key: string]: Json };
  description: string;
  actions: Choice[];
  more_actions: number;
  log: Entry[];
  more_log: number;
  dice_needed: DiceNeeded | null;
  result: GameResult | null;
  /** Over HTTP: seats may give their own faces. */
  table_dice?: boolean;
  /** Over HTTP: the host may know the dice to come. */
  seeded?: boolean;
  /** Over HTTP: the game came from a save. */
  loaded?: boolean;
  /** Over HTTP: the players who are bots. */
  bots?: string[];
  /** Over HTTP, from a start or a load: each person's key. */
  seats?: { [key: string]: string };
  /** Over HTTP, from a start or a load. */
  host_key?: string;
}

export interface ViewParams {
  session: string;
  /** Without one, an onlooker. */
  player?: string | null;
  /** Leave out the log up to this revision. */
  since?: number | null;
  /** Leave out the log after this revision. */
  until?: number | null;
  render?: Formats | null;
}

export interface WaitParams {
  session: string;
  /** Without one, an onlooker. */
  player?: string | null;
  /** The last revision seen. */
  since: number;
  render?: Formats | null;
}

/** What was typed into an action's blanks, by name. */
export type Answers = { [key: string]: string };

export interface PreviewParams {
  session: string;
  player: string;
  action: Action;
  answers?: Answers | null;
}

export interface EventChance {
  event: string;
  chance: Fraction;
}

export interface Preview {
  status: "certain" | "chance" | "hidden" | "too large";
  text: string;
  chances: EventChance[];
  more_chances: number;
  /** Two of the chances can happen together. */
  overlap: boolean;
  /** The chance of none of them. Without overlap, it makes them up to 1. */
  otherwise: Fraction;
  /** The action is sure to end the game, so ask before taking it. */
  ends_game: boolean;
}

export interface AdviseParams {
  session: string;
  player: string;
}

export interface Advice {
  action: Action;
  label: string;
  /** Why this action is best. */
  text: string;
  /** What the advice takes for granted, in whole sentences. */
  assumes: string;
}

export interface Advised {
  advice: Advice | null;
}

export interface ActParams {
  session: string;
  player: string;
  action: Action;
  answers?: Answers | null;
  revision: number;
  faces?: Faces | null;
  render?: Formats | null;
}

export interface AnswerParams {
  session: string;
  player: string;
  revision: number;
  faces: Faces;
  render?: Formats | null;
}

export interface BotMoveParams {
  session: string;
  revision: number;
}

export interface UndoParams {
  session: string;
  revision: number;
  force?: boolean | null;
}

export interface AtTableParams {
  session: string;
}

export interface Save {
  /** It holds every secret, and the seed. */
  save: string;
}

export interface LoadParams {
  /** The players who are bots, each with a bot's name, or null for the game's usual one. */
  bots?: { [key: string]: string | null } | null;
  save: string;
  /** Over HTTP, let the seats give their own faces. */
  table_dice?: boolean | null;
}

export interface Done {
  [field: string]: never;
}

export interface ErrorData {
  limit?: string;
  position?: number;
}

export interface Fault {
  code: -32700 | -32600 | -32601 | -32602 | -32603 | -32001 | -32002 | -32003 | -32004 | -32005 | -32006;
  message: string;
  data?: ErrorData;
}

/** Each method's params, then its result. */
export interface Methods {
  /** Roll once. */
  "roll": [RollParams, Roll | MoreDice | MoreChoices];
  /** The exact chance of every value. */
  "odds": [OddsParams, Odds];
  /** The best play of a mechanic with choices. */
  "solve": [SolveParams, Solved | MoreDice];
  /** The mechanics, games and dialects on offer. */
  "list": [NothingParams, Listing];
  /** Make text safe to post in a chat. */
  "render": [RenderParams, Rendering];
  /** Start a game. For the host alone. */
  "game.start": [StartParams, View | MoreDice];
  /** A game as one player sees it. */
  "game.view": [ViewParams, View];
  /** A view, held back over HTTP until the game has moved on. */
  "game.wait": [WaitParams, View];
  /** What an action might lead to. */
  "game.preview": [PreviewParams, Preview];
  /** What the game advises a player to do. */
  "game.advice": [AdviseParams, Advised];
  /** Take an action. */
  "game.act": [ActParams, View];
  /** Give the dice that a game is waiting for. */
  "game.answer": [AnswerParams, View];
  /** Let a bot move, if one wants to. */
  "game.bot": [BotMoveParams, View];
  /** Take an action back. For the host alone. */
  "game.undo": [UndoParams, View];
  /** Save a game. For the host alone. */
  "game.save": [AtTableParams, Save];
  /** Open a saved game. For the host alone. */
  "game.load": [LoadParams, View];
  /** Close a game. For the host alone. */
  "game.close": [AtTableParams, Done];
}

type Unless<P, Key, Reply> = [P[Key & keyof P]] extends [null | undefined] ? Reply : never;

/**
 * What method `M` gives for the params `P`. Only a call that has faces is asked for more. One with
 * no choices is taken to be for a mechanic that has none.
 */
export type Result<M extends keyof Methods, P = Methods[M][0]> = Exclude<
  Methods[M][1],
  Unless<P, "faces", MoreDice> | Unless<P, "choices", MoreChoices>
>;
