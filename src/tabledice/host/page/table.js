// Any game, played at one screen through its views and legal actions alone.
/** @import { Entry, View } from "./client/messages.js" */
/** @import { TableDice } from "./client/tabledice.js" */
import { choiceControl, diceForm } from "./choices.js";
import { diceRows } from "./dice.js";
import { button, byId, control, fill, h, reporting } from "./dom.js";

const MOST_PREVIEWS = 40;
const REVISIONS_SHOWN = 80;

/** Whose move it is: the player who owes dice, or the first who may act. @param {View} view */
const nextPlayer = (view) => view.dice_needed?.player ?? view.to_act[0] ?? null;

/** @param {View} view */
const knowledge = ({ state }) => JSON.stringify(state);

/** @param {Entry} entry */
const logItem = ({ events, dice, undone }) =>
  h(
    "li",
    { className: undone ? "undone" : "" },
    ...events.map(({ text }) => h("p", {}, text)),
    ...diceRows(dice),
  );

/** The second half of a double click would land on the next player's buttons. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("button")))
    return;
  event.stopPropagation();
  event.preventDefault();
}

export class Table {
  #server;
  /** @type {View | null} */
  #view = null;
  #isBusy = false;

  /** @param {TableDice} server */
  constructor(server) {
    this.#server = server;
    byId("undo").onclick = () =>
      this.#move(({ session, revision }) => server.call("game.undo", { session, revision }));
    byId("choices").addEventListener("click", ignoreSecondClick, { capture: true });
    byId("save").onclick = () => reporting("table-error", () => this.#download());
  }

  /** Take over a game that was just started or loaded, and close the last. @param {View} view */
  async open(view) {
    if (this.#view) await this.#server.call("game.close", { session: this.#view.session });
    fill(byId("table-error"));
    await this.#handOver(view, null);
  }

  async #download() {
    if (!this.#view) return;
    const { save } = await this.#server.call("game.save", { session: this.#view.session });
    const href = URL.createObjectURL(new Blob([save], { type: "application/json" }));
    h("a", { href, download: `${this.#view.game}-save.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  }

  /** @param {View} view @param {string | null} player */
  #look({ session, revision }, player) {
    return this.#server.call("game.view", { session, player, since: revision - REVISIONS_SHOWN });
  }

  /** One thing at a time. @param {(view: View) => Promise<unknown>} work */
  async #alone(work) {
    const view = this.#view;
    if (!view || this.#isBusy) return;
    this.#isBusy = true;
    byId("table").ariaBusy = "true";
    await reporting("table-error", () => work(view));
    this.#isBusy = false;
    byId("table").ariaBusy = "false";
  }

  /** @param {(view: View) => Promise<View>} change */
  #move(change) {
    return this.#alone(async (before) => {
      const after = await change(before);
      await this.#handOver(after, before.player);
      const news = this.#view?.log.filter(({ revision }) => revision > before.revision) ?? [];
      fill(
        byId("announcer"),
        news.flatMap(({ events }) => events.map(({ text }) => text)).join(" "),
      );
    });
  }

  /** Give the screen to the next player, once the others can look away. @param {View} view @param {string | null} last */
  async #handOver(view, last) {
    const player = nextPlayer(view);
    const [open, own] = await Promise.all([this.#look(view, null), this.#look(view, player)]);
    const isPrivate = player !== last && knowledge(open) !== knowledge(own);
    this.#show(isPrivate ? open : own);
  }

  /** @param {string | null} player */
  #sit(player) {
    return this.#alone(async (view) => this.#show(await this.#look(view, player)));
  }

  /** @param {View} view */
  #show(view) {
    this.#view = view;
    const seats = [...view.players, null].map((player) =>
      button(player ?? "Onlooker", () => this.#sit(player), {
        ariaPressed: String(player === view.player),
        ...(player !== null &&
          view.to_act.includes(player) && { className: "to-act", title: "May act now" }),
      }),
    );
    fill(byId("seats"), ...seats);
    fill(byId("board-title"), view.player ? `What ${view.player} sees` : "What everyone sees");
    const lines = view.description.split("\n");
    fill(
      byId("board"),
      ...lines.map((line) =>
        h("p", { className: line.startsWith(" ") ? "inner" : "" }, line.trim()),
      ),
    );
    const told = view.log.filter(({ events, dice }) => events.length + dice.length);
    fill(byId("log"), ...told.reverse().map(logItem)).scrollTop = 0;
    const [heading, ...controls] = this.#turn(view);
    fill(byId("choices"), ...controls);
    fill(byId("turn"), heading).focus();
  }

  /** @param {View} view @returns {[string, ...Node[]]} */
  #turn(view) {
    const { session, revision, player, result, dice_needed: needed } = view;
    if (result) return ["The game is over", h("p", { id: "result" }, result.summary)];
    if (needed && player !== null && needed.player === player) {
      const form = diceForm(needed, (faces) =>
        this.#move(() => this.#server.call("game.answer", { session, player, revision, faces })),
      );
      return [`${player} throws`, form];
    }
    if (player !== null && view.actions.length)
      return [`${player} may…`, ...this.#choices(view, player)];
    const next = nextPlayer(view);
    const hint = h(
      "p",
      { className: "hint" },
      "A player's view may hold secrets. The others should look away.",
    );
    return [
      `Pass the screen to ${next}`,
      hint,
      button(`I am ${next}`, () => this.#sit(next), { id: "sit", className: "primary" }),
    ];
  }

  /** @param {View} view @param {string} player */
  #choices(view, player) {
    const { session, revision } = view;
    const isBrief = view.actions.every(({ label, blanks }) => label.length < 12 && !blanks.length);
    const controls = view.actions.map((choice) => {
      const move = { session, player, action: choice.action };
      return choiceControl(choice, {
        take: (answers) => {
          const faces = control("table-dice").checked ? [] : undefined;
          this.#move(() => this.#server.call("game.act", { ...move, revision, answers, faces }));
        },
        preview: (answers) => this.#server.call("game.preview", { ...move, answers }),
      });
    });
    for (const { element } of controls) {
      element.classList.toggle("brief", isBrief);
      if (element instanceof HTMLDetailsElement) element.open = controls.length === 1;
    }
    this.#showOdds(view, controls.slice(0, MOST_PREVIEWS));
    return controls.map(({ element }) => element);
  }

  /**
   * Odds arrive one by one, and stop when the player moves.
   * @param {View} view
   * @param {{ showOdds: () => Promise<void> }[]} controls
   */
  async #showOdds(view, controls) {
    for (const { showOdds } of controls) if (this.#view === view) await showOdds();
  }
}
