// Dice, drawn in the shapes that people know them by.
/** @import { Die, Json } from "./client/messages.js" */
import { h, svg, valueText } from "./dom.js";

const MOST_DRAWN = 120;
const FATES = /** @type {const} */ (["dropped", "rerolled", "exploded", "counted"]);
/** @type {Record<string, string>} */
const KINDS = { card: "card", pick: "pick", coin: "coin", fate: "dF" };
/** @type {Record<string, string>} */
const OUTLINES = {
  4: "24,2 47,42 1,42",
  8: "24,1 47,24 24,47 1,24",
  10: "24,2 46,20 44,32 24,46 4,32 2,20",
  12: "24,2 46,18 38,45 10,45 2,18",
  20: "24,1 45,12.5 45,35.5 24,47 3,35.5 3,12.5",
};
// The cells of a three-by-three grid that hold a pip, for each face of a d6.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Json} face */
export const faceText = (face) =>
  typeof face === "boolean" ? (face ? "heads" : "tails") : valueText(face);

/** @param {Die} die */
function outline({ sides, kind }) {
  if (kind === "card" || kind === "pick")
    return svg("rect", { class: "body", x: 4, y: 1, width: 40, height: 46, rx: 4 });
  if (sides in OUTLINES) return svg("polygon", { class: "body", points: OUTLINES[sides] });
  const rx = sides === 6 || sides === 3 ? 9 : 21;
  return svg("rect", { class: "body", x: 3, y: 3, width: 42, height: 42, rx });
}

/** @param {Die} die @param {string} text */
function marks({ sides, face, kind }, text) {
  const pips = kind === "numbered" && sides === 6 && typeof face === "number" && PIPS[face - 1];
  if (!pips)
    return [
      svg(
        "text",
        { x: 24, y: sides === 4 && kind !== "card" && kind !== "pick" ? 35 : 30.5 },
        text,
      ),
    ];
  return pips.map((cell) =>
    svg("circle", { cx: 13.5 + (cell % 3) * 10.5, cy: 13.5 + Math.floor(cell / 3) * 10.5, r: 3.8 }),
  );
}

/** @param {Die} die */
function drawn(die) {
  const fates = FATES.filter((fate) => die[fate]);
  const what = KINDS[die.kind] ?? `d${die.sides}`;
  const name = [`${what}: ${faceText(die.face)}`, ...fates].join(", ");
  const text = typeof die.face === "boolean" ? (die.face ? "H" : "T") : valueText(die.face);
  return h(
    "span",
    { className: ["die", ...fates].join(" "), role: "img", ariaLabel: name, title: name },
    text.length > 3
      ? h("span", { className: "plaque" }, text)
      : svg("svg", { viewBox: "0 0 48 48" }, outline(die), ...marks(die, text)),
    h("small", {}, fates[0] ?? what),
  );
}

/** The dice in the order thrown, in a row for each purpose. @param {Die[]} dice */
export function diceRows(dice) {
  /** @type {HTMLElement[]} */
  const rows = [];
  dice.slice(0, MOST_DRAWN).forEach((die, place) => {
    if (die.label !== dice[place - 1]?.label) {
      rows.push(
        h("div", { className: "throw" }, die.label && h("p", { className: "hint" }, die.label)),
      );
    }
    rows.at(-1)?.append(drawn(die));
  });
  const more = dice.length - MOST_DRAWN;
  return more > 0 ? [...rows, h("p", { className: "hint" }, `and ${more} more`)] : rows;
}
