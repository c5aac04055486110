// Any game's setup, asked for from the description of its form.
/** @import { FormField, Json } from "../client/messages.js" */
import { button, fill, h, isRecord, valueText } from "../dom.js";
import { complaining, faultIn } from "./popups.js";
import { capital, checkbox } from "./words.js";

/**
 * @typedef {{ bots: string[], ticked: Set<string>, places: Map<string, { element: HTMLElement, prompt: string }> }} Notes
 * @typedef {{ element: HTMLElement, read: (path: string, notes: Notes) => Json }} Part
 */

/** @param {FormField} field */
const helpOf = ({ help }) => !!help && h("small", {}, help);

/** @param {FormField} field */
const mayBeEmpty = (field) => field.nullable || !field.required;

/** A new item, shaped like `sample` but with none of its words. @param {FormField} field @param {Json} sample @returns {Json} */
function blank(field, sample) {
  if (!field.required) return field.default;
  if (field.kind === "text") return "";
  if (field.kind === "group") {
    const parts = isRecord(sample) ? sample : {};
    return Object.fromEntries(
      field.fields.map((part) => [part.name, blank(part, parts[part.name] ?? null)]),
    );
  }
  const { item } = field;
  if (item) return Array.isArray(sample) ? sample.map((each) => blank(item, each)) : [];
  return field.kind === "row"
    ? field.fields.map((cell) => blank(cell, null))
    : (sample ?? field.low);
}

/** @param {FormField} field @param {Json} value @returns {Part} */
function textPart(field, value) {
  const input = h("input", {
    type: field.secret ? "password" : "text",
    value: typeof value === "string" ? value : "",
    required: !!field.name && !mayBeEmpty(field) && !!field.low,
    autocomplete: "off",
  });
  const label = h("label", {}, h("span", {}, field.prompt), helpOf(field), input);
  const bot = field.seat
    ? checkbox("Bot", { className: "bot", title: "A bot plays this seat" })
    : null;
  return {
    element: bot ? h("div", { className: "named" }, label, bot.element) : label,
    read(_, notes) {
      const text = input.value.trim();
      if (bot?.input.checked) notes.bots.push(text);
      return text || (field.nullable ? null : field.required || !field.low ? "" : field.default);
    },
  };
}

/** @param {FormField} field @param {Json} value @returns {Part} */
function numberPart(field, value) {
  const input = h("input", {
    type: "number",
    value: `${value ?? ""}`,
    min: `${field.low ?? ""}`,
    max: `${field.high ?? ""}`,
    step: field.kind === "integer" ? "1" : "any",
    required: !field.nullable,
    placeholder: field.nullable ? "none" : "",
  });
  const className = field.prompt.length < 14 && !field.help ? "narrow" : "";
  return {
    element: h("label", { className }, h("span", {}, field.prompt), helpOf(field), input),
    read: () => (input.value ? input.valueAsNumber : null),
  };
}

/** @param {FormField} field @param {Json} value @returns {Part} */
function choicePart(field, value) {
  const listed = field.kind === "boolean" ? [true, false] : field.choices;
  const choices = field.nullable ? [null, ...listed] : listed;
  const select = h("select", {}, ...choices.map((choice) => new Option(valueText(choice))));
  select.selectedIndex = Math.max(0, choices.indexOf(value));
  return {
    element: h("label", {}, h("span", {}, field.prompt), helpOf(field), select),
    read: () => choices[select.selectedIndex] ?? null,
  };
}

/** @param {FormField} field @param {Json} value @returns {Part} */
function booleanPart(field, value) {
  if (field.nullable) return choicePart(field, value);
  const { element, input } = checkbox(field.prompt, { checked: !!value }, field.help);
  return { element, read: () => input.checked };
}

/** Only a type that no form describes comes to this. @param {FormField} field @param {Json} value @returns {Part} */
function jsonPart(field, value) {
  const input = h("textarea", { value: JSON.stringify(value), required: true });
  return {
    element: h("label", {}, h("span", {}, `${field.prompt}, as JSON`), helpOf(field), input),
    read() {
      try {
        return JSON.parse(input.value);
      } catch {
        throw new Error(`${field.prompt}: this is not JSON.`);
      }
    },
  };
}

/** A few fixed choices, of which any may be ticked. @param {FormField} field @param {Json[]} choices @param {Json[]} values @returns {Part} */
function ticksPart(field, choices, values) {
  const boxes = choices.map((choice) =>
    checkbox(capital(valueText(choice)), { checked: values.includes(choice) }),
  );
  return {
    element: h(
      "fieldset",
      {},
      h("legend", {}, field.prompt),
      helpOf(field),
      ...boxes.map(({ element }) => element),
    ),
    read: () => choices.filter((_, place) => boxes[place]?.input.checked),
  };
}

/** @param {FormField} field @param {Json} value @returns {Part} */
function listPart(field, value) {
  const item = /** @type {FormField} */ (field.item);
  const values = Array.isArray(value) ? value : [];
  const isSet =
    item.kind === "choice" &&
    field.low === null &&
    item.choices.every((each) => typeof each === "string");
  if (isSet && new Set(values).size === values.length)
    return ticksPart(field, item.choices, values);

  /** @type {(Part & { row: HTMLElement, remove: HTMLElement })[]} */
  const rows = [];
  const holder = h("div", { className: "fields" });
  const noun = item.prompt.toLowerCase();
  const add = button(`Add ${noun}`, () =>
    append(blank(item, values[0] ?? null))
      .querySelector("input")
      ?.focus(),
  );
  const fit = () => {
    add.hidden = rows.length >= (field.high ?? Infinity);
    for (const { remove } of rows)
      remove.hidden = rows.length <= (field.nullable ? 0 : (field.low ?? 0));
  };

  /** @param {Json} each */
  function append(each) {
    const part = partFor({ ...item, secret: item.secret || field.secret }, each);
    const drop = () => {
      rows.splice(rows.indexOf(entry), 1);
      entry.row.remove();
      fit();
    };
    const remove = button("×", drop, { className: "remove", ariaLabel: `Remove this ${noun}` });
    const entry = {
      ...part,
      remove,
      row: h("div", { className: `item ${item.kind}` }, part.element, remove),
    };
    rows.push(entry);
    holder.append(entry.row);
    fit();
    return entry.row;
  }

  for (const each of values) append(each);
  while (rows.length < (field.low ?? 0) && !field.nullable) append(blank(item, null));
  fit();
  return {
    element: h(
      "fieldset",
      {},
      h("legend", {}, field.prompt),
      helpOf(field),
      holder,
      h("div", {}, add),
    ),
    read(path, notes) {
      /** @type {Json[]} */
      const items = [];
      for (const row of rows) {
        const each = row.read(`${path}[${items.length}]`, notes);
        if (each !== "") items.push(each);
      }
      return field.nullable && !items.length ? null : items;
    },
  };
}

/** @param {FormField} field @param {Json} value @returns {Part} */
function rowPart(field, value) {
  const cells = field.fields.map((cell, place) =>
    partFor(cell, Array.isArray(value) ? (value[place] ?? null) : null),
  );
  return {
    element: h("div", { className: "cells" }, ...cells.map(({ element }) => element)),
    read: (path, notes) => cells.map((cell, place) => cell.read(`${path}[${place}]`, notes)),
  };
}

/** @param {FormField} field @param {Json} value @returns {Part} */
function groupPart(field, value) {
  const holder = h("div", { className: "fields" });
  /** @type {(Part & { field: FormField })[]} */
  let parts = [];

  /** @param {Json} shown */
  function show(shown) {
    const given = isRecord(shown) ? shown : {};
    parts = field.fields.map((part) => ({
      field: part,
      ...partFor(part, part.name in given ? (given[part.name] ?? null) : part.default),
    }));
    const folded = parts.filter(
      (part) => !field.advanced && part.field.advanced && part.field.kind !== "group",
    );
    const more = h("div", { className: "fields" }, ...folded.map(({ element }) => element));
    fill(
      holder,
      ...parts.filter((part) => !folded.includes(part)).map(({ element }) => element),
      folded.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, folded.map((part) => part.field.prompt).join(" · ")),
          more,
        ),
    );
  }

  show(value ?? blank({ ...field, required: true }, null));
  const presets = Object.entries(field.presets).map(([name, preset]) =>
    button(capital(name), () => show(preset)),
  );
  const chips =
    presets.length > 0 &&
    h("div", { className: "chips" }, h("small", {}, "Start from"), ...presets);
  const used = field.nullable
    ? checkbox(`Use ${field.prompt.toLowerCase()}`, { checked: value !== null })
    : null;
  const body = h("fieldset", { disabled: !!used && value === null }, helpOf(field), chips, holder);
  if (used) used.input.onchange = () => body.toggleAttribute("disabled", !used.input.checked);
  const [frame, title] = field.advanced
    ? /** @type {const} */ (["details", "summary"])
    : /** @type {const} */ (["fieldset", "legend"]);
  return {
    element: h(frame, { className: "group" }, h(title, {}, field.prompt), used?.element, body),
    read(path, notes) {
      if (body.disabled) return null;
      const inside = path && `${path}.`;
      return Object.fromEntries(
        parts.map(({ field: { name }, read }) => [name, read(inside + name, notes)]),
      );
    },
  };
}

/** A secret that may be left out is asked of its own player, once the game has begun. @param {FormField} field @returns {Part} */
function deferredPart(field) {
  const note = `${field.prompt}: this player will be asked in private.`;
  return { element: h("p", { className: "hint" }, note), read: () => field.default };
}

/** A field that a house rule makes secret gives way to a note while that rule is ticked. @param {FormField} field @param {Part} open @returns {Part} */
function deferrablePart(field, open) {
  const deferred = deferredPart(field);
  const element = h("div", {}, open.element);
  return {
    element,
    read(path, notes) {
      const part = notes.ticked.has(field.secret_if) ? deferred : open;
      if (part.element.parentNode !== element) fill(element, part.element);
      return part.read(path, notes);
    },
  };
}

const PARTS = {
  text: textPart,
  integer: numberPart,
  number: numberPart,
  boolean: booleanPart,
  choice: choicePart,
  list: listPart,
  group: groupPart,
  row: rowPart,
  json: jsonPart,
};

/** @param {FormField} field @param {Json} value @returns {Part} */
function partFor(field, value) {
  const part =
    field.secret && !field.required ? deferredPart(field) : PARTS[field.kind](field, value);
  const { element, read } = field.secret_if && !field.required ? deferrablePart(field, part) : part;
  return {
    element,
    read(path, notes) {
      notes.places.set(path, { element, prompt: field.prompt });
      const answer = read(path, notes);
      if (answer === true) notes.ticked.add(path);
      return answer;
    },
  };
}

/** Opens whatever is folded around an element. @param {Element} element */
function unfold(element) {
  for (
    let fold = element.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  )
    fold.open = true;
}

/** @returns {Notes} */
const newNotes = () => ({ bots: [], ticked: new Set(), places: new Map() });

export class SetupForm {
  #root;
  /** @type {Notes} */
  #notes = newNotes();

  /** @param {FormField} form @param {Json} example */
  constructor(form, example) {
    this.#root = partFor(form, example);
    this.element = h("div", { id: "setup" }, this.#root.element);
    this.element.onchange = () => complaining(() => this.read());
    this.element.addEventListener(
      "invalid",
      ({ target }) => unfold(/** @type {Element} */ (target)),
      true,
    );
  }

  read() {
    for (const { element } of this.#notes.places.values()) element.classList.remove("at-fault");
    // What is ticked late in the form decides what is asked early in it, so it is read twice.
    const first = newNotes();
    this.#root.read("", first);
    this.#notes = { ...newNotes(), ticked: first.ticked };
    const setup = /** @type {Record<string, Json>} */ (this.#root.read("", this.#notes));
    return { setup, bots: this.#notes.bots };
  }

  /** Goes to the field that a refusal names, and gives the refusal in that field's words. @param {unknown} error */
  blame(error) {
    const { path, problem } = faultIn(error);
    const place = path && this.#notes.places.get(path);
    if (!place) return error;
    unfold(place.element);
    place.element.classList.add("at-fault");
    place.element.scrollIntoView({ block: "center" });
    return new Error(`${place.prompt}: ${problem}`);
  }
}
