// What a player may do, with the odds of each action, and advice if it is asked for.
/** @import { Choice, Preview, View } from "../client/messages.js" */
/** @import { Game } from "./games.js" */
import { toNumber } from "../client/tabledice.js";
import { button, fill, h, submitted } from "../dom.js";
import { boxFor } from "./blanks.js";
import { ask, complaining, faultIn } from "./popups.js";
import { capital } from "./words.js";

/**
 * @typedef {Record<string, string>} Answers
 * @typedef {(choice: Choice, answers: Answers, isMeant: () => Promise<boolean>) => unknown} Take
 * @typedef {{ choice: Choice, element: HTMLElement, showOdds: () => Promise<unknown> }} Control
 */

const MOST_PREVIEWS = 200;
const MOST_UNFOLDED = 8;
const BRIEF = 12;

/** @param {number} chance */
function percent(chance) {
  const rounded = Math.round(chance * 1000) / 10;
  return rounded === 0
    ? "under 0.1%"
    : rounded === 100 && chance < 1
      ? "over 99.9%"
      : `${rounded}%`;
}

/** Chances that overlap each get a bar of their own, so nothing invites adding them up. @param {Preview} preview */
function oddsParts({ chances, text, overlap, otherwise, more_chances: more, ends_game: ends }) {
  const rows = chances.map(({ event, chance }) => ({ event, chance: toNumber(chance) }));
  if (rows.length && !overlap && toNumber(otherwise) > 0)
    rows.push({ event: "otherwise", chance: toNumber(otherwise) });
  const bars = rows.map(({ event, chance }) => {
    const row = h(
      "span",
      { className: "chance" },
      h("span", {}, capital(event)),
      " ",
      h("b", {}, percent(chance)),
      " ",
    );
    row.style.setProperty("--chance", `${chance * 100}%`);
    return row;
  });
  const note = overlap
    ? `These can happen together${more ? `, and so can ${more} more` : ""}.`
    : !rows.length && capital(text);
  return [...bars, note && h("span", {}, note), ends && h("span", {}, "This ends the game.")];
}

/** The words that all of some labels begin with. @param {string[]} labels */
function commonStart(labels) {
  const [first = [], ...others] = labels.map((label) => label.split(" "));
  const length = first.findIndex((word, place) => others.some((words) => words[place] !== word));
  return first.slice(0, length < 0 ? undefined : length).join(" ");
}

/** In a long list, the actions of one kind fold away under the words that they share. @param {Control[]} controls */
function arranged(controls) {
  /** @type {Map<unknown, Control[]>} */
  const kinds = new Map();
  for (const control of controls)
    kinds.set(control.choice.action.type, [
      ...(kinds.get(control.choice.action.type) ?? []),
      control,
    ]);
  return [...kinds.values()].flatMap((kind) => {
    const elements = kind.map(({ element }) => element);
    const start = commonStart(kind.map(({ choice }) => choice.label));
    if (controls.length <= MOST_UNFOLDED || kinds.size < 2 || kind.length < 3 || !start)
      return elements;
    const summary = h("summary", {}, `${start}… `, h("small", {}, `${kind.length} choices`));
    return [
      h("details", { className: "kind" }, summary, h("div", { className: "choices" }, ...elements)),
    ];
  });
}

/** A refusal, with a blank's prompt where it had the names of the code. @param {unknown} error @param {Choice} choice */
export function inWordsOf(error, { blanks }) {
  const { path, problem } = faultIn(error);
  const blank = blanks.find(({ name }) => path === name || path.startsWith(`${name}[`));
  return blank ? new Error(`“${blank.prompt}”: ${problem}`) : error;
}

export class Choices {
  #game;
  #take;
  /** @type {View | null} */
  #view = null;
  /** A live update keeps the controls that still apply, with whatever is typed in them. @type {Map<string, Control>} */
  #controls = new Map();
  #list = h("div", { className: "choices" });
  #advice = h("div", { id: "advice", className: "stack", ariaLive: "polite" });
  #more = h("p", { className: "hint" });
  #advise = button("Advice", () => complaining(() => this.#showAdvice()), { id: "advise" });
  element = h(
    "div",
    { id: "choices", className: "stack" },
    this.#list,
    this.#more,
    h("div", {}, this.#advise),
    this.#advice,
  );

  /** @param {Game} game @param {Take} take */
  constructor(game, take) {
    this.#game = game;
    this.#take = take;
  }

  /** @param {View} view */
  show(view) {
    const before = this.#controls;
    this.#view = view;
    this.#controls = new Map(
      view.actions.map((choice) => {
        const key = JSON.stringify([view.player, choice]);
        return [key, before.get(key) ?? this.#control(choice)];
      }),
    );
    const controls = [...this.#controls.values()];
    const isBrief = view.actions.every(
      ({ label, blanks }) => label.length < BRIEF && !blanks.length,
    );
    this.#list.classList.toggle("brief", isBrief);
    if ([...before.keys()].join() !== [...this.#controls.keys()].join()) this.#lay(controls);
    this.element.hidden = !controls.length;
    this.#more.hidden = !view.more_actions;
    fill(this.#more, `${view.more_actions} more actions are too many to list.`);
    fill(this.#advice);
    this.#showOdds(view, controls);
  }

  /** Forgets what was typed, once it has been used. */
  clear() {
    this.#controls = new Map();
    fill(this.#list);
  }

  /** @param {Control[]} controls */
  #lay(controls) {
    const focused = document.activeElement;
    fill(this.#list, ...arranged(controls));
    const only = controls.length === 1 && controls[0]?.element;
    if (only instanceof HTMLDetailsElement) only.open = true;
    for (const open of this.#list.querySelectorAll(".kind [open]"))
      open.closest(".kind")?.setAttribute("open", "");
    if (focused instanceof HTMLElement && this.#list.contains(focused))
      focused.focus({ preventScroll: true });
  }

  /** Odds arrive one by one, and stop when the game moves on. @param {View} view @param {Control[]} controls */
  async #showOdds(view, controls) {
    for (const { element } of controls) element.querySelector(".odds")?.classList.add("old");
    for (const { showOdds } of controls.slice(0, MOST_PREVIEWS))
      if (this.#view === view) await showOdds();
  }

  /** A button, or a form that unfolds if the action has blanks. @param {Choice} choice @returns {Control} */
  #control(choice) {
    const odds = h("small", { className: "odds" });
    const boxes = choice.blanks.map((blank) => ({ name: blank.name, ...boxFor(blank) }));
    const answers = () => Object.fromEntries(boxes.map(({ name, read }) => [name, read()]));
    let latest = 0;
    const showOdds = async () => {
      const [asked, view] = [++latest, this.#view];
      const move = { player: view?.player ?? "", action: choice.action, answers: answers() };
      // What cannot be previewed has no odds. The reason is given if the player goes on to take it.
      const preview = await this.#game.call("game.preview", move).catch(() => null);
      // That a sealed choice depends on the others' goes without saying.
      const isTold = preview && !(choice.sealed && preview.status === "hidden");
      if (asked === latest)
        fill(odds, ...(isTold ? oddsParts(preview) : [])).classList.remove("old");
      return preview;
    };
    const take = () =>
      this.#take(
        choice,
        answers(),
        async () =>
          !(await showOdds())?.ends_game ||
          ask("This ends the game", "End the game", h("p", {}, choice.label)),
      );
    const label = h("span", { className: "label" }, choice.label);
    if (!boxes.length)
      return {
        choice,
        showOdds,
        element: h("button", { className: "choice", onclick: take }, label, odds),
      };
    const form = h(
      "form",
      { className: "stack", onchange: showOdds, onsubmit: submitted(take) },
      ...boxes.map(({ element }) => element),
      h("button", { className: "primary" }, "Do it"),
    );
    return {
      choice,
      showOdds,
      element: h("details", { className: "choice" }, h("summary", {}, label, odds), form),
    };
  }

  async #showAdvice() {
    const view = this.#view;
    if (!view?.player) return;
    fill(this.#advice, h("p", { className: "hint" }, "Working it out…"));
    const { advice } = await this.#game
      .call("game.advice", { player: view.player })
      .finally(() => fill(this.#advice));
    if (view !== this.#view) return;
    const parts = advice
      ? [
          h("p", {}, h("b", {}, advice.label)),
          h("p", {}, advice.text),
          h("p", { className: "hint" }, advice.assumes),
        ]
      : [h("p", {}, "The game has no advice for this moment.")];
    fill(this.#advice, ...parts).scrollIntoView({ block: "nearest" });
  }
}
