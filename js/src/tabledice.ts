import { overHttp } from "./http.js";
import type { Fault, Fraction, Methods, Result } from "./messages.js";
import type { HostOptions, PythonOptions } from "./options.js";
import type { Transport } from "./transport.js";

export type * from "./messages.js";
export type { HostOptions, PythonOptions, Stage } from "./options.js";

/** Makes a misspelt parameter a type error. */
type Known<Given, Allowed> = { [Name in Exclude<keyof Given, keyof Allowed>]: never };

/** A refusal from the server. `code` and `data` are JSON-RPC's. */
export class TableDiceError extends Error {
  override name = "TableDiceError";
  readonly code: number;
  readonly data: Fault["data"];

  constructor({ code, message, data }: Fault) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

/** Rolls, odds and games: from Python in a worker, or from a `tabledice host` if `url` is given. */
export class TableDice {
  readonly #closing = new AbortController();
  readonly #transport: Promise<Transport>;

  /** Python takes some seconds to start. Calls made meanwhile wait their turn. */
  constructor(options: HostOptions | PythonOptions = {}) {
    this.#transport = connect(options, this.#closing.signal);
    // Each call reports a failed start. With no call, it is not an unhandled rejection.
    this.#transport.catch(() => {});
  }

  /** The result of one of the server's methods. A refusal is thrown as a `TableDiceError`. */
  async call<M extends keyof Methods, const P extends Methods[M][0]>(
    method: M,
    params: P & Known<P, Methods[M][0]>,
  ): Promise<Result<M, P>> {
    // Text crosses to Python unchanged, where JavaScript's null and large numbers would not.
    const request = JSON.stringify({ jsonrpc: "2.0", id: 0, method, params });
    const send = await this.#transport;
    this.#closing.signal.throwIfAborted();
    const { result, error } = await send(request);
    if (error) throw new TableDiceError(error);
    return result as Result<M, P>;
  }

  /** Fails the calls that are waiting, and stops the worker. Its games are lost; a host's are not. */
  close(reason = "The client is closed."): void {
    this.#closing.abort(new Error(reason));
  }
}

async function connect(options: HostOptions | PythonOptions, closed: AbortSignal) {
  if (options.url != null) return overHttp(options, closed);
  if (options.key != null) throw new Error("A key is for a host. Give the host's url too.");
  const { inWorker } = await import("./local.js");
  return inWorker(options, closed);
}

/** An exact number as a float, even if its two halves are each too long for one. */
export function toNumber(fraction: Fraction | number): number {
  const [top, bottom = "1"] = String(fraction).split("/");
  const shift = Math.max(0, bottom.length - 20);
  return Number(shift ? `${top}e-${shift}` : top) / Number(bottom.slice(0, 20));
}
