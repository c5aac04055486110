// Tables of chances and of best play. A long one comes in pages.
/** @import { Mode, Plan, Series } from "./types.js" */
import { fill, h, valueText } from "../dom.js";
import { joined, percent, worthText } from "./series.js";
import { headed, spoken } from "./words.js";

const PAGE = 500;
const SHORT_FRACTION = /^-?\d{1,7}\/\d{1,6}$/;

/**
 * @template T
 * @param {string} name
 * @param {string[]} headings
 * @param {T[]} rows
 * @param {(row: T) => HTMLElement[]} cellsOf
 * @param {(row: T, place: number) => string} labelOf For the ends of a page.
 */
function paged(name, headings, rows, cellsOf, labelOf, firstShown = 0) {
  const body = h("tbody");
  const head = h(
    "thead",
    {},
    h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text))),
  );
  const frame = h(
    "div",
    { className: "scroll", tabIndex: 0, role: "group", ariaLabel: name },
    h("table", {}, head, body),
  );
  const labels = rows.map(labelOf);
  const pages = Array.from({ length: Math.ceil(rows.length / PAGE) }, (_, page) => {
    const last = Math.min(rows.length, (page + 1) * PAGE) - 1;
    return new Option(`${labels[page * PAGE]} to ${labels[last]}`);
  });
  const pager = h("select", {}, ...pages);
  const turn = () => {
    const start = pager.selectedIndex * PAGE;
    fill(body, ...rows.slice(start, start + PAGE).map((row) => h("tr", {}, ...cellsOf(row))));
    frame.scrollTop = 0;
  };
  pager.selectedIndex = Math.floor(firstShown / PAGE);
  pager.onchange = turn;
  turn();
  return [
    pages.length > 1 && h("label", {}, `${rows.length.toLocaleString("en")} rows, in pages`, pager),
    frame,
  ];
}

/** It opens at the page with the likeliest outcome. @param {Series[]} all @param {Mode} mode @param {string} heading */
export function chanceTable(all, mode, heading) {
  const rows = joined(all, mode);
  const likeliest = all[0]?.rows.reduce((best, row) => (row.chance > best.chance ? row : best));
  return paged(
    "Table of chances",
    [heading, ...all.map(({ title }) => title)],
    rows,
    ({ label, cells }) => [
      h("th", { scope: "row" }, label),
      ...cells.map(({ chance, exact }) =>
        h("td", {}, exact && h("small", {}, exact), h("span", {}, percent(chance))),
      ),
    ],
    ({ label }) => label,
    rows.findIndex(({ label }) => label === likeliest?.label),
  );
}

/** @param {string} title @param {Plan} plan */
export function planParts(title, { value, is_chance, tables, minimize, player = null }) {
  const score = is_chance ? "chance" : "mean score";
  const aim = `The ${minimize ? "lowest" : "highest"} ${score}`;
  const whose = player === null ? "" : ` for ${valueText(player)}`;
  const exactly = SHORT_FRACTION.test(String(value)) ? `, or exactly ${value}` : "";
  const worth = `${aim}${whose} is ${worthText(value, is_chance)}${exactly}.`;
  const cellsOf = (/** @type {string[]} */ line) => line.map((text) => h("td", {}, text));
  const hint = (/** @type {string} */ text) => h("p", { className: "hint" }, text);
  return [
    h("h2", {}, "Best play"),
    h("p", { id: "worth" }, h("code", {}, title), h("br"), worth),
    ...(tables ?? []).flatMap(({ title, headings, lines, notes }) => [
      h("h3", {}, headed(title.replace(/^Best play:? /, ""))),
      ...paged(title, headings.map(spoken), lines, cellsOf, (_, place) => String(place + 1)),
      ...notes.map(spoken).map(hint),
    ]),
    !tables && hint("The strategy is too much work to write out."),
    !!tables?.length && hint(`The cost is the ${score} lost by taking the next best option once.`),
  ];
}
