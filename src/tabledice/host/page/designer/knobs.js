// A slider for each whole number, and a sweep through the values of one.
/** @import { Knob } from "./types.js" */
import { button, fill, h } from "../dom.js";
import { spoken } from "./words.js";

const MOST_SWEPT = 10;

/** The whole numbers among some named texts. @param {[string, string][]} pairs @returns {Knob[]} */
export const knobsIn = (pairs) =>
  pairs.flatMap(([name, text]) =>
    /^[-+]?\d{1,9}$/.test(text.trim()) ? [{ name, value: Number(text) }] : [],
  );

/** @param {number} value */
const reachOf = (value) => ({
  min: value > 0 ? 0 : Math.min(-5, 2 * value),
  max: Math.max(10, 2 * Math.abs(value)),
});

export class Knobs {
  element = h("div", { id: "knobs" });
  /** @type {Knob[]} */
  #knobs = [];
  /** @type {{ name: string, from: number, to: number } | null} */
  #sweep = null;
  #onTurn;
  #onSweep;

  /**
   * @param {(knob: Knob, isFinal: boolean) => void} onTurn
   * @param {() => void} onSweep
   */
  constructor(onTurn, onSweep) {
    this.#onTurn = onTurn;
    this.#onSweep = onSweep;
  }

  /** @param {URLSearchParams} link */
  follow(link) {
    const [, name, from, to] =
      /^(.+)=(-?\d{1,9})\.\.(-?\d{1,9})$/.exec(link.get("sweep") ?? "") ?? [];
    this.#sweep = name ? { name, from: Number(from), to: Number(to) } : null;
    this.#knobs = [];
    this.#draw();
  }

  linkPart() {
    const sweep = this.#sweep;
    return { sweep: sweep ? `${sweep.name}=${sweep.from}..${sweep.to}` : "" };
  }

  /** @param {Knob[]} knobs */
  show(knobs) {
    // Drawing again would take a slider from under the hand that moves it.
    if (JSON.stringify(knobs) === JSON.stringify(this.#knobs)) return;
    this.#knobs = knobs;
    this.#draw();
  }

  /** The swept knob at each of its values, in even steps. Nothing, if there is no sweep. */
  swept() {
    const knob = this.#knobs.find(({ name }) => name === this.#sweep?.name);
    if (!knob || !this.#sweep) return [];
    const low = Math.min(this.#sweep.from, this.#sweep.to);
    const span = Math.abs(this.#sweep.to - this.#sweep.from);
    const step = Math.max(1, Math.ceil(span / (MOST_SWEPT - 1)));
    const length = Math.ceil(span / step) + 1;
    return Array.from({ length }, (_, place) => ({
      ...knob,
      value: low + Math.min(span, place * step),
    }));
  }

  #draw() {
    fill(this.element, ...this.#knobs.map((knob, place) => this.#row(knob, place)));
  }

  /** @param {Knob} knob @param {number} place */
  #row(knob, place) {
    const name = spoken(knob.name);
    const sweep = this.#sweep?.name === knob.name ? this.#sweep : null;
    const toggle = () => {
      const from = knob.value > 5 ? knob.value - 2 : Math.min(1, knob.value);
      this.#sweep = sweep ? null : { name: knob.name, from, to: from + 5 };
      this.#draw();
      this.element.querySelectorAll("button")[place]?.focus();
      this.#onSweep();
    };
    return h(
      "div",
      { className: "knob" },
      h("span", {}, name),
      h("div", {}, ...(sweep ? this.#ends(sweep, name) : this.#slider(knob, name))),
      button("Sweep", toggle, { ariaPressed: String(!!sweep), ariaLabel: `Sweep ${name}` }),
    );
  }

  /** @param {Knob} knob @param {string} name */
  #slider(knob, name) {
    const { min, max } = reachOf(knob.value);
    const shown = h("b", {}, String(knob.value));
    const slider = h("input", { type: "range", min: `${min}`, max: `${max}`, ariaLabel: name });
    slider.value = String(knob.value);
    slider.oninput = slider.onchange = ({ type }) => {
      knob.value = slider.valueAsNumber;
      fill(shown, slider.value);
      this.#onTurn(knob, type === "change");
    };
    return [slider, shown];
  }

  /** @param {{ from: number, to: number }} sweep @param {string} name */
  #ends(sweep, name) {
    const [from, to] = /** @type {const} */ (["from", "to"]).map((end) => {
      const input = h("input", {
        type: "number",
        value: `${sweep[end]}`,
        ariaLabel: `${name} ${end}`,
      });
      input.onchange = () => {
        if (/^-?\d{1,9}$/.test(input.value)) sweep[end] = input.valueAsNumber;
        input.value = String(sweep[end]);
        this.#onSweep();
      };
      return input;
    });
    return [from, "to", to];
  }
}
