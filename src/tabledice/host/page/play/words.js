/** @import { ListedGame } from "../client/messages.js" */
import { h } from "../dom.js";

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** A game's summary begins with its title and a colon. @param {ListedGame} game */
export function titled({ name, summary }) {
  const [, title = capital(name.replaceAll("_", " ")), about = summary] =
    summary.match(/^(.+?): (.+)$/) ?? [];
  return { title, about: capital(about) };
}

/** @param {ListedGame} game */
export const rulesOf = ({ rules }) =>
  !!rules &&
  h(
    "details",
    { className: "rules" },
    h("summary", {}, "The rules in brief"),
    ...rules.split("\n\n").map((paragraph) => h("p", {}, paragraph)),
  );

/** @param {string} label @param {Partial<HTMLInputElement>} properties @param {string} help */
export function checkbox(label, properties = {}, help = "") {
  const input = h("input", { type: "checkbox", ...properties });
  const words = h("span", {}, label, !!help && h("small", {}, help));
  return { input, element: h("label", { className: "tick" }, input, words) };
}
