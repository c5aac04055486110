// Several sets of odds on one chart: columns or lines for numbers, and bars for anything else.
// A chart is only paths and text, which is all that export.js paints.
/** @import { Mode, Series } from "./types.js" */
import { fill, h, svg } from "../dom.js";
import { joined, percent } from "./series.js";

/** @typedef {{ x: number, chance: number }} Point */

const MARGIN = { left: 48, right: 10, top: 12, bottom: 28 };
const MOST_COLUMNS = 90;
const MOST_DOTS = 60;
const MOST_BARS = 20;
const COLORS = 10;

/** @param {Series} series */
export const colorOf = ({ color }) => `color-${color % COLORS}`;

/** @param {string} kind @param {string[]} strokes */
const path = (kind, strokes) => svg("path", { class: kind, d: strokes.join("") });

/** @param {number} x @param {number} y @param {number} width @param {number} height */
const box = (x, y, width, height) => `M${x},${y}h${width}v${height}h${-width}z`;

/** Round numbers from `low` to `high`, about `count` of them. @param {number} low @param {number} high @param {number} count */
function ticks(low, high, count, finest = 0) {
  const rough = Math.max((high - low) / count, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, place) => Number(((first + place) * step).toPrecision(12)));
}

/** The ends of the axis. Tails too thin to see are left off a long one. @param {Series[]} all */
function extentOf(all) {
  const shown = all.flatMap(({ rows }) => {
    let below = 0;
    const isSeen = (/** @type {Point} */ { chance }) => {
      below += chance;
      return below > 1e-4 && below - chance < 1 - 1e-4;
    };
    return (rows.length > 40 ? rows.filter(isSeen) : rows).map(({ x }) => x);
  });
  return {
    first: shown.reduce((a, b) => Math.min(a, b)),
    last: shown.reduce((a, b) => Math.max(a, b)),
  };
}

/** Points in runs of consecutive whole numbers, between which nothing is impossible. @param {Point[]} points */
function runsOf(points) {
  /** @type {Point[][]} */
  const runs = [];
  for (const point of points) {
    const run = runs.at(-1);
    if (Number.isInteger(point.x) && run?.at(-1)?.x === point.x - 1) run.push(point);
    else runs.push([point]);
  }
  return runs;
}

/**
 * @param {Series[]} all
 * @param {Mode} mode
 * @param {number} width
 * @param {string} swept The parameter along the axis, if it is that and not the outcomes.
 */
export function numberChart(all, mode, width, swept) {
  const height = Math.min(340, Math.max(200, width * 0.55));
  const { first, last } = extentOf(all);
  const table = joined(all, mode).filter(({ x }) => x >= first && x <= last);
  const xs = table.map(({ x }) => x);
  const gap = xs.reduce(
    (least, x, place) => Math.min(least, x - (xs[place - 1] ?? -Infinity)),
    last - first || 1,
  );
  const [low, high] = [first - gap * 0.6, last + gap * 0.6];
  const plotted = all.map(({ rows }, place) => {
    const possible = new Set(rows.map(({ x }) => x));
    return table.flatMap(({ x, cells }) =>
      possible.has(x) ? [{ x, chance: cells[place]?.chance ?? 0 }] : [],
    );
  });
  const top = Math.min(
    1,
    plotted.flat().reduce((most, { chance }) => Math.max(most, chance), 0) * 1.12,
  );
  const [inner, floor] = [width - MARGIN.left - MARGIN.right, height - MARGIN.bottom];
  const across = (/** @type {number} */ x) => MARGIN.left + ((x - low) / (high - low || 1)) * inner;
  const up = (/** @type {number} */ chance) => floor - (chance / top) * (floor - MARGIN.top);
  const at = (/** @type {Point} */ { x, chance }) =>
    `${across(x).toFixed(1)},${up(chance).toFixed(1)}`;

  /** @param {Point[]} points @param {number} place */
  function columns(points, place) {
    const wide = Math.min(((across(low + gap) - across(low)) * 0.82) / all.length, 64);
    const left = (place - all.length / 2) * wide;
    return points.map(({ x, chance }) =>
      path("column", [box(across(x) + left, up(chance), wide, floor - up(chance))]),
    );
  }

  /** A total that stands alone gets a stem. @param {Point[]} run */
  const exactly = (run) => `M${run.map(at).join("L")}${run.length === 1 ? `V${floor}` : ""}`;

  /** A running total stays level over impossible totals. @param {Point[]} run @param {number} place */
  function running(run, place) {
    const [{ x, chance } = { x: 0, chance: 0 }] = run;
    const moves = [`H${across(x).toFixed(1)}`, `V${up(chance).toFixed(1)}`];
    const step = (mode === "at least" ? moves.reverse() : moves).join("");
    return `${place ? `${step}L` : "M"}${run.map(at).join("L")}`;
  }

  /** @param {Point[]} points */
  function line(points) {
    const strokes = swept
      ? [`M${points.map(at).join("L")}`]
      : runsOf(points).map(mode === "exactly" ? exactly : running);
    const isDotted = points.length <= MOST_DOTS;
    const dots = isDotted
      ? points.map((point) => `M${at(point)}m-3.5,0a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0 -7,0`)
      : [];
    return [path(isDotted ? "line" : "line dense", strokes), path("dots", dots)];
  }

  const fits = ((last - first) / gap) * all.length <= MOST_COLUMNS;
  const draw = mode === "exactly" && fits && all.length < 3 && !swept ? columns : line;
  const cursor = path("cursor", []);
  const labelRoom = 22 + 8 * Math.min(String(Math.round(high)).length, 12);
  const chances = ticks(0, top, 6);
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      tabindex: 0,
      role: "img",
      "aria-label": "Chart of the odds. The arrow keys read it.",
    },
    path(
      "grid",
      chances.map((chance) => `M${MARGIN.left},${up(chance)}h${inner}`),
    ),
    ...chances.map((chance) =>
      svg(
        "text",
        { class: "share", x: MARGIN.left - 6, y: up(chance) + 4 },
        `${Number((chance * 100).toPrecision(6))}%`,
      ),
    ),
    ...ticks(low, high, inner / labelRoom, xs.every(Number.isInteger) ? 1 : 0).map((x) =>
      svg("text", { x: across(x), y: height - 8 }, String(x)),
    ),
    ...all.map((series, place) =>
      svg("g", { class: colorOf(series) }, ...draw(plotted[place] ?? [], place)),
    ),
    cursor,
  );

  const help = `${swept ? `The chance of each result, by ${swept}. ` : ""}Point at the chart, or use the arrow keys, to read it.`;
  const readout = h("p", { className: "readout", role: "status" }, help);
  let chosen = -1;
  /** @param {number} place */
  function read(place) {
    chosen = Math.max(0, Math.min(place, table.length - 1));
    const row = table[chosen];
    if (!row) return;
    cursor.setAttribute("d", `M${across(row.x)},${MARGIN.top}V${floor}`);
    const figures = all.map((series, place) =>
      h("span", { className: `key ${colorOf(series)}` }, percent(row.cells[place]?.chance ?? 0)),
    );
    fill(readout, h("b", {}, `${swept || mode} ${row.label}`), ...figures);
  }
  picture.onpointermove = picture.onpointerdown = ({ clientX }) => {
    const pointer = clientX - picture.getBoundingClientRect().left;
    const away = xs.map((x) => Math.abs(across(x) - pointer));
    read(away.indexOf(away.reduce((a, b) => Math.min(a, b))));
  };
  picture.onkeydown = (event) => {
    const place = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: table.length }[
      event.key
    ];
    if (place === undefined) return;
    event.preventDefault();
    read(place);
  };
  return [picture, readout];
}

/** @param {Series[]} all @param {number} width */
export function barChart(all, width) {
  const outcomes = joined(all, "exactly").map(({ label, cells }) => {
    const chances = cells.map(({ chance }) => chance);
    return { label, chances, most: Math.max(...chances) };
  });
  const isCut = outcomes.length > MOST_BARS;
  const shown = isCut ? outcomes.toSorted((a, b) => b.most - a.most).slice(0, MOST_BARS) : outcomes;
  const scale = (width - 64) / Math.max(...shown.map(({ most }) => most));
  const room = Math.floor(width / 7.5);
  const pitch = 30 + 20 * all.length;
  const marks = shown.flatMap(({ label, chances }, row) => [
    svg(
      "text",
      { class: "outcome", x: 0, y: row * pitch + 16 },
      label.length > room ? `${label.slice(0, room - 1)}…` : label,
    ),
    ...all.flatMap((series, place) => {
      const [chance, y] = [chances[place] ?? 0, row * pitch + 23 + 20 * place];
      return [
        path(`column ${colorOf(series)}`, [box(0, y, chance * scale, 18)]),
        svg("text", { class: "figure", x: chance * scale + 6, y: y + 14 }, percent(chance)),
      ];
    }),
  ]);
  const spoken = shown
    .map(({ label, chances }) => `${label}: ${chances.map(percent).join(", ")}`)
    .join(". ");
  const note = `The ${MOST_BARS} likeliest of ${outcomes.length} outcomes. The table has them all.`;
  return [
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${shown.length * pitch}`, role: "img", "aria-label": spoken },
      ...marks,
    ),
    isCut && h("p", { className: "hint" }, note),
  ];
}
