/** Scrolls every grid of both runs to the cells that the current step affects. */

/** @import { Frame, GridView, Step } from "./types.js" */
/** @import { Side } from "./side.js" */
import { revealElement } from "./dom.js";
import { ScrollGroup, hasOverflow, scrollToCells } from "./scrolling.js";
import { BOARD, unflattenCells, findDifferingCells, getCellValue } from "./timeline.js";

const FOLLOWED_ROLES = /** @type {const} */ (["best", "focus", "added", "removed", "trail", "tied"]);
const MAX_FOLLOWED_CHANGES = 12; // above this count, the first cell named in the caption has priority

export class Camera {
  /** @param {Side[]} sides */
  constructor(sides) {
    this.sides = sides;
    this.grids = [...new Set(sides.flatMap((side) => [...side.views.keys()]))].map((name) => {
      const views = sides.flatMap((side) => side.views.get(name) ?? []);
      return { name, views, scrollGroup: new ScrollGroup(views.map((view) => view.element)) };
    });
    this.asideScrollGroup = new ScrollGroup(sides.flatMap((side) => side.aside ?? []));
  }

  /**
   * @param {Frame} frame
   * @param {boolean} isFirstDifference
   */
  scrollToFrame(frame, isFirstDifference) {
    const steps = frame.sides.flatMap(({ step, playing }) => (playing && step) || []);
    /** @type {{ view: GridView, rank: number }[]} */
    const figures = [];
    for (const { name, views, scrollGroup } of this.grids) {
      const view = views.reduce((one, other) => (getScrollArea(other) > getScrollArea(one) ? other : one));
      if (name === BOARD && !hasOverflow(view.element)) continue;
      const groups = rankCellsToShow(views, steps, isFirstDifference);
      scrollToCells(view, groups);
      scrollGroup.copyScrollPosition(view.element);
      const rank = groups.findIndex((cells) => cells.length);
      if (name !== BOARD && rank >= 0) figures.push({ view, rank });
    }
    const figure = figures.sort((one, other) => one.rank - other.rank)[0]?.view.element.closest("figure");
    if (!figure?.parentElement) return;
    revealElement(figure, figure.parentElement);
    this.asideScrollGroup.copyScrollPosition(figure.parentElement);
  }
}

/** @param {GridView} view */
function getScrollArea({ element }) {
  return element.scrollWidth * element.scrollHeight;
}

/**
 * Returns groups of cells by descending priority. Old differences rank last, or the view would stay on them.
 * @param {GridView[]} views the views of one grid
 * @param {Step[]} steps
 * @param {boolean} isFirstDifference
 */
function rankCellsToShow(views, steps, isFirstDifference) {
  const differing = views.flatMap(({ marks }) => unflattenCells(marks.differs));
  const marked = views.flatMap(({ marks }) => FOLLOWED_ROLES.flatMap((role) => unflattenCells(marks[role])));
  const changes = steps.flatMap((step) => views[0].layers.flatMap((name) => findChangedCells(step, name)));
  const changed = new Set(marked.length ? changes.map(({ cell }) => String(cell)) : []);
  return [
    isFirstDifference ? differing : [],
    changes.length / steps.length > MAX_FOLLOWED_CHANGES && views[0].layers.includes(BOARD)
      ? steps.flatMap(parseCaptionCells).slice(0, 1)
      : [],
    marked.filter((cell) => changed.has(String(cell))),
    changes.filter(({ value }) => value).map(({ cell }) => cell),
    changes.filter(({ value }) => !value).map(({ cell }) => cell),
    marked,
    differing,
  ];
}

/** @param {Step} step */
function parseCaptionCells({ caption }) {
  return unflattenCells([...caption.en.matchAll(/\((\d+),(\d+)\)/g)].flatMap((match) => match.slice(1).map(Number)));
}

/**
 * Returns the cells that `step` changed. In the first step, every nonempty cell counts as changed.
 * @param {Step} step
 * @param {string} name
 */
function findChangedCells(step, name) {
  const { grids, before } = step;
  if (!grids[name]) return [];
  const flat = before?.grids[name]
    ? findDifferingCells(name, step, before, true)
    : grids[name].flatMap((values, row) => values.flatMap((value, column) => (value ? [row + 1, column + 1] : [])));
  return unflattenCells(flat).map((cell) => ({ cell, value: getCellValue(grids[name], ...cell) }));
}
