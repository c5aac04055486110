// Forms for whatever a game asks of a player: an action, its blanks, or real dice.
/** @import { Blank, Choice, DiceNeeded, Json, Preview } from "./client/messages.js" */
import { faceText } from "./dice.js";
import { fill, h, submitted } from "./dom.js";

/** @typedef {Record<string, string>} Answers */

/** @type {Record<string, string | undefined>} */
const HINTS = { list: "a, b, c", pairs: "name=value, name=value", json: "as JSON" };

/** @param {Blank} blank @returns {HTMLElement} */
function blankInput({ name, kind, text, choices }) {
  if (kind === "choice") {
    return h(
      "select",
      { name },
      ...[...new Set([text, ...choices])].map((choice) => new Option(choice)),
    );
  }
  if (HINTS[kind])
    return h("textarea", { name, value: text, rows: 1 + Math.ceil(text.length / 30) });
  return h("input", { name, value: text, type: kind, step: "any", autocomplete: "off" });
}

/** @param {Blank} blank */
function blankField(blank) {
  const hint = HINTS[blank.kind];
  return h(
    "label",
    {},
    h("span", {}, blank.prompt, hint && h("small", {}, hint)),
    blankInput(blank),
  );
}

/**
 * A button for an action, or a form that unfolds if it has blanks.
 * @param {Choice} choice
 * @param {{ take: (answers: Answers) => void, preview: (answers: Answers) => Promise<Preview> }} uses
 */
export function choiceControl({ label, blanks }, { take, preview }) {
  const odds = h("small", { className: "odds" });
  const form = h(
    "form",
    { className: "stack" },
    ...blanks.map(blankField),
    h("button", { className: "primary" }, "Do it"),
  );
  const answers = () => /** @type {Answers} */ (Object.fromEntries(new FormData(form)));

  async function showOdds() {
    // What cannot be previewed has no odds. The reason is given if the player goes on to take it.
    const outlook = await preview(answers()).catch(() => null);
    fill(odds, outlook?.chances.length ? outlook.text : null);
  }

  form.onchange = showOdds;
  form.onsubmit = submitted(() => take(answers()));
  const element = blanks.length
    ? h("details", { className: "choice" }, h("summary", {}, label, odds), form)
    : h("button", { className: "choice", onclick: () => take({}) }, label, odds);
  return { element, showOdds };
}

/** @param {DiceNeeded} needed @param {(faces: Json[]) => void} answer */
export function diceForm({ text, faces }, answer) {
  const input = h("input", {
    id: "faces",
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
  });
  /** @param {string} word */
  const face = (word) =>
    faces?.find((side) => faceText(side) === word) ?? (/^\d+$/.test(word) ? Number(word) : word);
  const onsubmit = submitted(() => {
    const words = input.value.split(input.value.includes(",") ? "," : " ");
    answer(
      words
        .map((word) => word.trim())
        .filter(Boolean)
        .map(face),
    );
  });
  const shows = faces ? [...new Set(faces.map(faceText))].join(" or ") : "the faces";
  const label = h(
    "label",
    {},
    h("span", {}, text, h("small", {}, `type ${shows}, with commas between`)),
    input,
  );
  return h(
    "form",
    { className: "stack", onsubmit },
    label,
    h("button", { className: "primary" }, "Enter the dice"),
  );
}
