/** Converts delta-encoded steps into frames that support random access. */

/** @import { Cell, Data, Frame, Grid, Note, Notes, PackedStep, Step, Turn } from "./types.js" */

export const BOARD = "board";

/**
 * @param {Data} data
 * @returns {Frame[]}
 */
export function buildFrames(data) {
  const [expectedSteps = [], actualSteps = []] = data.runs.map((run) => unpackSteps(run.steps));
  if (!data.pairs) return expectedSteps.map((step) => createFrame([{ step, playing: true }], false));
  return data.pairs.map(([expectedIndex, actualIndex, differs], index, pairs) => {
    const before = pairs[index - 1];
    const sides = [
      { step: expectedSteps[expectedIndex], playing: expectedIndex !== before?.[0] },
      {
        step: actualIndex === null ? null : actualSteps[actualIndex],
        playing: actualIndex !== null && actualIndex !== before?.[1],
      },
    ];
    return createFrame(sides, differs);
  });
}

/**
 * @param {Frame["sides"]} sides
 * @param {boolean} differs
 * @returns {Frame}
 */
function createFrame(sides, differs) {
  const { turn, phase } = /** @type {Step} */ (sides[sides[0].playing ? 0 : 1].step);
  return { turn, phase, differs, sides };
}

/**
 * Steps share unchanged rows, so 30,000 complete boards use little memory and none has to be rebuilt.
 * @param {PackedStep[]} packed
 */
function unpackSteps(packed) {
  /** @type {Record<string, Grid>} */
  const latest = {};
  /** @type {Record<string, Notes>} */
  let allNotes = {};
  /** @type {Step[]} */
  const steps = [];
  for (const step of packed) {
    /** @type {Record<string, Grid>} */
    const grids = {};
    for (const name in step.rows) {
      grids[name] = latest[name] = Object.assign(latest[name]?.slice() ?? [], step.rows[name]);
      grids[name].length = step.heights?.[name] ?? grids[name].length;
    }
    for (const name in step.notes) {
      allNotes = { ...allNotes, [name]: Object.assign(allNotes[name]?.slice() ?? [], step.notes[name]) };
    }
    steps.push(Object.assign({ grids, allNotes, before: steps.at(-1) ?? null }, step));
  }
  return steps;
}

/** @param {Frame[]} frames */
export function groupTurns(frames) {
  /** @type {Turn[]} */
  const turns = [];
  frames.forEach(({ turn, differs }, index) => {
    if (turns.at(-1)?.turn !== turn) turns.push({ turn, first: index, last: index, differs });
    const current = turns[turns.length - 1];
    current.last = index;
    current.differs ||= differs;
  });
  return turns;
}

/**
 * Returns a flat list of (row, column) pairs, as in `Marks`. Both steps must contain the grid `name`.
 * @param {string} name
 * @param {Step} step
 * @param {Step} other
 * @param {boolean} comparesNotes
 */
export function findDifferingCells(name, step, other, comparesNotes) {
  /** @type {number[]} */
  const cells = [];
  /** @type {(sourceStep: Step, row: number, column: number) => string | undefined} */
  const serializeNote = (sourceStep, row, column) => JSON.stringify(sourceStep.allNotes[name]?.[row]?.[column]);
  step.grids[name].forEach((values, row) => {
    const others = other.grids[name][row];
    const hasNotes = comparesNotes && (step.allNotes[name]?.[row] || other.allNotes[name]?.[row]);
    values.forEach((value, column) => {
      const same =
        value === others?.[column] &&
        (!hasNotes || serializeNote(step, row, column) === serializeNote(other, row, column));
      if (!same) cells.push(row + 1, column + 1);
    });
  });
  return cells;
}

/** @param {Grid} grid */
export function getGridSize(grid) {
  const columns = grid.reduce((maxLength, row) => Math.max(maxLength, row.length), 0);
  return { rows: columns && grid.length, columns };
}

/** @type {(step: Step | null, name: string, row: number, column: number) => Note | undefined} */
export function getNote(step, name, row, column) {
  return step?.allNotes[name]?.[row - 1]?.[column - 1];
}

/**
 * @param {number[]} flat
 * @returns {Cell[]}
 */
export function unflattenCells(flat = []) {
  return Array.from({ length: flat.length / 2 }, (_, index) => [flat[2 * index], flat[2 * index + 1]]);
}

/**
 * @param {Grid | undefined} grid
 * @param {number} row
 * @param {number} column
 */
export function getCellValue(grid, row, column) {
  return grid?.[row - 1]?.[column - 1] ?? 0;
}
