// What has happened, and how things stand.
/** @import { Entry } from "../client/messages.js" */
/** @import { Feed } from "./feed.js" */
import { diceRows } from "../dice.js";
import { button, fill, h } from "../dom.js";

const JUST_NOW = 3;

/** @param {Entry} entry */
const told = ({ events, dice, undone }) =>
  h(
    "li",
    { className: undone ? "undone" : "" },
    ...events.map(({ text }) => h("p", {}, text)),
    ...diceRows(dice),
  );

/** @param {string} line */
const boardLine = (line) => h("p", { className: line.startsWith(" ") ? "inner" : "" }, line.trim());

export class Story {
  /** Drawing an entry once keeps a long log quick. @type {WeakMap<Entry, HTMLElement>} */
  #drawn = new WeakMap();
  #latest = h("ol", {
    id: "latest",
    className: "entries",
    tabIndex: 0,
    ariaLabel: "Just now, newest first",
  });
  #log = h("ol", { id: "log", className: "entries" });
  #title = h("h2");
  #lines = h("div", { id: "board" });
  #spoken = h("p", { className: "unseen", role: "status" });
  #earlier;

  /** @param {() => unknown} readEarlier */
  constructor(readEarlier) {
    this.#earlier = button("Show earlier", readEarlier, { id: "earlier" });
    this.news = h("section", { id: "news", className: "card" }, this.#latest, this.#spoken);
    this.board = h("section", { className: "card stack" }, this.#title, this.#lines);
    this.history = h(
      "details",
      { id: "history" },
      h("summary", {}, "All that has happened"),
      this.#log,
      this.#earlier,
    );
  }

  /** @param {Feed} feed */
  show({ view, log, hasEarlier, wasUndone }) {
    const entries = log.filter(({ events, dice }) => events.length + dice.length).reverse();
    const takenBack =
      wasUndone &&
      log.at(-1)?.revision !== view.revision &&
      h("li", {}, h("p", {}, "The last move was taken back."));
    fill(this.#latest, takenBack, ...entries.slice(0, JUST_NOW).map(told)).scrollTop = 0;
    fill(
      this.#spoken,
      [...(this.#latest.firstElementChild?.querySelectorAll(":scope > p") ?? [])]
        .map((p) => p.textContent)
        .join(" "),
    );
    this.news.hidden = !this.#latest.childElementCount;
    for (const entry of entries) if (!this.#drawn.has(entry)) this.#drawn.set(entry, told(entry));
    fill(this.#log, ...entries.map((entry) => this.#drawn.get(entry)));
    this.#earlier.hidden = !hasEarlier;
    fill(this.#title, view.player ? `What ${view.player} sees` : "What everyone sees");
    fill(this.#lines, ...view.description.split("\n").map(boardLine));
  }
}
