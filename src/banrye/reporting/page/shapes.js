/** Groups adjacent sprites of equal value into shapes. Adjacency uses `home`, so a moving shape stays connected. */

/** @import { Sprite } from "./types.js" */

const DIRECTIONS = [
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
];

/** @param {Sprite[]} sprites */
export function findShapes(sprites) {
  const findNeighbour = createNeighbourFinder(sprites);
  const seen = new Set();
  /** @type {Sprite[][]} */
  const shapes = [];
  for (const sprite of sprites) {
    if (seen.has(sprite)) continue;
    const parts = new Set([sprite]);
    for (const part of parts) {
      seen.add(part);
      for (const [down, right] of DIRECTIONS) parts.add(findNeighbour(part, down, right) ?? part);
    }
    shapes.push([...parts]);
  }
  return shapes;
}

/**
 * Returns segments that cover the shape when stroked one cell wide. A diagonal fills each 2x2 block.
 * @param {Sprite[]} parts
 * @returns {[Sprite, Sprite][]}
 */
export function findShapeSegments(parts) {
  const findNeighbour = createNeighbourFinder(parts);
  return parts.flatMap((part) => {
    const [right, below] = [findNeighbour(part, 0, 1), findNeighbour(part, 1, 0)];
    const ends = [part, right, below, right && below && findNeighbour(part, 1, 1)];
    return ends.filter((end) => end !== undefined).map((end) => /** @type {[Sprite, Sprite]} */ ([part, end]));
  });
}

/**
 * Returns the labelled sprites, or else one sprite with the most neighbours, on which to draw the number.
 * @param {Sprite[]} parts
 * @returns {Sprite[]}
 */
export function selectLabelSprites(parts) {
  const findNeighbour = createNeighbourFinder(parts);
  const labelled = parts.filter(({ note }) => note?.label !== undefined);
  const neighbourCounts = parts.map(
    (part) => DIRECTIONS.filter(([down, right]) => findNeighbour(part, down, right)).length,
  );
  const maxNeighbourCount = Math.max(...neighbourCounts);
  const innermost = parts.filter((_, index) => neighbourCounts[index] === maxNeighbourCount);
  return (labelled.length ? labelled : [innermost[Math.floor((innermost.length - 1) / 2)]]).map((part) => ({
    ...part,
    span: findNeighbour(part, 0, -1) && findNeighbour(part, 0, 1) ? 2.5 : 1,
  }));
}

/**
 * @param {Sprite[]} sprites
 * @returns {(sprite: Sprite, down: number, right: number) => Sprite | undefined}
 */
function createNeighbourFinder(sprites) {
  const spritesByPosition = new Map(sprites.map((sprite) => [`${sprite.value},${sprite.home}`, sprite]));
  return ({ value, home, row, column, scale }, down, right) => {
    const other = spritesByPosition.get(`${value},${home[0] + down},${home[1] + right}`);
    return other?.scale === scale && Math.hypot(other.row - row, other.column - column) < 1.5 ? other : undefined;
  };
}
