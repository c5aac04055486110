// Any game, played through its views and legal actions alone. A device that plays one seat shows
// that seat. One that plays several is passed round, and shows only what is public in between.
/** @import { Choice, ListedGame, View } from "../client/messages.js" */
/** @import { Answers } from "./choices.js" */
/** @import { Game } from "./games.js" */
import { button, fill, h } from "../dom.js";
import { Choices, inWordsOf } from "./choices.js";
import { ignoreSecondClicks } from "./clicks.js";
import { Feed } from "./feed.js";
import { codeOf, HostedGame, STALE } from "./games.js";
import { save, undo } from "./host-tools.js";
import { LOBBY, linksCard } from "./links.js";
import { listen } from "./live.js";
import { complain, complaining } from "./popups.js";
import { Story } from "./story.js";
import { throwForm } from "./throws.js";
import { rulesOf, titled } from "./words.js";

const BOT_MS = 700;
// Long enough for the host to undo again before a bot repeats its move.
const BOT_AFTER_UNDO_MS = 6000;
const MOVED_ON = "The game moved on before that arrived. Look again, then choose.";

/** Those whom the game is waiting for, from the first to ask. @param {View} view */
const awaited = ({ dice_needed: needed, to_act }) => (needed?.player ? [needed.player] : to_act);

export class Table {
  #game;
  #seats;
  #feed;
  #bots;
  #hasTableDice;
  /** On a shared device: who is being asked to take it, and who has said that they hold it. @type {string | null} */
  #offeredTo = null;
  /** @type {string | null} */
  #heldBy = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #left = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #botTimer;

  #turn = h("h2", { id: "turn", tabIndex: -1, ariaLive: "polite" });
  #offline = h(
    "p",
    { id: "offline", role: "alert", hidden: true },
    "The host cannot be reached. Trying again…",
  );
  #chips = h("div", { id: "seats", className: "chips", role: "group", ariaLabel: "Seats" });
  #prompt = h("div", { id: "prompt", className: "stack" });
  #moves = h("section", { id: "moves", className: "card stack", ariaLabel: "What you may do" });
  #hide = button("Hide", () => this.#do(() => this.#offer(null)), { id: "hide" });
  #story = new Story(() => this.#do(() => this.#feed.readEarlier(), false));
  #choices;

  /** @param {Game} game @param {ListedGame} listed @param {string[]} seats Those played here. @param {Feed} feed */
  constructor(game, listed, seats, feed) {
    const { view } = feed;
    this.#game = game;
    this.#seats = seats;
    this.#feed = feed;
    this.#bots = game.kept.local?.bots ?? view.bots ?? [];
    this.#hasTableDice = game.kept.local?.tableDice ?? !!view.table_dice;
    this.#choices = new Choices(game, (choice, answers, isMeant) =>
      this.#act(choice, answers, isMeant),
    );
    const links =
      game instanceof HostedGame &&
      game.isHost &&
      linksCard(game.kept, seats, () => this.#feed.view.revision > 0);
    if (links) links.open = !view.revision && seats.length < game.kept.keys.size;
    const tools = game.isHost && [
      button("Undo", () => this.#move((seen) => undo(game, seen)), { id: "undo" }),
      button("Save", () => complaining(() => save(game)), { id: "save" }),
    ];
    const notices = [
      this.#hasTableDice && "Players enter their own dice.",
      view.seeded && "This game was seeded, so its host could know the dice to come.",
      view.loaded && "This game was loaded from a save, which its host could read or change.",
    ].filter(Boolean);
    this.element = h(
      "div",
      { id: "table", className: "stack", ariaBusy: "false" },
      h(
        "div",
        { className: "spread" },
        h("h2", { id: "title" }, titled(listed).title),
        h(
          "div",
          { className: "chips" },
          ...(tools || []),
          button("New", () => location.assign(LOBBY), { id: "leave" }),
        ),
      ),
      notices.length > 0 && h("p", { id: "notices", className: "hint" }, notices.join(" ")),
      links,
      this.#chips,
      h(
        "div",
        { id: "status" },
        h("div", { className: "spread" }, this.#turn, this.#hide),
        this.#offline,
      ),
      h(
        "div",
        { className: "halves" },
        h(
          "div",
          { className: "stack" },
          this.#story.news,
          fill(this.#moves, this.#prompt, this.#choices.element),
        ),
        h(
          "div",
          { className: "stack" },
          this.#story.board,
          h("div", { className: "card" }, rulesOf(listed), this.#story.history),
        ),
      ),
    );
    ignoreSecondClicks(this.element);
  }

  /** @param {(error: unknown) => void} closed Called if the game is closed under the player. */
  async open(closed) {
    const { signal } = this.#left;
    await this.#passOn(true);
    this.#draw();
    document.addEventListener("visibilitychange", () => document.hidden && this.cover(), {
      signal,
    });
    if (!(this.#game instanceof HostedGame)) return;
    const listener = {
      seen: () => this.#feed.view,
      hear: (/** @type {View} */ news) => this.#inTurn(() => this.#hear(news)),
      reach: (/** @type {boolean} */ isReached) => {
        this.#offline.hidden = isReached;
        if (isReached) this.#wakeBots();
      },
    };
    listen(this.#game, listener, signal).catch((error) => signal.aborted || closed(error));
  }

  /** A shared device that is put down, or turned to something else, must not come back on a secret. */
  cover() {
    if (this.#seats.length < 2) return;
    const covered = this.#inTurn(async () => {
      if (!this.#heldBy) return;
      // Hidden at once, and for good if the public view cannot be fetched.
      this.element.classList.add("covered");
      await this.#offer(this.#heldBy);
      this.#draw();
    });
    covered.catch(complain);
  }

  close() {
    this.#left.abort();
    clearTimeout(this.#botTimer);
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** What a person asks for. Until it is done, they can ask for nothing more. @param {() => Promise<unknown>} work */
  async #do(work, showsNews = true) {
    if (this.element.ariaBusy === "true") return;
    this.element.ariaBusy = "true";
    await complaining(() => this.#inTurn(() => work().finally(() => this.#draw())));
    if (showsNews && !document.querySelector("#complaint > *")) {
      this.#turn.focus({ preventScroll: true });
      if (this.#chips.getBoundingClientRect().bottom < 0) this.#chips.scrollIntoView();
    }
    this.element.ariaBusy = "false";
  }

  /** @param {(seen: View) => Promise<View | void>} change */
  #move(change) {
    const seen = this.#feed.view;
    return this.#do(async () => {
      let news;
      try {
        news = (await change(seen)) ?? undefined;
      } catch (error) {
        throw codeOf(error) === STALE ? new Error(MOVED_ON) : error;
      } finally {
        if (await this.#feed.catchUp(news)) await this.#passOn(true);
      }
    });
  }

  /** @param {Choice} choice @param {Answers} answers @param {() => Promise<boolean>} isMeant */
  #act(choice, answers, isMeant) {
    return this.#move(async ({ player, revision }) => {
      if (!player || !(await isMeant())) return;
      const move = {
        player,
        revision,
        answers,
        action: choice.action,
        faces: this.#hasTableDice ? [] : null,
      };
      const news = await this.#game
        .call("game.act", move)
        .catch((error) => Promise.reject(inWordsOf(error, choice)));
      this.#choices.clear();
      return news;
    });
  }

  /** @param {View} news */
  async #hear(news) {
    if (!(await this.#feed.catchUp(news))) return;
    await this.#passOn(false);
    this.#draw();
  }

  /** On a shared device, turn to whoever is next. @param {boolean} hasMoved Whether the move was made here. */
  async #passOn(hasMoved) {
    if (this.#seats.length < 2) return;
    const { view } = this.#feed;
    const waiting = awaited(view);
    const isChoosing = !hasMoved && view.actions.length > 0;
    const stays = isChoosing || this.#bots.includes(waiting[0] ?? "");
    const next = stays
      ? view.player
      : (waiting.find((player) => this.#seats.includes(player)) ?? null);
    if (next === null || next !== this.#heldBy) await this.#offer(next);
  }

  /** Show a seat, but if it has secrets, first ask who holds the device. @param {string | null} player */
  async #offer(player) {
    const { revision } = this.#feed.view;
    const open = await Feed.open(this.#game, null, revision);
    const own = player === null ? open : await Feed.open(this.#game, player, revision);
    this.#heldBy = null;
    this.#offeredTo = own.isMoreThan(open) ? player : null;
    this.#feed = this.#offeredTo ? open : own;
  }

  /** @param {string} player */
  async #handTo(player) {
    this.#feed = await Feed.open(this.#game, player, this.#feed.view.revision);
    [this.#heldBy, this.#offeredTo] = [player, null];
  }

  #wakeBots() {
    const { view, wasUndone } = this.#feed;
    const mayAsk = this.#game.isHost || this.#seats.length > 0;
    clearTimeout(this.#botTimer);
    if (
      this.#left.signal.aborted ||
      !mayAsk ||
      !awaited(view).some((player) => this.#bots.includes(player))
    )
      return;
    const move = async () =>
      this.#hear(await this.#game.call("game.bot", { revision: view.revision }));
    // Every screen asks, and all but the first are told that they are late.
    const tell = (/** @type {unknown} */ error) =>
      ![0, STALE].includes(codeOf(error)) && complain(error);
    this.#botTimer = setTimeout(
      () => this.#inTurn(move).catch(tell),
      wasUndone ? BOT_AFTER_UNDO_MS : BOT_MS,
    );
  }

  #draw() {
    const { view } = this.#feed;
    const [heading, isMine, ...prompt] = this.#whoseTurn(view);
    if (this.#turn.textContent !== heading) fill(this.#turn, heading);
    this.element.classList.toggle("mine", isMine);
    if (!this.#heldBy) this.element.classList.remove("covered");
    this.element.dataset.revision = `${view.revision}`;
    this.#hide.hidden = !this.#heldBy;
    fill(this.#chips, ...view.players.map((player) => this.#chip(player, view)));
    const asked = JSON.stringify([view.revision, view.player, this.#offeredTo]);
    // Dice that were refused stay in their box, to be put right.
    if (this.#prompt.dataset.asked !== asked) {
      fill(this.#prompt, ...prompt).dataset.asked = asked;
      this.#choices.show(view);
    }
    this.#moves.hidden = !prompt.length && !view.actions.length;
    this.#story.show(this.#feed);
    this.#wakeBots();
  }

  /** @param {string} player @param {View} view */
  #chip(player, view) {
    const isShown = player === view.player;
    const note = this.#bots.includes(player)
      ? " (bot)"
      : isShown && this.#seats.length < 2
        ? " (you)"
        : "";
    const className = ["seat", awaited(view).includes(player) && "to-act", isShown && "shown"]
      .filter(Boolean)
      .join(" ");
    if (this.#seats.length < 2 || !this.#seats.includes(player))
      return h("span", { className }, player + note);
    return button(player, () => this.#do(() => this.#offer(player)), { className });
  }

  /** A heading, whether it is this device's turn, and what to say or ask. @param {View} view @returns {[string, boolean, ...Node[]]} */
  #whoseTurn(view) {
    const { player, result, actions, dice_needed: needed } = view;
    const [first = "the others"] = awaited(view);
    const taker = this.#offeredTo;
    /** @param {string} text */
    const hint = (text) => h("p", { className: "hint" }, text);
    if (taker) {
      const take = button(`I am ${taker}`, () => this.#do(() => this.#handTo(taker)), {
        id: "sit",
        className: "primary",
      });
      return [
        `Pass the device to ${taker}`,
        true,
        hint(`What comes next is for ${taker} alone. The others should look away.`),
        take,
      ];
    }
    if (result) return ["The game is over", false, h("p", { id: "result" }, result.summary)];
    if (needed && player === first) {
      const form = throwForm(needed, (faces) =>
        this.#move(({ revision }) =>
          this.#game.call("game.answer", { player: first, revision, faces }),
        ),
      );
      return [`Your throw, ${first}`, true, form];
    }
    if (needed) return [`Waiting for ${first} to throw`, false, hint(needed.text)];
    if (actions.some(({ sealed }) => sealed))
      return [`Your turn, ${player}`, true, hint("The others do not see what you choose.")];
    if (player === first) return [`Your turn, ${first}`, true];
    return actions.length
      ? [`Waiting for ${first}`, false, hint(`${player}, you may also act now.`)]
      : [`Waiting for ${first}`, false];
  }
}
