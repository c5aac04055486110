// What a client and its worker say to each other. After `Start`, requests are JSON text.
import type { Stage } from "./options.js";

export interface Asset {
  /** Its path within the package's `dist` folder, or the name of a plugin's wheel. */
  name: string;
  /** An address to fetch, or the file itself for a worker that may fetch nothing. */
  from: string | Blob;
  /** In bytes, if it is one of the package's own files. */
  size?: number;
}

export interface Start {
  wasm: Asset;
  stdlib: Asset;
  /** Python's memory once tabledice is imported, packed with gzip. */
  snapshot: Asset;
  wheels: Asset[];
  modules: Record<string, string>;
  /** A Python function, as "module:name", that takes `settings` and gives the one that answers. */
  entry: string;
  settings: object;
}

export type Report =
  { stage: Stage } | { loaded: number; total: number } | { failure: string } | { reply: string };
