// A game as one player sees it, with as much of its log as has been asked for.
/** @import { Entry, View } from "../client/messages.js" */
/** @import { Game } from "./games.js" */

const RECENT = 30;
// No more than one reply holds.
const EARLIER = 300;

export class Feed {
  #game;
  /** The log is held from just after this revision. */
  #floor;

  /** @param {Game} game @param {View} view */
  constructor(game, view) {
    this.#game = game;
    this.#floor = view.revision - RECENT;
    this.view = view;
    /** @type {Entry[]} */
    this.log = view.log;
  }

  /** @param {Game} game @param {string | null} player @param {number} revision A guess at it. */
  static async open(game, player, revision = Number.MAX_SAFE_INTEGER) {
    let view = await game.call("game.view", { player, since: revision - RECENT });
    while (view.revision !== revision) {
      revision = view.revision;
      view = await game.call("game.view", { player, since: revision - RECENT });
    }
    return new Feed(game, view);
  }

  get hasEarlier() {
    return this.#floor >= 0;
  }

  /** Whether the last change took a move back. */
  get wasUndone() {
    const { revision, dice_needed: needed } = this.view;
    const last = this.log.at(-1);
    return revision > 0 && !needed && (last?.revision !== revision || last.player === null);
  }

  async readEarlier() {
    const [since, until] = [this.#floor - EARLIER, this.#floor];
    const { log } = await this.#game.call("game.view", { player: this.view.player, since, until });
    this.log = [...log, ...this.log];
    this.#floor = since;
  }

  /** False if nothing has changed. @param {View} [news] A reply that may already hold the changes. */
  async catchUp(news) {
    const { player, revision: since } = this.view;
    const view =
      news?.player === player ? news : await this.#game.call("game.view", { player, since });
    if (view.revision === since) return false;
    const added = view.log.filter((entry) => entry.revision > since && entry.player !== null);
    // Anything but one more move for each revision may be an undo, which rewrites the log.
    if (added.length === view.revision - since) {
      [this.view, this.log] = [view, [...this.log, ...added]];
    } else {
      const fresh = await Feed.open(this.#game, player, view.revision);
      [this.view, this.log, this.#floor] = [fresh.view, fresh.log, fresh.#floor];
    }
    return true;
  }

  /** Whether this shows, or would let the player choose, what an onlooker must not see. @param {Feed} open */
  isMoreThan(open) {
    /** @param {Feed} feed */
    const known = ({ view, log }) =>
      JSON.stringify([view.state, view.dice_needed, log.map(({ events }) => events)]);
    return this.view.actions.some(({ sealed }) => sealed) || known(this) !== known(open);
  }
}
