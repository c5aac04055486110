// The mechanics that come with tabledice, and a form for each one's arguments.
/** @import { Json, Listing, Parameter } from "../client/messages.js" */
/** @import { Served } from "./served.js" */
/** @import { Knob, Screen, Source } from "./types.js" */
import { fill, h } from "../dom.js";
import { knobsIn } from "./knobs.js";
import { headed, mechanicName, spoken } from "./words.js";

const FIRST = "primitives.count_successes";
const GROUPS = new Map([
  ["primitives", "General"],
  ["fourx", "4X"],
]);

/** Lists and records are typed as JSON. The server reads anything else. @param {string} text @returns {Json} */
function argument(text) {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** The words that a parameter accepts, if they are few. @param {Parameter} parameter */
function optionsOf({ accepts }) {
  if (accepts === "true or false") return ["false", "true"];
  return accepts.startsWith("one of ") && !accepts.includes(" or ")
    ? accepts.slice(7).split(", ")
    : null;
}

/** @param {Parameter} parameter @param {string | null} given */
function inputFor(parameter, given) {
  const { name, accepts, required, default: usual } = parameter;
  const options = optionsOf(parameter);
  if (options) {
    const chosen = (given ?? usual ?? options[0] ?? "").replaceAll("_", " ");
    const all = [...new Set([...options, chosen])];
    return h(
      "select",
      { name },
      ...all.map((text) => new Option(text, text, false, text === chosen)),
    );
  }
  // A number to begin with, so that there is a chart to see at once.
  const value = given ?? (required && accepts.startsWith("a whole number") ? "3" : "");
  return h("input", {
    name,
    value,
    placeholder: usual ?? (required ? "" : "optional"),
    autocapitalize: "off",
  });
}

/** @implements {Source} */
export class BuiltInSource {
  #choice = h("select", { id: "mechanic" });
  #summary = h("p");
  #form = h("div", { id: "arguments" });
  /** @type {Listing["mechanics"]} */
  #mechanics = [];
  #served;

  /** @param {Served} served @param {Screen} screen */
  constructor(served, screen) {
    this.#served = served;
    this.#choice.oninput = () => this.#showInputs(new URLSearchParams());
    const label = h("label", {}, "Mechanic", this.#choice);
    this.element = h(
      "div",
      { className: "stack", oninput: screen.edited },
      label,
      this.#summary,
      this.#form,
    );
  }

  /** @param {URLSearchParams} link @param {AbortSignal} signal */
  async follow(link, signal) {
    const { mechanics, games } = await this.#served.listing(signal);
    this.#mechanics = mechanics;
    const wanted = link.get("roll") ?? FIRST;
    /** @type {Map<string, HTMLOptGroupElement>} */
    const groups = new Map();
    for (const name of new Set([...mechanics.map(({ name }) => name), wanted])) {
      const key = name.slice(0, Math.max(0, name.indexOf(".")));
      const title = games.find((game) => game.name === key)?.summary.split(": ")[0];
      const label = GROUPS.get(key) ?? title ?? (headed(key) || "This host's own");
      const group = groups.get(key) ?? h("optgroup", { label });
      group.append(new Option(mechanicName(name), name));
      groups.set(key, group);
    }
    fill(this.#choice, ...groups.values()).value = wanted;
    this.#showInputs(new URLSearchParams(link.get("with") ?? ""));
  }

  linkPart() {
    return {
      tab: "built-in",
      roll: this.#choice.value,
      with: String(new URLSearchParams(this.#typed())),
    };
  }

  /** @param {AbortSignal} _ @param {Knob} [turned] */
  subjects(_, turned) {
    const given = Object.fromEntries(this.#typed().map(([name, text]) => [name, argument(text)]));
    if (turned) given[turned.name] = String(turned.value);
    return [this.#served.subject({ expression: this.#choice.value, arguments: given })];
  }

  knobs() {
    const usual = new Map(
      this.#parameters().map((parameter) => [parameter.name, parameter.default]),
    );
    return knobsIn(
      this.#inputs().map(({ name, value }) => [name, value || (usual.get(name) ?? "")]),
    );
  }

  /** @param {Knob} knob */
  turn({ name, value }) {
    for (const input of this.#inputs()) if (input.name === name) input.value = String(value);
  }

  #mechanic() {
    return this.#mechanics.find(({ name }) => name === this.#choice.value);
  }

  #parameters() {
    return this.#mechanic()?.parameters ?? [];
  }

  #inputs() {
    return /** @type {HTMLInputElement[]} */ ([...this.#form.querySelectorAll("[name]")]);
  }

  /** What differs from the defaults. @returns {[string, string][]} */
  #typed() {
    const parameters = this.#parameters();
    return this.#inputs().flatMap(({ name, value }, place) => {
      const text = value.trim();
      return text && text !== parameters[place]?.default?.replaceAll("_", " ")
        ? [[name, text]]
        : [];
    });
  }

  /** @param {URLSearchParams} given */
  #showInputs(given) {
    const summary = this.#mechanic()?.summary ?? "";
    fill(
      this.#summary,
      summary.replace(/`([^`]*?)(\(\))?`/g, (_, code) => spoken(code)),
    );
    const labels = this.#parameters().map((parameter) => {
      const { name, accepts } = parameter;
      const isRecord = accepts.includes("record");
      const small =
        !optionsOf(parameter) && h("small", {}, isRecord ? `${accepts}, as JSON` : accepts);
      const input = inputFor(parameter, given.get(name));
      return h(
        "label",
        { className: isRecord ? "wide" : "" },
        h("span", {}, headed(name)),
        input,
        small,
      );
    });
    fill(this.#form, ...labels);
  }
}
