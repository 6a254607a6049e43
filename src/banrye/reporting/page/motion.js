/** Interpolates sprites within a step. `progress` runs from 0 (the previous step) to 1. */

/** @import { Cell, Grid, Move, Panel, Spin, Sprite, Step } from "./types.js" */
import { getNote, getGridSize, getCellValue } from "./timeline.js";

/** The fraction of a step's duration over which the start times of its moves are spread. */
const STAGGER_FRACTION = 0.45;

/**
 * @param {Step} step
 * @param {string} name the grid's name
 * @param {Panel} panel
 * @param {number} progress
 * @returns {Sprite[]}
 */
export function interpolateSprites(step, name, panel, progress) {
  const sprites = createGridSprites(step, name);
  if (progress >= 1 || !step.before?.grids[name]) return sprites;
  const spins = step.motions.filter((motion) => motion.kind === "spin").filter(({ corner }) => corner[0] === name);
  if (spins.length) return animateSpins(sprites, spins, easeProgress(progress));
  if (step.motions.some((motion) => motion.kind === "slide" && motion.grid === name)) {
    return animateSlide(step, name, panel.track, easeProgress(progress));
  }
  const isSimultaneous = panel.style === "shapes"; // shapes push one another
  const moves = interpolateMoves(step, progress, isSimultaneous).filter(({ move }) =>
    move.route.some(([grid]) => grid === name),
  );
  if (moves.length) return animateMoves(sprites, moves, step, name, panel);
  return animateChanges(sprites, step, name, easeProgress(progress));
}

/**
 * @param {Step} step
 * @param {number} progress
 */
export function interpolateMoves(step, progress, isSimultaneous = false) {
  const moves = step.motions.filter((motion) => motion.kind === "move");
  const stagger = moves.length > 1 && !isSimultaneous ? STAGGER_FRACTION : 0;
  return moves.map((move, index) => {
    const start = index && (stagger * index) / (moves.length - 1);
    return { move, progress: easeProgress(Math.min(Math.max((progress - start) / (1 - stagger), 0), 1)) };
  });
}

/** @param {Move} move */
export function isCrossGridMove({ route }) {
  return route[0][0] !== route[route.length - 1][0];
}

/** @param {number} progress */
function easeProgress(progress) {
  return (1 - Math.cos(Math.PI * progress)) / 2;
}

/**
 * @param {Step | null} step
 * @param {string} name
 * @param {number} row
 * @param {number} column
 * @returns {Sprite}
 */
export function createSprite(step, name, row, column) {
  const [value, note] = [getCellValue(step?.grids[name], row, column), getNote(step, name, row, column)];
  return { value, row, column, scale: 1, home: [row, column], note };
}

/**
 * @param {Step | null} step
 * @param {string} name
 */
function createGridSprites(step, name) {
  /** @type {Sprite[]} */
  const sprites = [];
  step?.grids[name].forEach((values, row) => {
    const notes = step.allNotes[name]?.[row];
    values.forEach(
      (value, column) => (value || notes?.[column]) && sprites.push(createSprite(step, name, row + 1, column + 1)),
    );
  });
  return sprites;
}

/**
 * For changes without a motion: removed sprites shrink and added sprites grow.
 * @param {Sprite[]} sprites
 * @param {Step} step
 * @param {string} name
 * @param {number} progress
 */
function animateChanges(sprites, { grids, before }, name, progress) {
  const removedSprites = createGridSprites(before, name).filter(
    ({ value, home }) => value && !getCellValue(grids[name], ...home),
  );
  for (const sprite of removedSprites) sprite.scale = 1 - progress;
  for (const sprite of sprites) {
    if (sprite.value !== getCellValue(before?.grids[name], ...sprite.home)) sprite.scale = 0.3 + 0.7 * progress;
  }
  return [...removedSprites, ...sprites];
}

/**
 * @param {Sprite[]} sprites
 * @param {Spin[]} spins rotations of non-overlapping squares
 * @param {number} progress
 */
function animateSpins(sprites, spins, progress) {
  const byHome = new Map(sprites.map((sprite) => [String(sprite.home), sprite]));
  for (const { corner, side, degrees } of spins) {
    const [, top, left] = corner;
    const angle = (degrees * (progress - 1) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const scaleFactor = 1 / (Math.abs(cos) + Math.abs(sin)); // keeps the rotating square inside its bounds
    const radius = (side - 1) / 2;
    for (let down = -radius; down <= radius; down++) {
      for (let right = -radius; right <= radius; right++) {
        const sprite = byHome.get(`${top + radius + down},${left + radius + right}`);
        if (!sprite) continue;
        sprite.row = top + radius + (right * sin + down * cos) * scaleFactor;
        sprite.column = left + radius + (right * cos - down * sin) * scaleFactor;
        sprite.scale = scaleFactor ** 1.6;
      }
    }
  }
  return sprites;
}

/**
 * Pieces keep their order along `track`, so they are matched by index.
 * @param {Step} step
 * @param {string} name
 * @param {Cell[]} track
 * @param {number} progress
 */
function animateSlide(step, name, track, progress) {
  const findOccupiedIndices = (/** @type {Grid | undefined} */ grid) =>
    [...track.keys()].filter((position) => getCellValue(grid, ...track[position]));
  const starts = findOccupiedIndices(step.before?.grids[name]);
  return findOccupiedIndices(step.grids[name]).map((end, index) => {
    const [row, column] = interpolatePath(track, end + ((starts[index] ?? end) - end) * (1 - progress));
    return Object.assign(createSprite(step, name, ...track[end]), { row, column });
  });
}

/**
 * @param {Sprite[]} sprites
 * @param {{ move: Move, progress: number }[]} moves
 * @param {Step} step
 * @param {string} name
 * @param {Panel} panel
 */
function animateMoves(sprites, moves, step, name, { style, wraps }) {
  const { rows, columns } = getGridSize(step.grids[name]);
  const previousSprites = createGridSprites(step.before, name);
  const staticSprites = new Set(sprites);
  /** @type {Sprite[]} */
  const movingSprites = [];
  for (const { move, progress } of moves) {
    if (move.route[move.route.length - 1][0] !== name || progress === 1) continue;
    const cells = move.route.map(([, row, column]) => /** @type {Cell} */ ([row, column]));
    const [start, end] = [cells[0], cells[cells.length - 1]];
    /** @type {(candidates: Sprite[], cell: Cell) => Sprite[]} */
    const findMovedSprites = (candidates, cell) =>
      candidates.filter(
        ({ value, row, column }) =>
          value === move.number && (style === "shapes" || (row === cell[0] && column === cell[1])),
      );
    const arrived = findMovedSprites(sprites, end);
    for (const sprite of arrived) staticSprites.delete(sprite);
    if (isCrossGridMove(move)) continue; // `Side` animates moves between grids
    // If the move removes the piece, use its previous sprite. If it is on no grid, use only its number.
    const [parts, anchor] = arrived.length ? [arrived, end] : [findMovedSprites(previousSprites, start), start];
    if (!parts.length) parts.push({ ...createSprite(null, name, ...start), value: move.number });
    const currentCell = interpolatePath(
      wraps ? unwrapRoute(cells, rows, columns) : cells,
      progress * (cells.length - 1),
    );
    for (const part of parts) {
      const [row, column] = [part.row + currentCell[0] - anchor[0], part.column + currentCell[1] - anchor[1]];
      movingSprites.push({
        ...part,
        row: wraps ? wrapCoordinate(row, rows) : row,
        column: wraps ? wrapCoordinate(column, columns) : column,
      });
    }
  }
  return [...staticSprites, ...movingSprites];
}

/**
 * Returns the route in unwrapped coordinates, taking the shorter direction around the torus at each step.
 * @param {Cell[]} cells
 * @param {number} rows
 * @param {number} columns
 */
function unwrapRoute([first, ...rest], rows, columns) {
  /** @type {(position: number, from: number, size: number) => number} */
  const findNearestCoordinate = (position, from, size) => position - size * Math.round((position - from) / size);
  const path = [first];
  for (const [row, column] of rest) {
    const [fromRow, fromColumn] = path[path.length - 1];
    path.push([findNearestCoordinate(row, fromRow, rows), findNearestCoordinate(column, fromColumn, columns)]);
  }
  return path;
}

/** @type {(position: number, size: number) => number} */
function wrapCoordinate(position, size) {
  return position - size * Math.floor((position - 0.5) / size);
}

/**
 * @param {Cell[]} path
 * @param {number} position a fractional index into `path`
 * @returns {Cell}
 */
function interpolatePath(path, position) {
  const [from, to, part] = [path[Math.floor(position)], path[Math.ceil(position)], position % 1];
  return [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part];
}
