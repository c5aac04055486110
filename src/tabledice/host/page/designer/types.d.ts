// What the parts of the designer's screen share.
import type {
  Json,
  MoreChoices,
  MoreDice,
  Odds,
  OddsParams,
  Roll,
  Solved,
} from "../client/messages.js";

/** The best play of a mechanic that has choices. */
export interface Plan extends Solved {
  minimize?: boolean;
  player?: Json;
}

export interface Count extends Odds {
  plan?: Plan;
}

export type Throw = ({ seed: string } | { faces: Json[] }) & { choices?: Json[] };

/** `solved` has advice on the choice, if there is any to be had. */
export type Paused = MoreChoices & { solved?: Solved | undefined };

export type Rolled = Roll | MoreDice | Paused;

/** One thing to roll and count. */
export interface Subject {
  title: string;
  /** Present if it can be kept to compare, and so written in a link. */
  params?: OddsParams;
  count(signal: AbortSignal): Promise<Count>;
  /** Absent from bare odds. */
  roll?: ((thrown: Throw, signal: AbortSignal) => Promise<Rolled>) | undefined;
}

/** A whole number that a slider can change. */
export interface Knob {
  name: string;
  value: number;
  /** The place of the only subject that it changes, if there are several. */
  subject?: number | null;
}

export type LinkPart = Record<string, string | string[]>;

/** One way to say what to roll: notation, a built-in mechanic, or Python. */
export interface Source {
  element: HTMLElement;
  /** Take up what a link says, and get ready to be shown. */
  follow(link: URLSearchParams, signal: AbortSignal): void | Promise<void>;
  linkPart(): LinkPart;
  /** Nothing, if there is nothing to run yet. With `turned`, as if one knob had that value. */
  subjects(signal: AbortSignal, turned?: Knob): Subject[] | Promise<Subject[]>;
  knobs(): Knob[];
  turn(knob: Knob): void;
  /** The reader has pressed Roll. */
  consent?(): void;
  /** Point at the place of an error. */
  blame?(error: unknown): void;
}

/** What a source may ask of the screen. */
export interface Screen {
  /** What was typed has changed. */
  edited(): void;
  /** Something else altogether is to be shown. */
  replaced(): void;
  /** Roll and count at once. */
  submit(): void;
  progress(text: string, share?: number): void;
}

export interface Client {
  call(method: string, params: object): Promise<unknown>;
  close(reason?: string): void;
}

export interface Row {
  label: string;
  x: number;
  chance: number;
  exact: string | null;
}

export interface Series {
  title: string;
  color: number;
  rows: Row[];
  numeric: boolean;
}

export type Mode = "exactly" | "at least" | "at most";
