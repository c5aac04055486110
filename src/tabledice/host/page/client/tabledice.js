// A client for tabledice in a Web Worker. Copy this folder, with pyodide/ and wheels/ beside it.
/** @import { Fraction, Methods } from "./messages.js" */

/** A refusal from the server. `code` and `data` are JSON-RPC's. */
export class TableDiceError extends Error {
  /** @param {{ code: number, message: string, data?: { limit?: string, position?: number } }} error */
  constructor({ code, message, data }) {
    super(message);
    this.name = "TableDiceError";
    this.code = code;
    this.data = data;
  }
}

export class TableDice {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{ resolve: (result: any) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  /** @type {Error | null} */
  #failure = null;

  /**
   * Starts Python, which takes some seconds. Calls made meanwhile wait their turn.
   * @param {{ onProgress?: (stage: "python" | "wheels" | "import") => void }} [options]
   */
  constructor({ onProgress } = {}) {
    this.#worker.onerror = (event) => this.close(event.message || "The worker did not load.");
    this.#worker.onmessage = ({ data }) => {
      if (data.stage) onProgress?.(data.stage);
      else if (data.failure) this.close(data.failure);
      else this.#settle(JSON.parse(data.reply));
    };
  }

  /**
   * @template {keyof Methods} M
   * @param {M} method
   * @param {Methods[M][0]} params
   * @returns {Promise<Methods[M][1]>}
   */
  call(method, params) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      // Text crosses to Python unchanged, where JavaScript's null and large numbers would not.
      this.#worker.postMessage(JSON.stringify({ jsonrpc: "2.0", id: 0, method, params }));
      this.#waiting.push({ resolve, reject });
    });
  }

  /** Stops the worker. Its games are lost, and calls that are waiting fail. */
  close(reason = "The client is closed.") {
    this.#worker.terminate();
    this.#failure ??= new Error(reason);
    for (const { reject } of this.#waiting.splice(0)) reject(this.#failure);
  }

  /**
   * Replies are matched by their order, because one to an unreadable request has no id.
   * @param {{ result?: unknown, error?: ConstructorParameters<typeof TableDiceError>[0] }} reply
   */
  #settle({ result, error }) {
    const caller = this.#waiting.shift();
    if (error) caller?.reject(new TableDiceError(error));
    else caller?.resolve(result);
  }
}

/**
 * An exact number as a float, even if its two halves are each too long for one.
 * @param {Fraction | number} fraction
 */
export function toNumber(fraction) {
  const [top, bottom = "1"] = String(fraction).split("/");
  const shift = Math.max(0, bottom.length - 20);
  return Number(shift ? `${top}e-${shift}` : top) / Number(bottom.slice(0, 20));
}
