// Odds as rows that can be drawn. Floats are for the drawing; short fractions are kept exact.
/** @import { Json, Odds } from "../client/messages.js" */
/** @import { Mode, Row, Series } from "./types.js" */
import { toNumber } from "../client/tabledice.js";
import { isRecord, valueText } from "../dom.js";

/** @type {Mode[]} */
export const MODES = ["exactly", "at least", "at most"];
/** The name under which a record or a tuple is charted whole. */
export const WHOLE = "whole result";
const LONGEST_EXACT = 24;

/** A record's fields, or a tuple's places. @param {Json} value @returns {Record<string, Json>} */
function partsOf(value) {
  if (!Array.isArray(value)) return isRecord(value) ? value : {};
  return Object.fromEntries(value.map((part, place) => [`part ${place + 1}`, part]));
}

/** The parts that every outcome has. @param {Odds} odds */
export function fieldsOf({ outcomes }) {
  const all = outcomes.map(({ value }) => partsOf(value));
  return Object.keys(all[0] ?? {}).filter((field) =>
    all.every((parts) => Object.hasOwn(parts, field)),
  );
}

/** @param {Json} value */
function position(value) {
  const isNumber = typeof value !== "object" && /^-?[\d.]+(\/\d+)?$/.test(String(value));
  const x = isNumber ? toNumber(String(value)) : NaN;
  // Floats cannot keep larger numbers apart, so those are charted as names.
  return Math.abs(x) < 1e12 ? x : NaN;
}

/** @param {string} fraction */
const ifShort = (fraction) => (fraction.length <= LONGEST_EXACT ? fraction : null);

/** @param {string | null} first @param {string | null} second */
function added(first, second) {
  if (first === null || second === null) return null;
  const [a = 0n, b = 1n] = first.split("/").map(BigInt);
  const [c = 0n, d = 1n] = second.split("/").map(BigInt);
  const [top, bottom] = [a * d + c * b, b * d];
  let [common, rest] = [bottom, top];
  while (rest) [common, rest] = [rest, common % rest];
  return ifShort(bottom === common ? `${top / common}` : `${top / common}/${bottom / common}`);
}

/**
 * @param {string} title
 * @param {number} color
 * @param {Odds} odds
 * @param {string} field The part to chart, if the outcomes have it.
 * @returns {Series}
 */
export function seriesOf(title, color, odds, field) {
  /** @type {Map<string, Row>} */
  const merged = new Map();
  for (const { value, chance } of odds.outcomes) {
    const parts = partsOf(value);
    const part = Object.hasOwn(parts, field) ? (parts[field] ?? null) : value;
    const label = valueText(part);
    const before = merged.get(label);
    const exact = odds.approximate ? null : ifShort(chance);
    merged.set(label, {
      label,
      x: position(part),
      chance: toNumber(chance) + (before?.chance ?? 0),
      exact: before ? added(before.exact, exact) : exact,
    });
  }
  const rows = [...merged.values()];
  const numeric = rows.every((row) => Number.isFinite(row.x));
  return { title, color, numeric, rows: numeric ? rows.sort((a, b) => a.x - b.x) : rows };
}

/**
 * Every outcome that any series has, with its chance in each: running totals, if the mode asks.
 * @param {Series[]} all
 * @param {Mode} mode
 */
export function joined(all, mode) {
  const outcomes = [
    ...new Map(all.flatMap(({ rows }) => rows).map((row) => [row.label, row])).values(),
  ];
  if (all.every(({ numeric }) => numeric)) outcomes.sort((a, b) => a.x - b.x);
  /** @type {{ label: string, x: number, cells: Pick<Row, "chance" | "exact">[] }[]} */
  const table = outcomes.map(({ label, x }) => ({ label, x, cells: [] }));
  for (const { rows } of all) {
    const byLabel = new Map(rows.map((row) => [row.label, row]));
    /** @type {Pick<Row, "chance" | "exact">} */
    let sum = { chance: 0, exact: "0" };
    for (const { label, cells } of mode === "at least" ? table.toReversed() : table) {
      const { chance, exact } = byLabel.get(label) ?? { chance: 0, exact: "0" };
      if (mode === "exactly") sum = { chance, exact };
      else sum = { chance: Math.min(1, sum.chance + chance), exact: added(sum.exact, exact) };
      cells.push(sum);
    }
  }
  return table;
}

/** A sweep of named outcomes, turned into a series for each outcome. @param {Series[]} all @param {number[]} values @returns {Series[]} */
export const byOutcome = (all, values) =>
  joined(all, "exactly").map(({ label, cells }, color) => ({
    title: label,
    color,
    numeric: true,
    rows: cells.map((cell, place) => ({
      ...cell,
      label: String(values[place]),
      x: values[place] ?? 0,
    })),
  }));

/** @param {Series} series */
export function summaryOf({ rows }) {
  const mean = rows.reduce((sum, { x, chance }) => sum + x * chance, 0);
  const variance = rows.reduce((sum, { x, chance }) => sum + (x - mean) ** 2 * chance, 0);
  return `mean ${Number(mean.toFixed(2))}, deviation ${Number(Math.sqrt(variance).toFixed(2))}`;
}

/** A mean score, which may be a chance. @param {string | number} worth @param {boolean} isChance */
export const worthText = (worth, isChance) =>
  isChance ? percent(toNumber(worth)) : String(Number(toNumber(worth).toFixed(3)));

/** @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 1e-4) return "<0.01%";
  if (chance < 1 - 1e-12 && chance > 1 - 1e-4) return ">99.99%";
  return `${(chance * 100).toFixed(2)}%`;
}
