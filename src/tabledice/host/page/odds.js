// The odds panel: those of what was last rolled, and of what was kept to compare with it.
/** @import { OddsParams as Expression, Odds } from "./client/messages.js" */
/** @import { TableDice } from "./client/tabledice.js" */
/** @import { Mode, Series } from "./series.js" */
import { barChart, chanceTable, numberChart } from "./chart.js";
import { button, byId, control, fill, h, inWords, reporting, valueText } from "./dom.js";
import { relink } from "./link.js";
import { MODES, fieldsOf, seriesOf } from "./series.js";

/** @typedef {{ key: string, title: string, odds: Odds }} Counted */

const MOST_KEPT = 5;

/** @param {Expression} asked */
export function titleOf({ expression, arguments: given = {}, dialect }) {
  const words = Object.entries(given).map(([name, value]) => `${name}=${valueText(value)}`);
  return [expression, ...words, ...(dialect ? [`(${dialect})`] : [])].join(" ");
}

export class OddsPanel {
  /** @type {Counted[]} */
  #kept = [];
  /** @type {Counted | null} */
  #current = null;
  /** @type {Mode} */
  #mode = "exactly";
  #field = "";
  #server;

  /** @param {TableDice} server */
  constructor(server) {
    this.#server = server;
    fill(byId("modes"), ...MODES.map((mode) => button(mode, () => this.#change(() => (this.#mode = mode)))));
    byId("field").onchange = () => this.#change(() => (this.#field = control("field").value));
    byId("pin").onclick = () => this.#change(() => (this.#kept = this.#shown()));
    let width = 0;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width && contentRect.width !== width) requestAnimationFrame(() => this.#draw());
      width = contentRect.width;
    }).observe(byId("chart"));
  }

  /** @param {URLSearchParams} link */
  async follow(link) {
    this.#mode = MODES.find((mode) => mode === link.get("chance")) ?? "exactly";
    this.#field = link.get("part") ?? "";
    const keys = link.getAll("keep").slice(0, MOST_KEPT);
    const counts = await Promise.allSettled(keys.map((key) => this.#count(key)));
    this.#kept = counts.flatMap((count) => (count.status === "fulfilled" ? [count.value] : []));
  }

  /** @param {Expression | null} asked Null leaves only what was kept. */
  async show(asked) {
    const key = JSON.stringify(asked);
    if (key === this.#current?.key) return this.#draw();
    byId("odds").ariaBusy = "true";
    await reporting("odds-error", async () => {
      try {
        this.#current = asked && (await this.#count(key));
      } catch (error) {
        this.#current = null;
        throw error;
      }
    });
    byId("odds").ariaBusy = "false";
    this.#draw();
  }

  /** @param {string} key @returns {Promise<Counted>} */
  async #count(key) {
    const asked = JSON.parse(key);
    return { key, title: titleOf(asked), odds: await this.#server.call("odds", asked) };
  }

  #shown() {
    const current = this.#current;
    const isNew = current && !this.#kept.some(({ key }) => key === current.key);
    return isNew ? [...this.#kept, current] : this.#kept;
  }

  /** @param {() => unknown} change */
  #change(change) {
    change();
    const chance = this.#mode === "exactly" ? "" : this.#mode;
    relink({ keep: this.#kept.map(({ key }) => key), chance, part: this.#field });
    this.#draw();
  }

  #draw() {
    const shown = this.#shown();
    const fields = [...new Set(shown.flatMap(({ odds }) => fieldsOf(odds)))];
    const field = fields.includes(this.#field) ? this.#field : (fields[0] ?? "");
    byId("field-label").hidden = !fields.length;
    fill(byId("field"), ...fields.map((name) => new Option(inWords(name), name, false, name === field)));

    const all = shown.map(({ title, odds }, place) => seriesOf(title, place, odds, field));
    const isNumeric = all.every(({ numeric }) => numeric);
    const mode = isNumeric ? this.#mode : "exactly";
    byId("modes").hidden = !isNumeric;
    for (const choice of byId("modes").children) choice.ariaPressed = String(choice.textContent === mode);
    const width = byId("chart").clientWidth || 600;
    if (!all.length) fill(byId("chart"), h("p", { className: "hint" }, "There is nothing to chart yet."));
    else fill(byId("chart"), ...(isNumeric ? numberChart(all, mode, width) : barChart(all)));
    fill(byId("chances"), chanceTable(all, mode));
    fill(byId("legend"), ...all.map((series, place) => this.#legend(series, shown[place])));

    control("pin").disabled = shown === this.#kept || this.#kept.length === MOST_KEPT;
    const depths = [...new Set(shown.flatMap(({ odds }) => odds.explosions_cut_at))];
    const cut = depths.length > 0 && `Explosions stop at depth ${depths.join(" or ")}. `;
    const next = shown === this.#kept && shown.length === 1 && "Now roll something else to overlay it.";
    fill(byId("odds-note"), cut, next);
  }

  /** @param {Series} series @param {Counted} counted */
  #legend({ title, color, rows, numeric }, counted) {
    const mean = rows.reduce((sum, { x, chance }) => sum + x * chance, 0);
    const remove = () => {
      this.#change(() => (this.#kept = this.#kept.filter((kept) => kept !== counted)));
      byId("pin").focus();
    };
    return h(
      "li",
      {},
      h("span", { className: `key color-${color}` }, title),
      numeric && h("span", { className: "hint" }, `mean ${Number(mean.toFixed(2))}`),
      this.#kept.includes(counted) && button("×", remove, { ariaLabel: `Stop comparing ${title}` }),
    );
  }
}
