/** Row and column numbers. They overlay the canvas's margin and stay fixed while it scrolls. */

/** @import { Painter } from "./painter.js" */
import { createElement } from "./dom.js";

const MIN_LABELLED_CELL_PIXELS = 20; // for smaller cells, only every fifth number is shown

/** @param {Painter} painter */
export function renderAxes({ rows, columns, cell, left, top, margin }) {
  if (!margin || !rows) return [];
  /** @type {(kind: string, count: number, start: number) => HTMLElement} */
  const renderAxis = (kind, count, start) => {
    const numbers = Array.from({ length: count }, (_, index) => index + 1);
    const isShown = (/** @type {number} */ number) =>
      cell >= MIN_LABELLED_CELL_PIXELS || number === 1 || number % 5 === 0;
    const labels = numbers.map((number) => createElement("span", {}, isShown(number) && String(number)));
    const element = createElement("div", { class: `axis ${kind}`, "aria-hidden": "true" }, ...labels);
    for (const [name, pixels] of Object.entries({ cell, start, margin, headroom: top - left })) {
      element.style.setProperty(`--${name}`, `${pixels}px`);
    }
    return element;
  };
  return [renderAxis("rows", rows, top), renderAxis("columns", columns, left), renderAxis("corner", 0, 0)];
}
