// The mechanics that come with tabledice, and a form for each one's arguments.
/** @import { Json, Listing, Parameter } from "../client/messages.js" */
/** @import { Served } from "./served.js" */
/** @import { Knob, Screen, Source } from "./types.js" */
import { fill, h } from "../dom.js";
import { knobsIn } from "./knobs.js";
import { STARTERS } from "./starters.js";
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
    placeholder: usual?.replaceAll("_", " ") ?? (required ? "" : "optional"),
    autocapitalize: "off",
  });
}

/** @param {Parameter} parameter @param {URLSearchParams} given */
function labelFor(parameter, given) {
  const { name, accepts } = parameter;
  const isRecord = accepts.includes("record");
  const hint = isRecord ? `${accepts}, as JSON` : accepts;
  return h(
    "label",
    { className: isRecord ? "wide" : "" },
    h("span", {}, headed(name.slice(name.indexOf(".") + 1))),
    inputFor(parameter, given.get(name)),
    !optionsOf(parameter) && h("small", {}, hint),
  );
}

/** A record is asked for field by field, unless a link gives it whole. @param {Parameter} parameter @param {URLSearchParams} given */
const partsOf = ({ name, fields, required }, given) =>
  given.has(name)
    ? undefined
    : fields?.map((field) => ({
        ...field,
        name: `${name}.${field.name}`,
        required: required && field.required,
      }));

/** @implements {Source} */
export class BuiltInSource {
  #choice = h("select", { id: "mechanic" });
  #summary = h("p");
  #form = h("div", { id: "arguments" });
  /** @type {Listing["mechanics"]} */
  #mechanics = [];
  /** What the form asks for, in its order. @type {Parameter[]} */
  #parameters = [];
  #served;

  /** @param {Served} served @param {Screen} screen */
  constructor(served, screen) {
    this.#served = served;
    this.#choice.oninput = () => this.#showInputs(null);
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
    this.#showInputs(link.get("with"));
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
    // A record may have many fields, so only those that were filled in get a slider.
    const own = this.#parameters.filter(({ name }) => !name.includes("."));
    const usual = new Map(own.map((parameter) => [parameter.name, parameter.default]));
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

  #inputs() {
    return /** @type {HTMLInputElement[]} */ ([...this.#form.querySelectorAll("[name]")]);
  }

  /** What differs from the defaults. @returns {[string, string][]} */
  #typed() {
    return this.#inputs().flatMap(({ name, value }, place) => {
      const text = value.trim();
      return text && text !== this.#parameters[place]?.default?.replaceAll("_", " ")
        ? [[name, text]]
        : [];
    });
  }

  /** @param {string | null} linked The arguments that a link gives. */
  #showInputs(linked) {
    const given = new URLSearchParams(linked ?? STARTERS.get(this.#choice.value));
    const summary = this.#mechanic()?.summary ?? "";
    fill(
      this.#summary,
      summary.replace(/`([^`]*?)(\(\))?`/g, (_, code) => spoken(code)),
    );
    const parameters = this.#mechanic()?.parameters ?? [];
    this.#parameters = parameters.flatMap((parameter) => partsOf(parameter, given) ?? parameter);
    const questions = parameters.map((parameter) => {
      const parts = partsOf(parameter, given);
      if (!parts) return labelFor(parameter, given);
      return h(
        "details",
        {
          className: "wide",
          open: parameter.required || parts.some(({ name }) => given.has(name)),
        },
        h("summary", {}, headed(parameter.name)),
        h("div", {}, ...parts.map((part) => labelFor(part, given))),
      );
    });
    fill(this.#form, ...questions);
  }
}
