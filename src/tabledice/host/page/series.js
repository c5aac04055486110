// Odds as rows that can be drawn. Floats are for the drawing; tables keep the exact fractions.
/** @import { Json, Odds } from "./client/messages.js" */
import { toNumber } from "./client/tabledice.js";
import { isRecord, valueText } from "./dom.js";

/**
 * @typedef {{ label: string, x: number, chance: number, exact: string | null }} Row
 * @typedef {{ title: string, color: number, rows: Row[], numeric: boolean }} Series
 * @typedef {"exactly" | "at least" | "at most"} Mode
 */

/** @type {Mode[]} */
export const MODES = ["exactly", "at least", "at most"];

/** The fields that every outcome has, if the outcomes are records. @param {Odds} odds */
export function fieldsOf({ outcomes }) {
  const [{ value: first }] = outcomes;
  return Object.keys(isRecord(first) ? first : {}).filter((field) =>
    outcomes.every(({ value }) => isRecord(value) && field in value),
  );
}

/** @param {Json} value */
function position(value) {
  const isNumber = typeof value !== "object" && /^-?[\d.]+(\/\d+)?$/.test(String(value));
  const x = isNumber ? toNumber(String(value)) : NaN;
  // Floats cannot keep larger numbers apart, so those are charted as names.
  return Math.abs(x) < 1e12 ? x : NaN;
}

/**
 * @param {string} title
 * @param {number} color
 * @param {Odds} odds
 * @param {string} field The one to chart, if the outcomes have it.
 * @returns {Series}
 */
export function seriesOf(title, color, odds, field) {
  /** @type {Map<string, Row>} */
  const merged = new Map();
  for (const { value, chance } of odds.outcomes) {
    const part = isRecord(value) && field in value ? value[field] : value;
    const label = valueText(part);
    const before = merged.get(label);
    const sum = toNumber(chance) + (before?.chance ?? 0);
    merged.set(label, { label, x: position(part), chance: sum, exact: before ? null : chance });
  }
  const rows = [...merged.values()];
  const numeric = rows.every((row) => Number.isFinite(row.x));
  return { title, color, numeric, rows: numeric ? rows.sort((a, b) => a.x - b.x) : rows };
}

/** The chance of `x` exactly, or of at least or at most `x`. @param {Series} series @param {Mode} mode @param {number} x */
export function chanceAt({ rows }, mode, x) {
  const side = { exactly: 0, "at least": 1, "at most": -1 }[mode];
  return rows.reduce((sum, row) => (row.x === x || Math.sign(row.x - x) === side ? sum + row.chance : sum), 0);
}

/** The rows with running totals, if the mode asks for them. @param {Series} series @param {Mode} mode */
export function rowsIn({ rows }, mode) {
  if (mode === "exactly") return rows;
  let sum = 0;
  const summed = (mode === "at least" ? rows.toReversed() : rows).map((row) => ({
    ...row,
    chance: (sum += row.chance),
    exact: null,
  }));
  return mode === "at least" ? summed.reverse() : summed;
}

/** @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 1e-4) return "<0.01%";
  if (chance < 1 - 1e-12 && chance > 1 - 1e-4) return ">99.99%";
  return `${(chance * 100).toFixed(2)}%`;
}
