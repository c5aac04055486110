// The page's games: the lobby or a table, as the address says.
/** @import { ListedGame, View } from "../client/messages.js" */
/** @import { Kept } from "./kept.js" */
/** @import { Seating } from "./lobby.js" */
import { TableDice } from "../client/tabledice.js";
import { button, fill, h } from "../dom.js";
import { linked, relink } from "../link.js";
import { Feed } from "./feed.js";
import { CLOSED, codeOf, FORBIDDEN, HostedGame, LocalGame } from "./games.js";
import { keep, recall, recallAll } from "./kept.js";
import { LOBBY, tableHash } from "./links.js";
import { Lobby } from "./lobby.js";
import { complain, complaint, messageOf } from "./popups.js";
import { Table } from "./table.js";
import { listed } from "./words.js";

const RETRY_MS = 3000;
const STAGES = {
  python: "Fetching and starting Python…",
  wheels: "Unpacking tabledice…",
  import: "Reading the rules…",
};
/** @type {Record<number, string | undefined>} */
const DEAD_ENDS = {
  [CLOSED]: "This game has been closed, or was never kept here.",
  [FORBIDDEN]: "This link does not open that seat. Ask the host for your link again.",
};

/** @param {URLSearchParams} link */
const placeOf = (link) =>
  JSON.stringify(["table", "seat", "key", "host"].map((name) => link.getAll(name)));

export class Play {
  #section;
  #hostUrl;
  #screen = h("div");
  #stage = h("p", { role: "status" }, "Loading…");
  /** @type {{ client: TableDice, games: ListedGame[], lobby: Lobby } | undefined} */
  #started;
  /** Games stay open in Python, so that coming back to one loses no undo. @type {Map<string, LocalGame>} */
  #localGames = new Map();
  /** @type {Table | undefined} */
  #table;
  #place = "";
  #queue = Promise.resolve();

  /** @param {HTMLElement} section @param {string | null} hostUrl Null if Python runs in this browser. */
  constructor(section, hostUrl) {
    this.#section = section;
    this.#hostUrl = hostUrl;
    fill(section, this.#screen, complaint);
    new MutationObserver(() => this.follow()).observe(section, { attributeFilter: ["hidden"] });
  }

  /** Shows what the address asks for. Python is not started until the section is opened. */
  follow() {
    if (this.#section.hidden) return this.#table?.cover();
    this.#queue = this.#queue.then(() => this.#go(linked())).catch((error) => this.#fail(error));
  }

  /** @param {URLSearchParams} link */
  async #go(link) {
    if (this.#table && this.#place === placeOf(link)) return;
    this.#leave();
    if (!this.#started)
      fill(this.#screen, h("div", { className: "card waiting" }, this.#stage, h("progress")));
    this.#started ??= await this.#start();
    const { client, games, lobby } = this.#started;
    const id = link.get("table");
    if (id) return this.#sit(client, games, id, link);
    const remembered = (await recallAll()).filter(({ local }) => !local === !!this.#hostUrl);
    fill(
      this.#screen,
      lobby.show(
        link.get("game"),
        remembered.map((kept) => this.#gameOf(client, kept)),
      ),
    );
  }

  async #start() {
    const url = this.#hostUrl;
    const client = new TableDice(
      url ? { url } : { onProgress: (stage) => fill(this.#stage, STAGES[stage]) },
    );
    const { games } = await client.call("list", {});
    return {
      client,
      games,
      lobby: new Lobby(client, games, url, (view, seating) => this.#begin(client, view, seating)),
    };
  }

  #leave() {
    if (this.#table) fill(this.#screen);
    this.#table?.close();
    this.#table = undefined;
    complain();
  }

  /** @param {TableDice} client @param {Kept} kept */
  #gameOf(client, kept) {
    if (this.#hostUrl) return new HostedGame(this.#hostUrl, kept);
    const game = this.#localGames.get(kept.id) ?? new LocalGame(client, kept);
    this.#localGames.set(kept.id, game);
    return game;
  }

  /** @param {TableDice} client @param {View} view @param {Seating} seating */
  async #begin(client, view, { bots, tableDice, isShared }) {
    const { session: id, game: name, players } = view;
    const people = players.filter((player) => !bots.includes(player));
    const seats = isShared || people.length === 1 ? people : [];
    /** @type {Kept} */
    const kept = {
      id,
      game: name,
      players,
      seats,
      played: 0,
      keys: new Map(Object.entries(view.seats ?? {})),
      hostKey: view.host_key,
    };
    if (!this.#hostUrl) kept.local = { save: "", revision: 0, bots, tableDice };
    const game = this.#gameOf(client, kept);
    await (game instanceof LocalGame ? game.adopt(view) : keep(kept));
    location.assign(tableHash(id, game instanceof LocalGame ? [] : seats));
  }

  /** @param {TableDice} client @param {ListedGame[]} games @param {string} id @param {URLSearchParams} link */
  async #sit(client, games, id, link) {
    /** @type {Kept} */
    const kept = (await recall(id)) ?? {
      id,
      game: "",
      players: [],
      seats: [],
      played: 0,
      keys: new Map(),
    };
    const [asked, key, hostKey] = [link.getAll("seat"), link.get("key"), link.get("host")];
    if (key && asked[0]) kept.keys.set(asked[0], key);
    if (hostKey) kept.hostKey = hostKey;
    const seats = kept.local
      ? kept.seats
      : [...new Set(asked)].filter((seat) => kept.keys.has(seat));
    // A player who only looks on for a while still goes back to their own seat from the lobby.
    if (seats.length || kept.hostKey) kept.seats = seats;
    const game = this.#gameOf(client, kept);
    // Only the host may save, so a mistyped key is refused here before it replaces a good one.
    if (hostKey) await game.call("game.save", {});
    const feed = await Feed.open(game, seats.length === 1 ? (seats[0] ?? null) : null);
    if (game instanceof HostedGame) {
      Object.assign(kept, { game: feed.view.game, players: feed.view.players });
      // Once the browser has them, keys leave the address, which people copy and show.
      if (await keep(kept)) relink({ key: "", host: "" });
    }
    const table = new Table(
      game,
      /** @type {ListedGame} */ (games.find(({ name }) => name === feed.view.game)),
      seats,
      feed,
    );
    [this.#table, this.#place] = [table, placeOf(linked())];
    await table.open((error) => this.#fail(error));
    fill(this.#screen, table.element);
    scrollTo(0, 0);
    const locked = asked.filter((seat) => !seats.includes(seat));
    if (locked.length)
      complain(
        `This browser has no key for ${listed(locked)}, so you are looking on. To play, open the link from the host.`,
      );
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#leave();
    const deadEnd = DEAD_ENDS[codeOf(error)];
    const again = !deadEnd && button("Try again", () => this.follow());
    const ways = h(
      "div",
      { className: "chips" },
      again,
      linked().has("table") && button("Choose a game", () => location.assign(LOBBY)),
    );
    fill(
      this.#screen,
      h(
        "div",
        { id: "failure", className: "card stack" },
        h("p", { role: "alert" }, deadEnd ?? messageOf(error)),
        ways,
      ),
    );
    if (this.#hostUrl && !codeOf(error))
      setTimeout(() => ways.isConnected && this.follow(), RETRY_MS);
  }
}
