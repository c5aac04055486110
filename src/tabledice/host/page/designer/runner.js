// A client that can be stopped in mid-count, and that starts afresh when it is next needed.
/** @import { PythonOptions } from "../client/tabledice.js" */
/** @import { Client, Screen } from "./types.js" */

// Starting Python again costs about this long, so a count that nobody wants gets as much to end.
const GRACE_MS = 2000;
const MOST_REMEMBERED = 60;
const STAGES = {
  python: "Starting Python",
  wheels: "Unpacking tabledice",
  import: "Starting tabledice",
};

/** The reason for which work is abandoned when the reader presses Stop. */
export const STOPPED = new Error("Stopped. Press Roll to start again.");

/** @param {Screen} screen @returns {Pick<PythonOptions, "onProgress" | "onDownload">} */
export const reportingTo = (screen) => ({
  onProgress: (stage) => screen.progress(STAGES[stage]),
  onDownload: (loaded, total) =>
    loaded < total
      ? screen.progress(`Fetching Python (${Math.round(total / 1e6)} MB)`, loaded / total)
      : screen.progress(STAGES.python),
});

/** Whether the server answered with this error, and so still works. @param {unknown} error */
const isRefusal = (error) => error instanceof Error && error.name === "TableDiceError";

export class Runner {
  #open;
  #screen;
  /** @type {{ client: Client, ready: Promise<unknown> } | null} */
  #started = null;
  /** @type {Map<string, Promise<unknown>>} */
  #remembered = new Map();

  /** @param {() => Client} open @param {Screen} screen */
  constructor(open, screen) {
    this.#open = open;
    this.#screen = screen;
  }

  /** @param {string} method @param {object} params @param {AbortSignal} signal */
  async call(method, params, signal) {
    signal.throwIfAborted();
    if (!this.#started) {
      const client = this.#open();
      this.#started = { client, ready: client.call("render", { text: "", render: ["text"] }) };
    }
    const { client, ready } = this.#started;
    let isReady = false;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const abandon = () => {
      if (signal.reason === STOPPED) client.close();
      else if (isReady) timer = setTimeout(() => client.close(), GRACE_MS);
    };
    signal.addEventListener("abort", abandon);
    try {
      await ready;
      isReady = true;
      if (!signal.aborted) {
        this.#screen.progress("Counting");
        const result = await client.call(method, params);
        if (!signal.aborted) return result;
      }
    } catch (error) {
      if (!isReady || !isRefusal(error)) this.close();
      if (!signal.aborted) throw error;
    } finally {
      signal.removeEventListener("abort", abandon);
      clearTimeout(timer);
    }
    throw signal.reason;
  }

  /**
   * As `call`, for one whose answer never changes.
   * @param {string} method @param {object} params @param {AbortSignal} signal
   */
  async recall(method, params, signal) {
    const key = JSON.stringify([method, params]);
    const answer = this.#remembered.get(key) ?? this.call(method, params, signal);
    this.#remembered.delete(key);
    const result = await answer;
    this.#remembered.set(key, answer);
    const [oldest = ""] = this.#remembered.keys();
    if (this.#remembered.size > MOST_REMEMBERED) this.#remembered.delete(oldest);
    signal.throwIfAborted();
    return result;
  }

  /** Start afresh, trusting nothing that was answered. */
  forget() {
    this.#remembered.clear();
    this.close();
  }

  close() {
    this.#started?.client.close();
    this.#started = null;
  }
}
