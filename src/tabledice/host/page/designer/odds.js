// The odds card: what is being designed, and what was kept to compare with it.
/** @import { Count, Mode, Series, Subject } from "./types.js" */
import { button, fill, h } from "../dom.js";
import { barChart, colorOf, numberChart } from "./chart.js";
import { saveCsv, saveImage } from "./export.js";
import { byOutcome, fieldsOf, MODES, seriesOf, summaryOf, WHOLE } from "./series.js";
import { chanceTable } from "./tables.js";
import { spoken } from "./words.js";

/** @typedef {{ subject: Subject, title: string, odds: Count, sweptAt?: number }} Counted */

const MOST_KEPT = 9;
const MOST_SWEPT_OUTCOMES = 10;
const VIEWS = ["Chart", "Table"];

/** @param {Subject} subject */
const keyOf = ({ params }) => JSON.stringify(params ?? null);

/** @param {Counted[]} shown */
function notesOn(shown) {
  const cuts = (/** @type {"explosions_cut_at" | "rounds_cut_at"} */ kind) =>
    [...new Set(shown.flatMap(({ odds }) => odds[kind] ?? []))].join(" or ");
  return [
    cuts("explosions_cut_at") && `Explosions stop at depth ${cuts("explosions_cut_at")}.`,
    cuts("rounds_cut_at") && `Rounds stop at ${cuts("rounds_cut_at")}.`,
    shown.some(({ odds }) => odds.approximate) && "These odds are approximate.",
  ];
}

/** @param {string} id @param {string} name @param {string[]} choices @param {(choice: string) => void} choose */
export const segments = (id, name, choices, choose) =>
  h(
    "div",
    { id, className: "segments", role: "group", ariaLabel: name },
    ...choices.map((text) => button(text, () => choose(text))),
  );

/** @param {HTMLElement} group @param {string} chosen */
export function press(group, chosen) {
  for (const choice of group.children) choice.ariaPressed = String(choice.textContent === chosen);
}

export class OddsCard {
  error = h("p", { id: "odds-error", className: "error", role: "alert" });
  /** The link's subjects to compare with, counted or not. @type {Subject[]} */
  kept = [];
  /** @type {Counted[]} */
  #counted = [];
  #swept = "";
  /** @type {Mode} */
  #mode = "exactly";
  #view = "Chart";
  #field = "";
  #onChange;

  #modes = segments("modes", "Chance of", MODES, (mode) => {
    this.#mode = /** @type {Mode} */ (mode);
    this.#changed();
  });
  #views = segments("views", "View", VIEWS, (view) => {
    this.#view = view;
    this.#changed();
  });
  #fields = h("select", { id: "field" });
  #fieldLabel = h("label", { className: "check" }, "Show", this.#fields);
  #chart = h("div", { id: "chart" });
  #legend = h("ul", { id: "legend" });
  #note = h("p", { id: "odds-note", className: "hint" });
  #keep = button("Keep to compare", () => this.#keepCurrent(), { id: "pin" });
  #csv = h("button", { type: "button", id: "save-csv" }, "Save CSV");
  #image = h("button", { type: "button", id: "save-image" }, "Save image");

  /** @param {HTMLElement} knobs @param {() => void} onChange Called when the link would differ. */
  constructor(knobs, onChange) {
    this.#onChange = onChange;
    this.element = h(
      "section",
      { id: "odds", className: "card stack", ariaLabel: "Odds" },
      h("div", { className: "spread" }, this.#modes, this.#fieldLabel, this.#views),
      knobs,
      this.error,
      this.#chart,
      this.#legend,
      this.#note,
      h("div", { className: "chips" }, this.#keep, this.#csv, this.#image),
    );
    this.#fields.onchange = () => {
      this.#field = this.#fields.value;
      this.#changed();
    };
    let width = 0;
    new ResizeObserver(() => {
      if (this.#chart.clientWidth && this.#chart.clientWidth !== width)
        requestAnimationFrame(() => this.#draw());
      width = this.#chart.clientWidth;
    }).observe(this.#chart);
  }

  /** @param {URLSearchParams} link @param {(params: { expression: string }) => Subject} subjectOf */
  follow(link, subjectOf) {
    this.#mode = MODES.find((mode) => mode === link.get("chance")) ?? "exactly";
    this.#view = link.get("view") === "table" ? "Table" : "Chart";
    this.#field = link.get("part") ?? "";
    this.kept = link
      .getAll("keep")
      .slice(0, MOST_KEPT)
      .flatMap((key) => {
        try {
          return [subjectOf(JSON.parse(key))];
        } catch {
          return [];
        }
      });
    this.show([], "");
  }

  linkPart() {
    return {
      keep: this.kept.map(keyOf),
      chance: this.#mode === "exactly" ? "" : this.#mode,
      view: this.#view === "Table" ? "table" : "",
      part: this.#field,
    };
  }

  /** @param {Counted[]} counted Those kept come first. @param {string} swept The swept parameter, if any. */
  show(counted, swept) {
    const isRepeat = (/** @type {Counted} */ { subject, sweptAt }) =>
      sweptAt === undefined &&
      !this.kept.includes(subject) &&
      this.kept.some((kept) => keyOf(kept) === keyOf(subject));
    this.#counted = counted.filter((one) => !isRepeat(one));
    this.#swept = spoken(swept);
    this.#draw();
  }

  #changed() {
    this.#draw();
    this.#onChange();
  }

  /** What is shown and could be kept, but is not. */
  #keepable() {
    return this.#counted.filter(
      ({ subject, sweptAt }) =>
        subject.params && sweptAt === undefined && !this.kept.includes(subject),
    );
  }

  #keepCurrent() {
    this.kept.push(...this.#keepable().map(({ subject }) => subject));
    this.#changed();
    this.#csv.focus();
  }

  /** @param {Counted} counted */
  #remove(counted) {
    this.kept = this.kept.filter((subject) => subject !== counted.subject);
    this.#counted = this.#counted.filter((other) => other !== counted);
    this.#changed();
    (this.#legend.querySelector("button") ?? this.#views.querySelector("button"))?.focus();
  }

  /** Offers the parts of records and tuples, and gives the one chosen. */
  #chooseField() {
    const parts = [...new Set(this.#counted.flatMap(({ odds }) => fieldsOf(odds)))];
    const fields = parts.length ? [...parts, WHOLE] : [];
    const field = fields.includes(this.#field) ? this.#field : (fields[0] ?? "");
    this.#fieldLabel.hidden = !fields.length;
    fill(
      this.#fields,
      ...fields.map((name) => new Option(spoken(name), name, false, name === field)),
    );
    return field;
  }

  #draw() {
    const shown = this.#counted;
    const field = this.#chooseField();
    const each = shown.map(({ title, odds }, place) => seriesOf(title, place, odds, field));
    const isNumeric = each.every(({ numeric }) => numeric);
    const values = shown.flatMap(({ sweptAt }) => sweptAt ?? []);
    const turned = !isNumeric && values.length === shown.length ? byOutcome(each, values) : [];
    const swept = turned.length && turned.length <= MOST_SWEPT_OUTCOMES ? this.#swept : "";
    const all = swept ? turned : each;
    const mode = isNumeric ? this.#mode : "exactly";
    const heading = swept || (isNumeric ? mode : "result");

    const width = this.#chart.clientWidth || 600;
    if (!all.length)
      fill(this.#chart, h("p", { className: "hint" }, "There is nothing to chart yet."));
    else if (this.#view === "Table") fill(this.#chart, ...chanceTable(all, mode, heading));
    else
      fill(
        this.#chart,
        ...(isNumeric || swept ? numberChart(all, mode, width, swept) : barChart(all, width)),
      );
    fill(
      this.#legend,
      ...all.map((series, place) => this.#entry(series, swept ? undefined : shown[place])),
    );

    press(this.#modes, mode);
    press(this.#views, this.#view);
    this.#modes.hidden = !isNumeric;
    this.#keep.hidden = !shown.some(({ subject }) => subject.params);
    this.#keep.disabled = !this.#keepable().length || this.kept.length >= MOST_KEPT;
    this.#csv.disabled = !all.length;
    this.#image.disabled = !all.length || this.#view === "Table";
    this.#csv.onclick = () => saveCsv(all, mode, heading);
    const caption = swept
      ? `The chance of each result, by ${swept}`
      : `The chance of ${mode === "exactly" ? "" : `${mode} `}each result`;
    const part = field && field !== WHOLE ? ` (${spoken(field)})` : "";
    this.#image.onclick = () => saveImage(this.element, caption + part);
    const next =
      shown.length === 1 &&
      this.kept.length === 1 &&
      "Now change the roll to compare another with it.";
    fill(this.#note, [...notesOn(shown), next].filter(Boolean).join(" "));
  }

  /** @param {Series} series @param {Counted | undefined} counted */
  #entry(series, counted) {
    return h(
      "li",
      {},
      h("span", { className: `key ${colorOf(series)}` }, series.title),
      counted && series.numeric && h("span", { className: "hint" }, summaryOf(series)),
      counted && button("×", () => this.#remove(counted), { ariaLabel: `Remove ${series.title}` }),
    );
  }
}
