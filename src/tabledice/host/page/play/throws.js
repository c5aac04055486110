// Asking for dice that are thrown at the table.
/** @import { DiceNeeded, Json } from "../client/messages.js" */
import { faceText } from "../dice.js";
import { button, h, submitted } from "../dom.js";

const MOST_KEYS = 20;

/** @param {number} sides */
const anySide = (sides) => 1 + Math.floor(Math.random() * sides);

/** A box for the numbers, and keys to tap them in with. @param {number} sides @param {number} count */
function numbered(sides, count) {
  const placeholder = count > 1 ? `${count} numbers, with spaces between` : `1 to ${sides}`;
  const input = h("input", {
    name: "faces",
    required: true,
    autocomplete: "off",
    placeholder,
    ariaLabel: "What the dice show",
  });
  /** @param {number} face */
  const tap = (face) => {
    input.value = count > 1 ? `${input.value} ${face}`.trim() : `${face}`;
  };
  const faces = Array.from({ length: sides <= MOST_KEYS ? sides : 0 }, (_, place) => place + 1);
  const keys = faces.map((face) => button(`${face}`, () => tap(face), { className: "repeats" }));
  const words = () => input.value.split(/[\s,;]+/).filter(Boolean);
  return {
    inputs: [h("div", { className: "keys" }, ...keys), input],
    read: () => words().map((word) => (/^\d+$/.test(word) ? Number(word) : word)),
  };
}

/** A menu for each die. @param {[string, Json][]} sides @param {number} count */
function named(sides, count) {
  const faces = new Map(sides);
  const inputs = Array.from({ length: count }, (_, place) =>
    h(
      "select",
      { required: true, ariaLabel: `Die ${place + 1}` },
      new Option(""),
      ...[...faces.keys()].map((text) => new Option(text, text)),
    ),
  );
  return { inputs, read: () => inputs.map(({ value }) => faces.get(value) ?? null) };
}

/** @param {DiceNeeded} needed @param {(faces: Json[]) => unknown} answer */
export function throwForm({ text, faces, ...needed }, answer) {
  const [sides, count] = [Number(needed.sides), Number(needed.count)];
  const { inputs, read } = faces
    ? named(
        faces.map((face) => [faceText(face), face]),
        count,
      )
    : numbered(sides, count);
  const thrown = () =>
    Array.from({ length: count }, () => anySide(faces?.length ?? sides)).map(
      (side) => faces?.[side - 1] ?? side,
    );
  return h(
    "form",
    { id: "throw", className: "stack", onsubmit: submitted(() => answer(read())) },
    h("p", { className: "lead" }, text),
    ...inputs,
    h(
      "div",
      { className: "chips" },
      h("button", { className: "primary" }, "Enter the dice"),
      button("Throw for me", () => answer(thrown())),
    ),
  );
}
