// Dice notation, with its dialect and variables.
/** @import { Served } from "./served.js" */
/** @import { Knob, Screen, Source } from "./types.js" */
import { button, fill, h } from "../dom.js";
import { knobsIn } from "./knobs.js";

const FIRST = "4d6kh3";
const EXAMPLES = [FIRST, "2d20kh1+5", "3d6!", "4dF", "d20+@bonus>=15"];
const DIALECTS = ["default", "roll20", "foundry", "avrae"];
const VERBATIM = {
  autocomplete: /** @type {const} */ ("off"),
  autocapitalize: "off",
  spellcheck: false,
};

/** `str=3, hit dice=2` as pairs. @param {string} text @returns {[string, string][]} */
function readVariables(text) {
  /** @type {Map<string, string>} */
  const found = new Map();
  const rest = text.replace(/@?([^\s=:,;][^=:,;]*?)\s*[=:]\s*([^\s,;]+)/g, (_, name, value) => {
    if (found.has(name)) throw new Error(`The variable ${name} is given twice. Keep one.`);
    found.set(name, value);
    return "";
  });
  const stray = /[^\s,;]+/.exec(rest);
  if (stray)
    throw new Error(`Write each variable as name=number, such as str=3. “${stray}” is not.`);
  return [...found];
}

/** @implements {Source} */
export class NotationSource {
  #expression = h("input", { id: "expression", ariaLabel: "Dice notation", ...VERBATIM });
  #variables = h("input", { id: "variables", placeholder: "str=3, level=5", ...VERBATIM });
  #dialect = h("select", { id: "dialect" });
  #served;

  /** @param {Served} served @param {Screen} screen */
  constructor(served, screen) {
    this.#served = served;
    const examples = EXAMPLES.map((text) =>
      button(text, () => {
        this.follow(new URLSearchParams({ roll: text, vars: text.includes("@") ? "bonus=3" : "" }));
        screen.submit();
      }),
    );
    this.element = h(
      "div",
      { className: "stack", oninput: screen.edited },
      this.#expression,
      h(
        "div",
        { id: "examples", className: "chips", role: "group", ariaLabel: "Examples" },
        ...examples,
      ),
      h(
        "div",
        { className: "pair" },
        h("label", {}, "Variables", this.#variables),
        h("label", {}, "Dialect", this.#dialect),
      ),
    );
  }

  /** @param {URLSearchParams} link */
  follow(link) {
    const dialect = link.get("dialect") || "default";
    fill(this.#dialect, ...[...new Set([...DIALECTS, dialect])].map((name) => new Option(name)));
    this.#dialect.value = dialect;
    this.#expression.value = link.get("roll") ?? FIRST;
    this.#variables.value = link.get("vars") ?? "";
  }

  linkPart() {
    const dialect = this.#dialect.value === "default" ? "" : this.#dialect.value;
    return { roll: this.#expression.value, vars: this.#variables.value, dialect };
  }

  /** @param {AbortSignal} _ @param {Knob} [turned] */
  subjects(_, turned) {
    const { roll: expression, dialect } = this.linkPart();
    if (!expression.trim()) return [];
    const pairs = this.#pairs(turned);
    const variables = pairs.length ? Object.fromEntries(pairs) : undefined;
    return [this.#served.subject({ expression, variables, dialect: dialect || undefined })];
  }

  knobs() {
    return knobsIn(this.#pairs());
  }

  /** @param {Knob} knob */
  turn(knob) {
    this.#variables.value = this.#pairs(knob)
      .map((pair) => pair.join("="))
      .join(", ");
  }

  /** @param {Knob} [turned] @returns {[string, string][]} */
  #pairs(turned) {
    return readVariables(this.#variables.value).map(([name, value]) => [
      name,
      name === turned?.name ? String(turned.value) : value,
    ]);
  }
}
