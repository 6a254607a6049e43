/** The part of the stage for one run: its values, caption, board and secondary grids. */

/** @import { Data, Frame, Marks, Translate, GridState, Step } from "./types.js" */
/** @import { Palette } from "./painter.js" */
import { BoardView, getFloorPanels } from "./board.js";
import { renderInlineCode } from "./code.js";
import { createElement } from "./dom.js";
import { isCrossGridMove, interpolateMoves } from "./motion.js";
import { TableView } from "./table.js";
import { BOARD, findDifferingCells, getGridSize } from "./timeline.js";
import { MESSAGES } from "./messages.js";

const WIDE_BOARD_COLUMN_COUNT = 9; // a board with more columns gets more of the width

export class Side {
  /** @type {Map<string, BoardView | TableView>} */
  views = new Map();
  /** @type {Step | null} the step whose motions are animated */
  animatedStep = null;
  caption = createElement("p", { class: "caption" });
  overlay = createElement("div", { class: "flyers", "aria-hidden": "true" });

  /**
   * @param {Data} data
   * @param {Frame[]} frames
   * @param {number} index 0 for the expected run, 1 for the actual run
   * @param {Translate} translate
   */
  constructor(data, frames, index, translate) {
    this.index = index;
    this.run = data.runs[index];
    this.translate = translate;
    this.names = Object.keys(data.scene.panels);
    this.comparesNotes = !data.runs.some((run) => run.numbersOnly);
    const floors = new Map(getFloorPanels(data));
    const figures = [];
    for (const [name, panel] of Object.entries(data.scene.panels)) {
      const initialGrid = frames.find(({ sides }) => sides[index].step?.grids[name])?.sides[index].step?.grids[name];
      if (!initialGrid || floors.has(name)) continue;
      const view = new (panel.style === "table" ? TableView : BoardView)(name, data, initialGrid, translate);
      this.views.set(name, view);
      if (name !== BOARD)
        figures.push(
          createElement("figure", {}, createElement("figcaption", {}, translate(panel.title)), view.element),
        );
    }
    this.board = /** @type {BoardView | TableView} */ (this.views.get(BOARD));
    const hasManyColumns = frames.some(
      ({ sides }) => (sides[index].step?.grids[BOARD][0]?.length ?? 0) > WIDE_BOARD_COLUMN_COUNT,
    );
    this.isWide = hasManyColumns || this.board instanceof TableView;
    const labels = Object.entries(data.scene.valueLabels).filter(([name]) =>
      this.run.steps.some((step) => name in step.values),
    );
    this.values = new Map(labels.map(([name]) => [name, createElement("dd", { "data-value": name })]));
    const values = labels.map(([name, label]) =>
      createElement("div", {}, createElement("dt", {}, translate(label)), this.values.get(name) ?? null),
    );
    const title = data.runs.length > 1 && createElement("h3", {}, translate(this.run.title));
    const attributes = { "data-side": index ? "wrong" : "right" };
    const isTable = this.board instanceof TableView; // a table needs a title to explain its numbers
    const boardTitle = isTable && createElement("h4", {}, translate(this.board.panel.title));
    this.aside = figures.length ? createElement("div", { class: "aside", ...attributes }, ...figures) : null;
    this.parts = [
      createElement("div", { class: "head", ...attributes }, title, createElement("dl", {}, ...values)),
      createElement("div", { class: "reason", ...attributes }, this.caption),
      createElement("div", { class: "board", ...attributes }, boardTitle, this.board.element, this.overlay),
      ...(this.aside ? [this.aside] : []),
    ];
  }

  get boards() {
    return [...this.views.values()].filter((view) => view instanceof BoardView);
  }

  /**
   * @param {Palette} palette
   * @param {boolean} zoomed
   */
  resetLayout(palette, zoomed) {
    this.aside?.style.removeProperty("--tallest");
    for (const board of this.boards) board.resetLayout(palette, zoomed);
  }

  /** Fits the grids to the remaining height. If `aside` scrolls, each of its grids is limited to its height. */
  shrinkToFit() {
    const { aside } = this;
    if (aside && aside.scrollHeight > aside.clientHeight)
      aside.style.setProperty("--tallest", `${aside.clientHeight}px`);
    for (const board of this.boards) board.shrinkToFit();
  }

  /**
   * @param {Frame} frame
   * @param {boolean} isLast whether `frame` is the replay's last frame
   */
  showFrame(frame, isLast) {
    const { step, playing } = frame.sides[this.index];
    const other = frame.sides[1 - this.index]?.step ?? null;
    this.animatedStep = playing ? step : null;
    this.showCaption(step, playing, isLast);
    for (const [name, element] of this.values) {
      element.textContent = String(step?.values[name] ?? "");
      element.classList.toggle("differs", name in (other?.values ?? {}) && other?.values[name] !== step?.values[name]);
    }
    /** @type {Record<string, GridState>} */
    const grids = {};
    for (const name of this.names) {
      const source = findLatestStepWithGrid(name, step);
      /** @type {Marks} */
      const marks = { ...(playing && source?.marks[name]) };
      if (step?.grids[name] && other?.grids[name])
        marks.differs = findDifferingCells(name, step, other, this.comparesNotes);
      grids[name] = { step: source, marks };
    }
    for (const [name, view] of this.views) {
      const [grid, otherGrid] = [step?.grids[name], other?.grids[name]];
      // The smaller of two grids may have no differing cell to mark.
      const hasDifferentSize =
        grid && otherGrid && JSON.stringify(getGridSize(grid)) !== JSON.stringify(getGridSize(otherGrid));
      view.showGrids(grids);
      view.element.classList.toggle("past", !grid);
      view.element.classList.toggle("unequal", Boolean(hasDifferentSize || grids[name].marks.differs?.length));
    }
  }

  /**
   * @param {Step | null} step
   * @param {boolean} playing
   * @param {boolean} isLast
   */
  showCaption(step, playing, isLast) {
    const { failure, steps } = this.run;
    const failed = failure && step?.rows === steps.at(-1)?.rows && (!playing || isLast);
    const message = step ? (playing ? step.caption : !failed && MESSAGES.noSuchStep) : MESSAGES.unknownBoard;
    this.caption.replaceChildren(
      ...renderInlineCode(message ? this.translate(message) : ""),
      failed ? createElement("strong", {}, ` ${this.translate(failure)}`) : "",
    );
    this.caption.classList.toggle("absent", !playing);
  }

  /** @param {number} progress */
  drawFrame(progress) {
    for (const board of this.boards) board.drawFrame(this.animatedStep, progress);
    this.overlay.replaceChildren(...this.renderCrossGridMoves(progress));
  }

  /**
   * Yields an overlay element for each piece that is moving between two canvases.
   * @param {number} progress
   */
  *renderCrossGridMoves(progress) {
    for (const { move, progress: moveProgress } of this.animatedStep
      ? interpolateMoves(this.animatedStep, progress)
      : []) {
      if (!isCrossGridMove(move) || moveProgress === 1) continue;
      const [from, to] = [move.route[0], move.route[move.route.length - 1]].map(([name, row, column]) =>
        this.boards.find((board) => board.name === name)?.locateCell(row, column),
      );
      if (!from || !to) continue;
      const origin = this.overlay.getBoundingClientRect();
      const interpolateCoordinate = (/** @type {"x" | "y" | "side"} */ key) =>
        from[key] + (to[key] - from[key]) * moveProgress;
      const element = createElement("span", {}, String(move.number));
      element.style.background = this.boards[0].painter?.getPieceColour(move.number) ?? "";
      const [x, y] = [interpolateCoordinate("x"), interpolateCoordinate("y")];
      element.style.translate = `${x - origin.left}px ${y - origin.top}px`;
      element.style.fontSize = `${interpolateCoordinate("side") * 0.45}px`;
      yield element;
    }
  }
}

/**
 * A grid that `step` omits remains visible, faded, for the rest of the turn.
 * @param {string} name
 * @param {Step | null} step
 */
function findLatestStepWithGrid(name, step) {
  let source = step;
  while (source && !source.grids[name]) source = source.before?.turn === source.turn ? source.before : null;
  return source;
}
