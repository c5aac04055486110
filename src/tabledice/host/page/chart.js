// Several sets of odds on one chart: columns or lines for numbers, and bars for anything else.
/** @import { Mode, Row, Series } from "./series.js" */
import { fill, h, svg } from "./dom.js";
import { chanceAt, percent, rowsIn } from "./series.js";

const MARGIN = { left: 44, right: 10, top: 12, bottom: 28 };
const MOST_COLUMNS = 90;
const MOST_BARS = 20;
const MOST_TABLE_ROWS = 300;

/** Round numbers from `low` to `high`, about `count` of them. @param {number} low @param {number} high @param {number} count */
function ticks(low, high, count, finest = 0) {
  const rough = Math.max((high - low) / count, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, place) => Number(((first + place) * step).toPrecision(12)));
}

/** The values on the axis. Tails too thin to see are left off a long one. @param {Series[]} all */
function valuesShown(all) {
  const rows = all.flatMap(({ rows }) => {
    let below = 0;
    const inside = rows.filter(({ chance }) => (below += chance) > 1e-4 && below - chance < 1 - 1e-4);
    return rows.length > 40 ? inside : rows;
  });
  return [...new Map(rows.map((row) => [row.x, row])).values()].sort((a, b) => a.x - b.x);
}

/** @param {Series[]} all @param {Mode} mode @param {number} width */
export function numberChart(all, mode, width) {
  const height = Math.min(360, Math.max(220, width * 0.55));
  const values = valuesShown(all);
  const xs = values.map(({ x }) => x);
  const [first, last] = [xs[0], xs[xs.length - 1]];
  const isWhole = xs.every(Number.isInteger);
  const gap = xs.slice(1).reduce((least, x, place) => Math.min(least, x - xs[place]), last - first || 1);
  const [low, high] = [first - gap * 0.6, last + gap * 0.6];
  const plotted = all.map((series) => rowsIn(series, mode).filter(({ x }) => x >= first && x <= last));
  const top = Math.min(1, plotted.flat().reduce((most, row) => Math.max(most, row.chance), 0) * 1.12);
  const [inner, floor] = [width - MARGIN.left - MARGIN.right, height - MARGIN.bottom];
  const across = (/** @type {number} */ x) => MARGIN.left + ((x - low) / (high - low || 1)) * inner;
  const up = (/** @type {number} */ chance) => floor - (chance / top) * (floor - MARGIN.top);

  /** @param {Row[]} rows @param {number} place */
  function columns(rows, place) {
    const slot = (across(low + gap) - across(low)) * 0.82;
    const wide = Math.min(slot / all.length, 64);
    return rows.map(({ x, chance }) => {
      const left = across(x) + (place - all.length / 2) * wide;
      return svg("rect", { x: left, y: up(chance), width: wide, height: floor - up(chance), rx: 2 });
    });
  }

  /** @param {Row[]} rows */
  function line(rows) {
    const points = rows.map(({ x, chance }) => `${across(x).toFixed(1)},${up(chance).toFixed(1)}`);
    const dotted = rows.length > 50 ? [] : rows;
    const dots = dotted.map(({ x, chance }) => svg("circle", { cx: across(x), cy: up(chance), r: 3.5 }));
    return [svg("polyline", { points: points.join(" ") }), ...dots];
  }

  const fits = ((last - first) / gap) * all.length <= MOST_COLUMNS;
  const draw = mode === "exactly" && fits && all.length < 3 ? columns : line;
  const cursor = svg("line", { class: "cursor", y1: MARGIN.top, y2: floor, x1: -9, x2: -9 });
  const labelRoom = 22 + 8 * Math.min(String(Math.round(high)).length, 12);
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, tabindex: 0, role: "img", "aria-label": "Chart of the odds. The arrow keys read it." },
    ...ticks(0, top, 6).flatMap((chance) => [
      svg("line", { x1: MARGIN.left, x2: width - MARGIN.right, y1: up(chance), y2: up(chance) }),
      svg("text", { class: "share", x: MARGIN.left - 6, y: up(chance) + 4 }, `${Number((chance * 100).toPrecision(6))}%`),
    ]),
    ...ticks(low, high, inner / labelRoom, isWhole ? 1 : 0).map((x) =>
      svg("text", { x: across(x), y: height - 8 }, String(x)),
    ),
    ...plotted.map((rows, place) => svg("g", { class: `series color-${all[place].color}` }, ...draw(rows, place))),
    cursor,
  );

  const readout = h("p", { className: "readout", role: "status" }, "Point at the chart, or use the arrow keys, to read it.");
  let chosen = -1;
  /** @param {number} place */
  function read(place) {
    chosen = Math.max(0, Math.min(place, values.length - 1));
    const { x, label } = values[chosen];
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(across(x)));
    const chances = all.map((series) =>
      h("span", { className: `key color-${series.color}` }, percent(chanceAt(series, mode, x))),
    );
    fill(readout, h("b", {}, `${mode} ${label}`), ...chances);
  }
  picture.onpointermove = picture.onpointerdown = ({ clientX }) => {
    const pointer = clientX - picture.getBoundingClientRect().left;
    const away = (/** @type {number} */ place) => Math.abs(across(xs[place]) - pointer);
    read(xs.reduce((best, _, place) => (away(place) < away(best) ? place : best), 0));
  };
  picture.onkeydown = ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") read(chosen + (key === "ArrowLeft" ? -1 : 1));
  };
  return [picture, readout];
}

/** Each outcome that any series has, with its row in each. @param {Row[][]} tables */
function joined(tables) {
  const byLabel = tables.map((rows) => new Map(rows.map((row) => [row.label, row])));
  return [...new Map(tables.flat().map((row) => [row.label, row])).values()].map(({ label, x }) => ({
    label,
    x,
    cells: byLabel.map((rows) => rows.get(label)),
  }));
}

/** @param {Series[]} all */
export function barChart(all) {
  const outcomes = joined(all.map(({ rows }) => rows));
  const likeliest = (/** @type {typeof outcomes[0]} */ { cells }) => Math.max(...cells.map((row) => row?.chance ?? 0));
  const isCut = outcomes.length > MOST_BARS;
  if (isCut) outcomes.sort((a, b) => likeliest(b) - likeliest(a));
  const shown = outcomes.slice(0, MOST_BARS);
  const longest = Math.max(...shown.map(likeliest));
  const groups = shown.map(({ label, cells }) => {
    const bars = cells.map((row, place) => {
      const bar = h("span", { className: `bar color-${all[place].color}` });
      bar.style.width = `calc((100% - 4.5em) * ${(row?.chance ?? 0) / longest})`;
      return h("dd", {}, bar, percent(row?.chance ?? 0));
    });
    return h("div", {}, h("dt", {}, label), ...bars);
  });
  const note = `The ${MOST_BARS} likeliest of ${outcomes.length} outcomes.`;
  return [h("dl", { className: "bars" }, ...groups), isCut && h("p", { className: "hint" }, note)];
}

/** @param {Series[]} all @param {Mode} mode */
export function chanceTable(all, mode) {
  const outcomes = joined(all.map((series) => rowsIn(series, mode)));
  if (all.every(({ numeric }) => numeric)) outcomes.sort((a, b) => a.x - b.x);
  const rows = outcomes.slice(0, MOST_TABLE_ROWS).map(({ label, x, cells }) => {
    const figures = cells.map((row, place) => {
      const chance = row?.chance ?? (mode === "exactly" ? 0 : chanceAt(all[place], mode, x));
      const exact = row?.exact && row.exact.length < 20 && h("small", {}, `${row.exact} `);
      return h("td", {}, exact, h("span", {}, percent(chance)));
    });
    return h("tr", {}, h("th", { scope: "row" }, label), ...figures);
  });
  const headings = [mode, ...all.map(({ title }) => title)].map((text) => h("th", { scope: "col" }, text));
  const note = `The first ${MOST_TABLE_ROWS} of ${outcomes.length} outcomes.`;
  return h(
    "table",
    {},
    outcomes.length > MOST_TABLE_ROWS && h("caption", {}, note),
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...rows),
  );
}
