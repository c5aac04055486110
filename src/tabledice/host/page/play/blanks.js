// The boxes of an action that its player fills in. Each gives its answer as it would be typed.
/** @import { Blank } from "../client/messages.js" */
import { button, h } from "../dom.js";

/** @typedef {{ element: HTMLElement, read: () => string }} Box */

/** @type {Record<string, string | undefined>} */
const HINTS = {
  list: "With commas between.",
  pairs: "As name=value, with commas between.",
  json: "As JSON.",
};

/** A row for each name and its value. @param {Blank} blank @returns {Box} */
function pairsBox({ prompt, text }) {
  const rows = h("div", { className: "fields" });
  /** @param {string} key @param {string} value */
  const append = (key, value) => {
    const type = /^\d+$/.test(value) ? "number" : "text";
    const cells = [
      h("input", { value: key, ariaLabel: "Name" }),
      h("input", { type, value, ariaLabel: key || "Value" }),
    ];
    const remove = button("×", () => row.remove(), {
      className: "remove",
      ariaLabel: `Remove ${key || "this row"}`,
    });
    const row = h("div", { className: "item" }, h("div", { className: "cells" }, ...cells), remove);
    rows.append(row);
  };
  for (const [, key = "", value = ""] of text.matchAll(/\s*([^=]*)=([^,]*),?/g)) append(key, value);
  const add = h(
    "div",
    {},
    button("Add a row", () => append("", "")),
  );
  const typed = () =>
    [...rows.children].map((row) =>
      [...row.querySelectorAll("input")].map(({ value }) => value.trim()),
    );
  return {
    element: h("fieldset", {}, h("legend", {}, prompt), rows, add),
    read: () =>
      typed()
        .filter((cells) => cells.some(Boolean))
        .map((cells) => cells.join("="))
        .join(", "),
  };
}

/** @param {Blank} blank @returns {Box} */
export function boxFor(blank) {
  const { prompt, kind, text, choices } = blank;
  if (kind === "pairs" && !text.startsWith("[")) return pairsBox(blank);
  const input =
    kind === "choice"
      ? h(
          "select",
          {},
          ...[...new Set([text, ...choices])].map((choice) => new Option(choice, choice)),
        )
      : h("input", {
          value: text,
          type: kind === "number" ? kind : "text",
          step: "any",
          autocomplete: "off",
        });
  const hint = HINTS[kind];
  return {
    element: h("label", {}, h("span", {}, prompt), hint && h("small", {}, hint), input),
    read: () => input.value,
  };
}
