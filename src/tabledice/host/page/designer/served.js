// What the server rolls and counts: in this browser, or on the host that served the page.
/** @import { Listing, MoreDice, OddsParams, Roll } from "../client/messages.js" */
/** @import { Client, Count, Screen, Subject } from "./types.js" */
import { TableDice, TableDiceError } from "../client/tabledice.js";
import { Runner, reportingTo } from "./runner.js";
import { mechanicName, spoken, titleOf } from "./words.js";

// The visitor's own browser does the work, and they can stop it. These are the library's defaults.
const LIMITS = { dice: 10_000, outcomes: 1_000_000, work: 100_000_000 };

export class Served {
  #runner;

  /** @param {string | null} hostUrl @param {Screen} screen */
  constructor(hostUrl, screen) {
    const options = hostUrl ? { url: hostUrl } : { limits: LIMITS, ...reportingTo(screen) };
    this.#runner = new Runner(() => /** @type {Client} */ (new TableDice(options)), screen);
  }

  /** @param {AbortSignal} signal */
  listing(signal) {
    return /** @type {Promise<Listing>} */ (this.#runner.recall("list", {}, signal));
  }

  /** @param {OddsParams} params @returns {Subject} */
  subject(params) {
    const runner = this.#runner;
    const { expression, arguments: isNamed } = params;
    /** The server names a mechanic and its arguments as code does. @param {unknown} error */
    const reworded = (error) => {
      if (isNamed && error instanceof TableDiceError)
        error.message = spoken(error.message.replaceAll(expression, mechanicName(expression)));
      throw error;
    };
    return {
      title: titleOf(params),
      params,
      count: (signal) =>
        /** @type {Promise<Count>} */ (runner.recall("odds", params, signal).catch(reworded)),
      roll: (thrown, signal) =>
        /** @type {Promise<Roll | MoreDice>} */ (
          runner.call("roll", { ...params, ...thrown, render: ["text"] }, signal).catch(reworded)
        ),
    };
  }
}
