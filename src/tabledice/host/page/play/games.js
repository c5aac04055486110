// One game, on a host or in this browser. The screens call either alike.
/** @import { Methods, View } from "../client/messages.js" */
/** @import { Kept } from "./kept.js" */
import { TableDice, TableDiceError } from "../client/tabledice.js";
import { forget, keep, recall } from "./kept.js";
import { complain } from "./popups.js";

/** @typedef {HostedGame | LocalGame} Game */

export const ILLEGAL = -32002;
export const STALE = -32003;
export const CLOSED = -32004;
export const FORBIDDEN = -32005;

// A host answers even a wait within 25 seconds. Past this, the connection has died unnoticed.
const PATIENCE_MS = 40_000;
const CHANGES = ["game.act", "game.answer", "game.bot", "game.undo"];

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof TableDiceError ? error.code : 0);

/** @param {string[]} players */
export const usualBots = (players) => Object.fromEntries(players.map((player) => [player, null]));

/** @param {TableDice} client @param {keyof Methods} method @param {object} params @returns {Promise<any>} */
const send = (client, method, params) => client.call(method, /** @type {any} */ (params));

export class HostedGame {
  #url;

  /** @param {string} url @param {Kept} kept */
  constructor(url, kept) {
    this.#url = url;
    this.kept = kept;
    this.isHost = !!kept.hostKey;
  }

  /**
   * Makes a call with the key of the player whom it names, or else the best key at hand.
   * @template {keyof Methods} M
   * @param {M} method
   * @param {Omit<Methods[M][0], "session"> & { player?: string | null }} params
   * @param {AbortSignal} [signal]
   * @returns {Promise<Methods[M][1]>}
   */
  async call(method, params, signal) {
    const { id, keys, hostKey } = this.kept;
    const key = params.player ? keys.get(params.player) : (hostKey ?? [...keys.values()][0]);
    const client = new TableDice({ url: this.#url, key });
    const giveUp = () => client.close("The host did not answer.");
    const timer = setTimeout(giveUp, PATIENCE_MS);
    signal?.addEventListener("abort", giveUp);
    try {
      return await send(client, method, { ...params, session: id });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
    }
  }

  /** Forgets the game, and closes it for everyone if this is its host. */
  async remove() {
    try {
      if (this.isHost) await this.call("game.close", {});
    } catch (error) {
      if (codeOf(error) !== CLOSED) throw error;
    }
    await forget(this.kept.id);
  }
}

/** Python forgets everything at a reload, so the game is saved in the browser at each change. */
export class LocalGame {
  isHost = true;
  #client;
  /** @type {string | null} */
  #session = null;

  /** @param {TableDice} client @param {Kept} kept */
  constructor(client, kept) {
    this.#client = client;
    this.kept = kept;
  }

  /**
   * @template {keyof Methods} M
   * @param {M} method
   * @param {Omit<Methods[M][0], "session">} params
   * @returns {Promise<Methods[M][1]>}
   */
  async call(method, params) {
    const isChange = CHANGES.includes(method);
    if (isChange || !this.#session) await this.#load();
    try {
      return await send(this.#client, method, { ...params, session: this.#session });
    } finally {
      // An action may stand although its dice were refused.
      if (isChange) await this.store();
    }
  }

  /** Takes over a game that Python has just opened. @param {View} view */
  async adopt({ session }) {
    this.#session = session;
    await this.store();
  }

  async store() {
    const { local } = this.kept;
    if (!local || !this.#session) return;
    const { save } = await this.#client.call("game.save", { session: this.#session });
    Object.assign(local, { save, revision: JSON.parse(save).revision });
    if (!(await keep(this.kept)))
      complain("This browser will not keep the game. Press Save before you leave.");
  }

  async remove() {
    await forget(this.kept.id);
    await this.#unload();
  }

  /** Loads the game at first, and again if another tab has played on. */
  async #load() {
    const latest = (await recall(this.kept.id))?.local;
    if (!latest) throw new TableDiceError({ code: CLOSED, message: "This game has been removed." });
    if (this.#session && latest.revision === this.kept.local?.revision) return;
    await this.#unload();
    const given = { save: latest.save, bots: usualBots(latest.bots), table_dice: latest.tableDice };
    this.#session = (await this.#client.call("game.load", given)).session;
    this.kept.local = latest;
  }

  async #unload() {
    if (this.#session) await this.#client.call("game.close", { session: this.#session });
    this.#session = null;
  }
}
