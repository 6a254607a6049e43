/** A grid rendered as an HTML table. */

/** @import { Box, Data, Grid, Marks, LocalizedText, Translate, GridState } from "./types.js" */
import { createElement } from "./dom.js";
import { formatCellText } from "./labels.js";
import { unflattenCells, getNote, getGridSize } from "./timeline.js";
import { MESSAGES } from "./messages.js";

// A table with many columns and few rows is split into stacked bands. Any other table scrolls on overflow.
const MAX_UNSPLIT_COLUMNS = 10; // columns
const MAX_SPLIT_ROWS = 4; // rows
const COLUMNS_PER_BAND = 6; // columns
const MAX_UNWRAPPED_LENGTH = 24; // characters; a longer label wraps

export class TableView {
  /** @type {HTMLElement[][]} */
  cells = [];
  /** @type {Marks} */
  marks = {};

  /**
   * @param {string} name
   * @param {Data} data
   * @param {Grid} initialGrid determines the size until a step is shown
   * @param {Translate} translate
   */
  constructor(name, data, initialGrid, translate) {
    this.name = name;
    this.layers = [name];
    this.panel = data.scene.panels[name];
    this.translate = translate;
    this.element = createElement("div", { class: "scroller", "data-grid": name });
    this.buildTable(initialGrid);
  }

  /** @param {Grid} grid whose rows may differ in length */
  buildTable(grid) {
    const { translate, panel } = this;
    const { rows, columns } = getGridSize(grid);
    this.cells = grid.map((row) => row.map(() => createElement("td")));
    if (!rows) return this.element.replaceChildren(createElement("p", { class: "nothing" }, translate(MESSAGES.empty)));
    /** @type {(scope: string, labels: LocalizedText[], index: number) => HTMLElement} */
    const renderHeading = (scope, labels, index) =>
      createElement("th", { scope }, labels[index] ? translate(labels[index]) : String(index + 1));
    const headings = Array.from({ length: columns }, (_, column) => renderHeading("col", panel.columnLabels, column));
    const width = columns > MAX_UNSPLIT_COLUMNS && rows <= MAX_SPLIT_ROWS ? COLUMNS_PER_BAND : columns;
    const bands = Array.from({ length: Math.ceil(columns / width) }, (_, band) => {
      const [from, to] = [band * width, (band + 1) * width];
      const lines = this.cells.map((cells, row) =>
        createElement("tr", {}, renderHeading("row", panel.rowLabels, row), ...cells.slice(from, to)),
      );
      return createElement(
        "tbody",
        {},
        createElement("tr", {}, createElement("th"), ...headings.slice(from, to)),
        ...lines,
      );
    });
    this.element.replaceChildren(
      createElement(
        "table",
        { "aria-label": translate(panel.title), class: rows > MAX_SPLIT_ROWS ? "long" : "" },
        ...bands,
      ),
    );
  }

  /** @param {Record<string, GridState>} grids */
  showGrids(grids) {
    const { step, marks } = grids[this.name];
    const grid = step?.grids[this.name];
    const formatRowLengths = (/** @type {unknown[][]} */ rows) => String(rows.map((row) => row.length));
    if (grid && formatRowLengths(grid) !== formatRowLengths(this.cells)) this.buildTable(grid);
    this.cells.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const [value, note] = [grid?.[row][column], getNote(step, this.name, row + 1, column + 1)];
        const cellText = value === undefined ? "·" : formatCellText({ value, note }, this.panel, this.translate);
        if (cell.textContent !== cellText) cell.textContent = cell.title = cellText;
        cell.className = note?.label
          ? cellText.length > MAX_UNWRAPPED_LENGTH
            ? "label wordy"
            : "label"
          : value
            ? ""
            : "zero";
      }),
    );
    const getMarkedCells = (/** @type {number[] | undefined} */ flat) =>
      unflattenCells(flat).flatMap(([row, column]) => this.cells[row - 1]?.[column - 1] ?? []);
    for (const [role, flat] of Object.entries(marks)) for (const cell of getMarkedCells(flat)) cell.classList.add(role);
    this.marks = marks;
  }

  get corner() {
    const heading = this.element.querySelector("th");
    return { width: heading?.offsetWidth ?? 0, height: heading?.offsetHeight ?? 0 };
  }

  /** @type {(row: number, column: number) => Box | null} */
  getCellBox(row, column) {
    const cell = this.cells[row - 1]?.[column - 1];
    if (!cell) return null;
    const { offsetLeft: left, offsetTop: top } = cell;
    return { left, top, right: left + cell.offsetWidth, bottom: top + cell.offsetHeight };
  }
}
