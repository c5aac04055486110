import type { Fault } from "./messages.js";

export interface Reply {
  result?: unknown;
  error?: Fault;
}

/** Carries one JSON-RPC request, as text, and brings back its reply. */
export type Transport = (request: string) => Promise<Reply>;
