/** Scrolls an overflowing grid to given cells, and synchronizes it with the other run's grid. */

/** @import { Box, Cell, GridView } from "./types.js" */

/** Containers that share one scroll position. */
export class ScrollGroup {
  /** @type {Map<Element, string>} the last offset set by code, to distinguish scrolling by the user */
  lastOffsets = new Map();

  /** @param {Element[]} boxes */
  constructor(boxes) {
    this.boxes = boxes;
    for (const box of boxes) {
      box.addEventListener(
        "scroll",
        () => this.lastOffsets.get(box) !== formatScrollOffset(box) && this.copyScrollPosition(box),
      );
    }
  }

  /** @param {Element} source */
  copyScrollPosition(source) {
    for (const box of this.boxes) {
      if (box !== source) box.scrollTo(source.scrollLeft, source.scrollTop);
      this.lastOffsets.set(box, formatScrollOffset(box));
    }
  }
}

/** @param {Element} box */
function formatScrollOffset({ scrollLeft, scrollTop }) {
  return `${scrollLeft},${scrollTop}`;
}

/** @param {Element} box */
export function hasOverflow(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}

/**
 * Scrolls to show as many of the cells in `groups` as fit together.
 * @param {GridView} view
 * @param {Cell[][]} groups by descending priority
 */
export function scrollToCells(view, groups) {
  const [first, ...others] = groups
    .map((cells) => cells.flatMap((cell) => view.getCellBox(...cell) ?? []))
    .filter((boxes) => boxes.length);
  if (!first) return;
  const { element, corner } = view;
  const viewport = {
    left: element.scrollLeft + corner.width,
    top: element.scrollTop + corner.height,
    right: element.scrollLeft + element.clientWidth,
    bottom: element.scrollTop + element.clientHeight,
  };
  /** @type {(box: Box) => boolean} */
  const fitsInViewport = (box) =>
    box.right - box.left <= viewport.right - viewport.left && box.bottom - box.top <= viewport.bottom - viewport.top;
  // Don't scroll if the first group is larger than the viewport and part of it is already visible.
  if (!fitsInViewport(first.reduce(mergeBoxes)) && first.some((box) => isInsideBox(box, viewport))) return;
  const targetBox = [first, ...others]
    .flat()
    .reduce((box, nextBox) => (fitsInViewport(mergeBoxes(box, nextBox)) ? mergeBoxes(box, nextBox) : box));
  element.scrollBy(
    computeScrollDelta(targetBox.left, targetBox.right, viewport.left, viewport.right),
    computeScrollDelta(targetBox.top, targetBox.bottom, viewport.top, viewport.bottom),
  );
}

/** @type {(one: Box, other: Box) => Box} */
function mergeBoxes(one, other) {
  return {
    left: Math.min(one.left, other.left),
    top: Math.min(one.top, other.top),
    right: Math.max(one.right, other.right),
    bottom: Math.max(one.bottom, other.bottom),
  };
}

/** @type {(inner: Box, outer: Box) => boolean} */
function isInsideBox(inner, outer) {
  return (
    inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right && inner.bottom <= outer.bottom
  );
}

/**
 * Returns 0 if `start`..`end` is within `from`..`to`, else the delta that centers it, or shows its start if too long.
 * @type {(start: number, end: number, from: number, to: number) => number}
 */
function computeScrollDelta(start, end, from, to) {
  return start >= from && end <= to ? 0 : Math.min((start + end - from - to) / 2, start - from);
}
