// The odds as files to keep.
/** @import { Mode, Series } from "./types.js" */
import { h } from "../dom.js";
import { joined } from "./series.js";

const SCALE = 2;
const PADDING = 16;
const LINE = 22;

/** @param {string} name @param {Blob} file */
function save(name, file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Text in quotes, marked so that a spreadsheet does not take it for a formula. @param {string} text */
const quoted = (text) => `"${text.replace(/^(?=\s*[-+=@])/, "'").replaceAll('"', '""')}"`;

/** @param {Series[]} all @param {Mode} mode @param {string} heading */
export function saveCsv(all, mode, heading) {
  const lines = [
    [heading, ...all.map(({ title }) => title)].map(quoted),
    ...joined(all, mode).map(({ label, x, cells }) => [
      Number.isFinite(x) ? x : quoted(label),
      ...cells.map(({ chance }) => chance),
    ]),
  ];
  // Without the byte-order mark, Excel garbles accents.
  const text = `\ufeff${lines.map((line) => `${line.join(",")}\r\n`).join("")}`;
  save("odds.csv", new Blob([text], { type: "text/csv" }));
}

/** @param {CanvasRenderingContext2D} pen @param {SVGElement} mark */
function paint(pen, mark) {
  const { fill, stroke, strokeWidth, textAnchor, fontWeight, fontSize, fontFamily } =
    getComputedStyle(mark);
  pen.fillStyle = fill;
  if (mark instanceof SVGTextElement) {
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    pen.textAlign = textAnchor === "middle" ? "center" : textAnchor === "end" ? "right" : "left";
    pen.fillText(mark.textContent, Number(mark.getAttribute("x")), Number(mark.getAttribute("y")));
    return;
  }
  const shape = new Path2D(mark.getAttribute("d") ?? "");
  if (fill !== "none") pen.fill(shape);
  Object.assign(pen, {
    strokeStyle: stroke,
    lineWidth: Number.parseFloat(strokeWidth),
    lineJoin: "round",
  });
  if (stroke !== "none") pen.stroke(shape);
}

/**
 * The chart as it is on the screen, under a caption and over its key.
 * @param {HTMLElement} card
 * @param {string} caption
 */
export function saveImage(card, caption) {
  const chart = /** @type {SVGSVGElement} */ (card.querySelector("#chart svg"));
  const keys = [...card.querySelectorAll("#legend .key")];
  const { width, height } = chart.viewBox.baseVal;
  const canvas = h("canvas", {
    width: SCALE * (width + 2 * PADDING),
    height: SCALE * (height + LINE * (keys.length + 1) + 2 * PADDING),
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { backgroundColor, color, fontFamily } = getComputedStyle(card);
  /** @param {string} text @param {number} x @param {number} y */
  const write = (text, x, y) => {
    Object.assign(pen, { fillStyle: color, font: `14px ${fontFamily}`, textAlign: "left" });
    pen.fillText(text, x, y, width - x);
  };
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(SCALE, 0, 0, SCALE, SCALE * PADDING, SCALE * (PADDING + LINE));
  write(caption, 0, -10);
  for (const mark of chart.querySelectorAll("path:not(.cursor), text"))
    paint(pen, /** @type {SVGElement} */ (mark));
  keys.forEach((key, place) => {
    const y = height + LINE * (place + 1) - 4;
    pen.fillStyle = getComputedStyle(key, "::before").backgroundColor;
    pen.fillRect(0, y - 11, 12, 12);
    write(
      [key, key.parentElement?.querySelector(".hint")]
        .flatMap((part) => part?.textContent ?? [])
        .join("  ·  "),
      20,
      y,
    );
  });
  canvas.toBlob((file) => file && save("odds.png", file));
}
