// What the server rolls and counts: in this browser, or on the host that served the page.
/** @import { Listing, OddsParams, Solved } from "../client/messages.js" */
/** @import { Client, Count, Rolled, Screen, Subject, Throw } from "./types.js" */
import { TableDice, TableDiceError } from "../client/tabledice.js";
import { Runner, reportingTo } from "./runner.js";
import { SCORED_FOR } from "./starters.js";
import { mechanicName, spoken, titleOf } from "./words.js";

// The visitor's own browser does the work, and they can stop it. These are the library's defaults.
const LIMITS = { dice: 10_000, outcomes: 1_000_000, work: 100_000_000 };
const OPEN_CHOICE = /odds depend on a choice/;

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
      count: (signal) => this.#count(params, signal).catch(reworded),
      roll: (thrown, signal) => this.#roll(params, thrown, signal).catch(reworded),
    };
  }

  /** @param {OddsParams} params @param {AbortSignal} signal @returns {Promise<Count>} */
  async #count(params, signal) {
    try {
      return /** @type {Count} */ (await this.#runner.recall("odds", params, signal));
    } catch (error) {
      if (!(error instanceof TableDiceError && OPEN_CHOICE.test(error.message))) throw error;
    }
    const plan = await this.#solve(params, { odds: true, table: true }, signal);
    return { .../** @type {Count} */ (plan.odds), plan };
  }

  /** @param {OddsParams} params @param {Throw} thrown @param {AbortSignal} signal @returns {Promise<Rolled>} */
  async #roll(params, thrown, signal) {
    const given = { ...params, ...thrown, render: ["text"] };
    const rolled = /** @type {Rolled} */ (await this.#runner.call("roll", given, signal));
    if (!("choice_needed" in rolled)) return rolled;
    const faces = rolled.choice_needed.dice.map(({ face }) => face);
    // What cannot be solved can still be played.
    const solved = await this.#solve(params, { faces, choices: thrown.choices }, signal).catch(
      () => void signal.throwIfAborted(),
    );
    return { ...rolled, solved };
  }

  /** @param {OddsParams} params @param {object} asked @param {AbortSignal} signal */
  async #solve(params, asked, signal) {
    const player = SCORED_FOR.get(params.expression) ?? null;
    const solved = await this.#runner.recall("solve", { ...params, ...asked, player }, signal);
    return { .../** @type {Solved} */ (solved), player };
  }
}
