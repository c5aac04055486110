// Elements are built from nodes and text, never from markup, so what users type stays text.
/** @import { Json } from "./client/messages.js" */

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, select, textarea or button. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function h(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(
    ...children.filter((child) => typeof child === "string" || child instanceof Node),
  );
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export const button = (label, onclick, properties = {}) =>
  h("button", { type: "button", onclick, ...properties }, label);

/** A submit handler that stays on the page. @param {() => unknown} work */
export const submitted = (work) => (/** @type {Event} */ event) => {
  event.preventDefault();
  work();
};

/**
 * Do some work, and show in an element whatever goes wrong.
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
export async function reporting(id, work) {
  fill(byId(id));
  try {
    await work();
  } catch (error) {
    // Indented lines point at a place in what was typed, so their letters must line up.
    const lines = (error instanceof Error ? error.message : String(error)).split("\n");
    fill(byId(id), ...lines.map((line) => h(line.startsWith(" ") ? "code" : "span", {}, line)));
  }
}

/** @param {Json} value @returns {value is Record<string, Json>} */
export const isRecord = (value) => typeof value === "object" && !!value && !Array.isArray(value);

/** @param {string} name */
export const inWords = (name) => name.replaceAll("_", " ");

/** @type {Record<string, string>} */
const SUITS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };

/** One of the library's playing cards as it is printed, such as Q♥. @param {Record<string, Json>} record */
function cardText({ rank, suit, ...others }) {
  const isCard = typeof rank === "number" && !Object.keys(others).length;
  if (!isCard || !Object.hasOwn(SUITS, String(suit))) return null;
  return `${"JQKA"[rank - 11] ?? rank}${SUITS[String(suit)]}`;
}

/** @param {Json} value @returns {string} */
export function valueText(value) {
  if (value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return `(${value.map(valueText).join(", ")})`;
  if (!isRecord(value)) return String(value);
  const parts = Object.entries(value).map(([name, part]) => `${inWords(name)} ${valueText(part)}`);
  return cardText(value) ?? parts.join(", ");
}
