/** A grid of pieces, actors or shapes, on its floors if it has any. */

/** @import { Box, Data, Grid, Marks, Panel, Translate, GridState, Step } from "./types.js" */
/** @import { Palette } from "./painter.js" */
import { renderAxes } from "./axes.js";
import { createElement } from "./dom.js";
import { formatCellText } from "./labels.js";
import { createSprite, interpolateSprites } from "./motion.js";
import { Painter } from "./painter.js";
import { BOARD, unflattenCells, getGridSize } from "./timeline.js";
import { MESSAGES } from "./messages.js";

// Cell sizes. Text is illegible below `min`, so the board scrolls instead of shrinking further.
export const CELL_PIXELS = {
  min: 11,
  forActors: 12,
  detailed: 30,
  forLabels: 40,
  zoomed: 26,
  max: 68,
  maxSecondary: 40,
};
const DIGIT_WIDTH = 6.5;
const MAX_DIGITS = 5; // longer numbers are compressed horizontally
const AXIS_MARGIN = 18;
const MAX_UNLABELLED_GRID_SIZE = 4; // rows or columns; a secondary grid this small has no axes

export class BoardView {
  /** @type {Painter | null} */
  painter = null;
  /** @type {{ step: Step, marks: Marks } | null} */
  displayed = null;
  /** @type {Record<string, GridState>} */
  grids = {};
  /** @type {{ palette: Palette, zoomed: boolean } | null} */
  appearance = null;
  /** The available height in pixels, or Infinity until it is measured. */
  maxHeight = Infinity;
  /** @type {Marks} */
  marks = {};
  background = createElement("canvas");

  /**
   * @param {string} name
   * @param {Data} data
   * @param {Grid} initialGrid determines the size until a step is shown
   * @param {Translate} translate
   */
  constructor(name, data, initialGrid, translate) {
    this.name = name;
    this.panel = data.scene.panels[name];
    this.floors = name === BOARD ? getFloorPanels(data) : [];
    this.layers = [name, ...this.floors.map(([floor]) => floor)];
    this.translate = translate;
    this.size = getGridSize(initialGrid);
    this.minCellSize = computeMinCellSize(data, [[name, this.panel], ...this.floors]);
    this.canvas = createElement("canvas", { role: "img", "aria-label": translate(this.panel.title) });
    this.emptyLabel = createElement("p", { class: "nothing" }, translate(MESSAGES.empty));
    this.canvasContainer = createElement("div", { class: "sheet" }, this.canvas);
    this.element = createElement(
      "div",
      { class: "scroller", "data-grid": name },
      this.canvasContainer,
      this.emptyLabel,
    );
    this.canvas.addEventListener("pointermove", (event) => (this.canvas.title = this.describeCell(event)));
  }

  /**
   * @param {Palette} palette
   * @param {boolean} zoomed
   */
  resetLayout(palette, zoomed) {
    this.appearance = { palette, zoomed };
    this.maxHeight = Infinity;
    this.updateLayout();
  }

  /** Shrinks the cells to avoid scrolling. They don't grow back, or the size would vary with each caption. */
  shrinkToFit() {
    const { offsetHeight, scrollHeight } = this.element;
    if (scrollHeight <= offsetHeight || offsetHeight >= this.maxHeight) return;
    this.maxHeight = offsetHeight;
    this.updateLayout();
  }

  updateLayout() {
    if (!this.appearance) return;
    const { palette, zoomed } = this.appearance;
    const { panel, translate, minCellSize, maxHeight: height } = this;
    const { rows, columns } = this.size;
    const margin = this.name === BOARD || Math.min(rows, columns) > MAX_UNLABELLED_GRID_SIZE ? AXIS_MARGIN : 0;
    const padding = margin + 2 * Painter.EDGE;
    const fittedSize = Math.min(
      (this.element.offsetWidth - padding) / columns,
      (height - padding) / (rows + panel.headroom),
    );
    const maxCellSize = this.name === BOARD ? CELL_PIXELS.max : CELL_PIXELS.maxSecondary;
    const cell = Math.max(
      Math.min(Math.floor(fittedSize) || 0, maxCellSize),
      minCellSize,
      zoomed ? CELL_PIXELS.zoomed : 0,
    );
    new Painter(this.background, panel, palette, { rows, columns, cell, margin }, translate).drawBackground();
    this.painter = new Painter(this.canvas, panel, palette, { rows, columns, cell, margin }, translate);
    Object.assign(this.canvas.dataset, { cell, left: this.painter.left, top: this.painter.top });
    this.canvasContainer.replaceChildren(this.canvas, ...renderAxes(this.painter));
    this.canvas.hidden = !rows;
    this.emptyLabel.hidden = rows > 0;
  }

  /** @param {Record<string, GridState>} grids */
  showGrids(grids) {
    const { step } = grids[this.name];
    const marks = { ...grids[this.name].marks };
    for (const [floor] of this.floors) {
      for (const [role, cells] of /** @type {[keyof Marks, number[]][]} */ (Object.entries(grids[floor].marks))) {
        marks[role] = [...(marks[role] ?? []), ...cells];
      }
    }
    this.displayed = step && { step, marks };
    this.grids = grids;
    this.marks = marks;
    if (step) this.setGridSize(getGridSize(step.grids[this.name]));
    this.canvas.textContent = step ? this.formatGridText(step) : "";
  }

  /** @param {{ rows: number, columns: number }} size */
  setGridSize(size) {
    if (size.rows === this.size.rows && size.columns === this.size.columns) return;
    this.size = size;
    this.updateLayout();
  }

  /**
   * Returns the grid as text, for screen readers.
   * @param {Step} step
   */
  formatGridText({ grids, allNotes }) {
    /** @type {(values: Grid[number], row: number) => string} */
    const formatRow = (values, row) => {
      const notes = allNotes[this.name]?.[row];
      return (
        notes
          ? values.map((value, column) => formatCellText({ value, note: notes[column] }, this.panel, this.translate))
          : values
      ).join(" ");
    };
    return grids[this.name].map(formatRow).join("\n");
  }

  /**
   * @param {Step | null} animatedStep the step being animated; grids from other steps are static
   * @param {number} progress
   */
  drawFrame(animatedStep, progress) {
    if (!this.displayed) return this.painter?.drawFrame(this.background, {}, 1);
    const { step, marks } = this.displayed;
    const getStepProgress = (/** @type {Step} */ sourceStep) => (sourceStep === animatedStep ? progress : 1);
    const floors = this.floors.map(([name, panel]) => {
      const source = this.grids[name].step;
      return { panel, sprites: source ? interpolateSprites(source, name, panel, getStepProgress(source)) : [] };
    });
    const sprites = interpolateSprites(step, this.name, this.panel, getStepProgress(step));
    const removedSprites = unflattenCells(this.grids[this.name].marks.removed).map((cell) =>
      createSprite(step.before, this.name, ...cell),
    );
    this.painter?.drawFrame(this.background, { sprites, removedSprites, floors, marks }, getStepProgress(step));
  }

  get corner() {
    const margin = this.painter?.margin ?? 0;
    return { width: margin, height: margin };
  }

  /** @type {(row: number, column: number) => Box | null} */
  getCellBox(row, column) {
    if (!this.painter) return null;
    const [x, y, half] = [this.painter.getCenterX(column), this.painter.getCenterY(row), this.painter.cell / 2];
    return { left: x - half, top: y - half, right: x + half, bottom: y + half };
  }

  /**
   * Returns a cell's center and side length in viewport pixels.
   * @param {number} row
   * @param {number} column
   */
  locateCell(row, column) {
    const painter = /** @type {Painter} */ (this.painter);
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: left + painter.getCenterX(column), y: top + painter.getCenterY(row), side: painter.cell };
  }

  /**
   * Returns the untruncated text of the cell under the pointer, including its floors.
   * @param {PointerEvent} event
   */
  describeCell({ offsetX, offsetY }) {
    const { painter, displayed, translate } = this;
    if (!painter || !displayed) return "";
    const { left, top, cell } = painter;
    const [row, column] = [Math.ceil((offsetY - top) / cell), Math.ceil((offsetX - left) / cell)];
    if (row < 1 || row > this.size.rows || column < 1 || column > this.size.columns) return "";
    const value = formatCellText(createSprite(displayed.step, this.name, row, column), this.panel, translate);
    const floorDescriptions = this.floors.flatMap(([name, panel]) => {
      const sprite = createSprite(this.grids[name].step, name, row, column);
      return sprite.value || sprite.note
        ? `${translate(panel.title)}: ${formatCellText(sprite, panel, translate)}`
        : [];
    });
    return [translate(MESSAGES.cell, { row, column, value }), ...floorDescriptions].join("\n");
  }
}

/**
 * Returns the panels drawn under the board. If the board is a table, floors are separate grids.
 * @param {Data} data
 */
export function getFloorPanels({ scene: { panels } }) {
  if (panels[BOARD].style === "table") return [];
  return Object.entries(panels).filter(([name, { style }]) => style === "floor" && name !== BOARD);
}

/**
 * Returns the minimum cell size at which every value of every run is legible.
 * @param {Data} data
 * @param {[string, Panel][]} panels the grid's panel, followed by those of its floors
 */
function computeMinCellSize({ runs }, panels) {
  const [[gridName, { style }]] = panels;
  let minCellSize =
    panels.length > 1 ? CELL_PIXELS.detailed : style === "actors" ? CELL_PIXELS.forActors : CELL_PIXELS.min;
  let [minValue, maxValue] = [0, 0];
  for (const step of runs.flatMap((run) => run.steps)) {
    for (const [name] of panels) {
      for (const { label } of Object.values(step.notes?.[name] ?? {}).flatMap(Object.values)) {
        minCellSize = Math.max(minCellSize, label ? CELL_PIXELS.forLabels : CELL_PIXELS.detailed);
      }
      if (name === gridName && style === "shapes") continue; // a shape's number spans several cells
      for (const row of Object.values(step.rows[name] ?? {})) {
        for (const value of row) {
          if (Number(value) < minValue) minValue = Number(value);
          if (Number(value) > maxValue) maxValue = Number(value);
        }
      }
    }
  }
  const digits = Math.min(Math.max(String(minValue).length, String(maxValue).length), MAX_DIGITS);
  return Math.max(minCellSize, digits > 2 ? Math.ceil(digits * DIGIT_WIDTH) : 0);
}
