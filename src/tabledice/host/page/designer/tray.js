// The last roll, or a request for dice thrown at a real table.
/** @import { DiceNeeded, Json, Roll } from "../client/messages.js" */
/** @import { Paused, Rolled, Throw } from "./types.js" */
import { diceRows, faceText } from "../dice.js";
import { button, fill, h, isRecord, submitted, valueText } from "../dom.js";
import { worthText } from "./series.js";
import { spoken } from "./words.js";

/** @typedef {{ faces?: Json[], choices?: Json[] }} Entry */

const freshSeed = () => (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0).toString(36);

/** @param {string | null} text @returns {Json[] | null} */
function listIn(text) {
  try {
    const list = JSON.parse(text ?? "");
    return Array.isArray(list) ? list : null;
  } catch {
    return null;
  }
}

/** @param {string} title @param {Roll} roll */
function rollParts(title, { value, dice, comment, seed, rendered, choices }) {
  const text = valueText(value);
  const fields = isRecord(value) ? Object.entries(value) : [];
  const total = fields.length
    ? h(
        "dl",
        { id: "total" },
        ...fields.map(([name, part]) =>
          h("div", {}, h("dt", {}, spoken(name)), h("dd", {}, valueText(part))),
        ),
      )
    : h("p", { id: "total", className: text.length > 12 ? "" : "large" }, text);
  const caption = [title, comment, seed && `seed ${seed}`].filter(Boolean).join(" · ");
  const working = rendered?.text ?? "";
  return [
    h("p", { className: "hint" }, caption),
    total,
    ...diceRows(dice),
    choices.length > 0 && h("p", { id: "chosen" }, `Chosen: ${choices.map(valueText).join(", ")}`),
    // The working of notation reads as it was typed. Any other is in Python's words.
    working.includes("\n") || /\w\(/.test(working)
      ? h("details", {}, h("summary", {}, "Step by step"), h("pre", {}, working))
      : h("p", { className: "working" }, working),
  ];
}

export class Tray {
  element = h("section", {
    id: "tray",
    className: "card tray",
    ariaLabel: "The roll",
    ariaLive: "polite",
  });
  #chosenSeed = h("input", { id: "seed", placeholder: "any", autocomplete: "off" });
  #isReal = h("input", { id: "real-dice", type: "checkbox" });
  /** Every roll has a seed, so that its link shows the same dice. */
  #seed = "";
  /** The real dice and the choices so far, as they were entered. @type {Entry[]} */
  #entries = [];
  #takesFocus = false;
  #onChange;

  /** @param {() => void} onChange Called when there are other dice to roll with. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#isReal.onchange = () => this.#enter([]);
    this.controls = [
      h("label", { className: "check" }, this.#isReal, "Real dice"),
      h("label", { className: "check seed" }, "Seed", this.#chosenSeed),
    ];
  }

  /** @param {URLSearchParams} link */
  follow(link) {
    const faces = listIn(link.get("faces"));
    const choices = listIn(link.get("choices")) ?? [];
    this.#isReal.checked = this.#chosenSeed.disabled = !!faces;
    this.#entries = faces?.length || choices.length ? [{ faces: faces ?? [], choices }] : [];
    this.#seed = link.get("seed") || freshSeed();
    fill(this.element);
  }

  linkPart() {
    const thrown = this.thrown();
    const dice = "seed" in thrown ? { seed: thrown.seed } : { faces: JSON.stringify(thrown.faces) };
    return { ...dice, choices: JSON.stringify(thrown.choices) ?? "" };
  }

  /** @returns {Throw} */
  thrown() {
    const faces = this.#entries.flatMap(({ faces = [] }) => faces);
    const choices = this.#entries.flatMap(({ choices = [] }) => choices);
    const dice = this.#isReal.checked ? { faces } : { seed: this.#seed };
    return choices.length ? { ...dice, choices } : dice;
  }

  /** Get ready for a new roll. */
  shake() {
    this.#seed = this.#chosenSeed.value || freshSeed();
    this.#takesFocus = this.#isReal.checked;
    this.forget();
  }

  /** Real dice were thrown for one mechanic, and mean nothing to another. */
  forget() {
    this.#entries = [];
  }

  /** Take back the last dice entered. False if there were none. */
  takeBack() {
    return !!this.#entries.pop();
  }

  /** @param {string} title @param {Rolled | null} result @param {string} [problem] */
  show(title, result, problem = "") {
    const error = h("p", { className: "error", role: "alert" }, problem || null);
    if (!result) fill(this.element);
    else if ("dice_needed" in result)
      fill(this.element, ...this.#request(result.dice_needed, error), this.#soFar());
    else if ("choice_needed" in result)
      fill(this.element, ...this.#choice(result), error, this.#soFar());
    else fill(this.element, ...rollParts(title, result), this.#entries.length > 0 && this.#undo());
    if (this.#takesFocus)
      /** @type {HTMLElement | null} */ (this.element.querySelector("input, button"))?.focus();
    this.#takesFocus = false;
  }

  /** @param {Entry[]} entries */
  #enter(entries) {
    this.#entries = entries;
    this.#chosenSeed.disabled = this.#isReal.checked;
    this.#takesFocus = this.#isReal.checked || this.element.contains(document.activeElement);
    this.#onChange();
  }

  #undo() {
    return button("Take back", () => this.#enter(this.#entries.slice(0, -1)));
  }

  /** @param {DiceNeeded} needed @param {HTMLElement} error */
  #request({ text, faces, items }, error) {
    const add = (/** @type {Json[]} */ more) => this.#enter([...this.#entries, { faces: more }]);
    const distinct = [...new Map(faces?.map((face) => [JSON.stringify(face), face])).values()];
    const choices =
      items?.map((item, place) => button(item, () => add([place + 1]))) ??
      distinct.map((face) => button(faceText(face), () => add([face])));
    const input = h("input", {
      id: "thrown",
      ariaLabel: "The faces thrown",
      placeholder: "6 2 5",
      autocomplete: "off",
    });
    const onsubmit = submitted(() => {
      const words = input.value.split(/[\s,;]+/).filter(Boolean);
      if (words.length && words.every((word) => /^-?\d{1,15}$/.test(word))) add(words.map(Number));
      else fill(error, "Type the number on each die, with spaces between.");
    });
    return [
      h("p", { className: "request" }, text),
      choices.length
        ? h("div", { className: "chips" }, ...choices)
        : h("form", { className: "chips", onsubmit }, input, h("button", {}, "Enter")),
      error,
    ];
  }

  /** @param {Paused} paused */
  #choice({ choice_needed: { options, label, by, dice }, solved }) {
    const buttons = options.map((option, place) => {
      const choose = () => this.#enter([...this.#entries, { choices: [option] }]);
      if (!solved?.advice) return button(valueText(option), choose);
      const worth = solved.advice.values[place]?.worth ?? null;
      const isBest = JSON.stringify(option) === JSON.stringify(solved.advice.best);
      const told = worth === null ? "never ends" : `worth ${worthText(worth, solved.is_chance)}`;
      const choice = button(`${valueText(option)} `, choose, {
        className: isBest ? "primary" : "",
      });
      choice.append(h("small", {}, isBest ? `${told}, best` : told));
      return choice;
    });
    const who = by === null ? "Choose" : `${valueText(by)} chooses`;
    return [
      ...diceRows(dice),
      h("p", { className: "request" }, label ? `${who}: ${label}` : who),
      h("div", { className: "chips" }, ...buttons),
    ];
  }

  #soFar() {
    const told = this.#entries.flatMap(({ faces = [], choices = [] }) => [
      ...faces.map(faceText),
      ...choices.map(valueText),
    ]);
    const hint = h("span", { className: "hint" }, `So far: ${told.join(", ")}`);
    return told.length > 0 && h("div", { className: "chips" }, hint, this.#undo());
  }
}
