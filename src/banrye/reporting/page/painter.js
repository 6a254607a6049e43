/** Draws grids on a canvas. A step can change thousands of cells, which is too slow with DOM elements. */

/** @import { Cell, Floor, Marks, Panel, Role, Sprite, Value } from "./types.js" */
import { TextPainter } from "./text.js";
import { selectLabelSprites, findShapeSegments, findShapes } from "./shapes.js";
import { unflattenCells } from "./timeline.js";

const PIECE_COLOURS = 7;
const COLOUR_NAMES = /** @type {const} */ ([
  "ink",
  "faint",
  "card",
  "well",
  "groove",
  "accent",
  "wrong",
  "on-piece",
  "wall",
  "on-wall",
]);
const FLOOR_COLOURS = [6, 3, 7, 5, 1]; // piece colour numbers, one per floor if there are several
const SMALL_CELL_PIXELS = 20; // fine detail is illegible in smaller cells

/** @typedef {Record<(typeof COLOUR_NAMES)[number], string> & { pieces: string[], font: string }} Palette */

/**
 * Resolves the theme's CSS variables to colours that a canvas accepts.
 * @param {HTMLElement} element
 * @returns {Palette}
 */
export function readPalette(element) {
  const probe = element.appendChild(document.createElement("span"));
  const resolveColour = (/** @type {string} */ name) => {
    probe.style.color = `var(--banrye-${name})`;
    return getComputedStyle(probe).color;
  };
  const named = Object.fromEntries(COLOUR_NAMES.map((name) => [name, resolveColour(name)]));
  const pieces = Array.from({ length: PIECE_COLOURS }, (_, index) => resolveColour(`piece-${index + 1}`));
  probe.remove();
  return /** @type {Palette} */ ({ ...named, pieces, font: getComputedStyle(element).fontFamily });
}

export class Painter {
  /** Padding around the cells for outlines, in pixels. */
  static EDGE = 3;
  /** @type {Map<string, HTMLCanvasElement>} */
  spriteCache = new Map();

  /**
   * Resizes `canvas`, which also clears it.
   * @param {HTMLCanvasElement} canvas
   * @param {Panel} panel
   * @param {Palette} palette
   * @param {{ rows: number, columns: number, cell: number, margin: number }} layout in CSS pixels
   * @param {import("./types.js").Translate} translate
   */
  constructor(canvas, panel, palette, { rows, columns, cell, margin }, translate) {
    this.canvas = canvas;
    this.panel = panel;
    this.palette = palette;
    this.rows = rows;
    this.columns = columns;
    this.cell = cell;
    this.margin = margin;
    this.left = margin + Painter.EDGE;
    this.top = this.left + panel.headroom * cell;
    this.width = this.left + columns * cell + Painter.EDGE;
    this.height = this.top + rows * cell + Painter.EDGE;
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    canvas.style.width = `${this.width}px`;
    canvas.style.height = `${this.height}px`;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, { textAlign: "center", lineCap: "round", lineJoin: "round" });
    this.textPainter = new TextPainter(this, translate);
  }

  /** @param {number} column */
  getCenterX(column) {
    return this.left + (column - 0.5) * this.cell;
  }

  /** @param {number} row */
  getCenterY(row) {
    return this.top + (row - 0.5) * this.cell;
  }

  /** @param {Value} value */
  getPieceColour(value) {
    if (this.isSpecialPiece(value)) return this.palette.ink;
    return this.palette.pieces[(Math.abs(Number(value)) + PIECE_COLOURS - 1) % PIECE_COLOURS] ?? this.palette.faint;
  }

  /**
   * A negative value with a symbol is drawn in a distinct colour.
   * @param {Value} value
   */
  isSpecialPiece(value) {
    return Number(value) < 0 && value in this.panel.symbols;
  }

  /**
   * @param {HTMLCanvasElement | null} background a canvas of the same size, filled by `drawBackground`
   * @param {{ sprites?: Sprite[], removedSprites?: Sprite[], floors?: Floor[], marks?: Marks }} picture
   *   `removedSprites` are the pieces that the step removed
   * @param {number} progress
   */
  drawFrame(background, { sprites = [], removedSprites = [], floors = [], marks = {} }, progress) {
    const { context, panel } = this;
    context.clearRect(0, 0, this.width, this.height);
    if (background) context.drawImage(background, 0, 0, this.width, this.height);
    this.drawFloors(floors);
    this.drawWalls(sprites, panel);
    this.tintCells(unflattenCells(marks.focus), this.palette.accent, 0.16);
    this.tintCells(unflattenCells(marks.differs), this.palette.wrong, 0.25 * progress);
    context.globalAlpha = 0.25 * progress;
    this.drawPieces(removedSprites.filter(({ value }) => value));
    context.globalAlpha = 1;
    const isPiece = (/** @type {Sprite} */ { value }) => value !== 0 && !panel.solid.includes(value);
    const shapes = panel.style === "shapes" ? findShapes(sprites.filter(isPiece)) : null;
    if (shapes) this.drawShapes(shapes);
    else this.drawPieces(sprites.filter(isPiece));
    context.globalAlpha = progress ** 6; // marks refer to final positions, so they fade in late
    this.drawTrail(unflattenCells(marks.trail));
    for (const role of /** @type {Role[]} */ (Object.keys(marks))) this.drawMarks(role, unflattenCells(marks[role]));
    context.globalAlpha = 1;
    this.textPainter.drawFloorLabels(floors, sprites);
    this.textPainter.drawPieceLabels(
      shapes ? [...shapes.flatMap(selectLabelSprites), ...sprites.filter((sprite) => !isPiece(sprite))] : sprites,
    );
    this.textPainter.drawArrows(sprites);
  }

  /**
   * With several floors the colour depends on `index`; with one floor, on `value`.
   * @param {Floor[]} floors
   * @param {number} index
   * @param {Value} value
   */
  getFloorColour(floors, index, value) {
    const number = floors.length > 1 ? FLOOR_COLOURS[index % FLOOR_COLOURS.length] : Math.abs(Number(value)) || 1;
    return this.palette.pieces[(number - 1) % PIECE_COLOURS];
  }

  /** @param {Floor[]} floors */
  drawFloors(floors) {
    floors.forEach(({ panel, sprites }, index) => {
      this.context.globalAlpha = 0.3;
      for (const sprite of sprites.filter(({ value }) => value)) {
        this.context.fillStyle = this.getFloorColour(floors, index, sprite.value);
        this.context.fillRect(...this.getSpriteBounds(sprite));
      }
      this.context.globalAlpha = 1;
      this.drawWalls(sprites, panel);
    });
  }

  /**
   * @param {Sprite[]} sprites only those with a `solid` value are drawn
   * @param {Panel} panel
   */
  drawWalls(sprites, { solid }) {
    this.context.beginPath();
    for (const sprite of sprites) if (solid.includes(sprite.value)) this.context.rect(...this.getSpriteBounds(sprite));
    Object.assign(this.context, { fillStyle: this.palette.wall }).fill();
    this.strokePath(this.palette.groove, 1);
  }

  /** @type {(sprite: Sprite) => [x: number, y: number, width: number, height: number]} */
  getSpriteBounds({ row, column, scale }) {
    const side = this.cell * scale;
    return [this.getCenterX(column) - side / 2, this.getCenterY(row) - side / 2, side, side];
  }

  /** Draws the static layer: the empty cells and the track. */
  drawBackground() {
    const { context, cell, palette } = this;
    const { track } = this.panel;
    context.fillStyle = track.length ? palette.groove : palette.well;
    context.beginPath();
    if (track.length) {
      context.roundRect(this.left - 2, this.top - 2, this.columns * cell + 4, this.rows * cell + 4, cell / 2);
    }
    for (let row = 1; row <= this.rows && !track.length; row++) {
      for (let column = 1; column <= this.columns; column++) this.addTile(row, column);
    }
    context.fill();
    if (track.length) this.drawTrack(track);
  }

  /** @param {Cell[]} track */
  drawTrack(track) {
    const { context, cell } = this;
    context.beginPath();
    for (const [row, column] of track) context.lineTo(this.getCenterX(column), this.getCenterY(row));
    this.strokePath(this.palette.well, cell - Math.max(1.5, cell * 0.07));
    const [x, y] = [this.getCenterX(track[0][1]), this.getCenterY(track[0][0])];
    context.beginPath();
    for (let point = 0; point < 8; point++) {
      const [angle, radius] = [(point * Math.PI) / 4, cell * (point % 2 ? 0.12 : 0.34)];
      context.lineTo(x + Math.cos(angle) * radius, y + Math.sin(angle) * radius);
    }
    context.fillStyle = this.palette.accent;
    context.fill();
  }

  /** @param {Sprite[]} sprites */
  drawPieces(sprites) {
    for (const sprite of sprites) {
      const isTile = sprite.note?.label !== undefined || (this.panel.style === "pieces" && !this.panel.track.length);
      this.context.drawImage(
        this.getPieceImage(this.getPieceColour(sprite.value), isTile),
        ...this.getSpriteBounds(sprite),
      );
    }
  }

  /**
   * Returns a cached image of a piece. Copying it is faster than filling thousands of paths.
   * @param {string} colour
   * @param {boolean} isTile a rounded square if true, else a circle
   */
  getPieceImage(colour, isTile) {
    let image = this.spriteCache.get(colour + isTile);
    if (!image) {
      const side = Math.ceil(this.cell * devicePixelRatio);
      image = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const context = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"));
      const sizeFraction = isTile ? 0.9 : this.cell < SMALL_CELL_PIXELS ? 0.96 : 0.82;
      const [inset, width] = [(side * (1 - sizeFraction)) / 2, side * sizeFraction];
      context.roundRect(inset, inset, width, width, width * (isTile ? 0.18 : 0.5));
      Object.assign(context, { fillStyle: colour }).fill();
      this.spriteCache.set(colour + isTile, image);
    }
    return image;
  }

  /**
   * Strokes round-capped lines between adjacent cells twice: wide for the outline, then narrower for the fill.
   * @param {Sprite[][]} shapes
   */
  drawShapes(shapes) {
    const { context, cell } = this;
    for (const parts of shapes) {
      context.beginPath();
      for (const [from, to] of findShapeSegments(parts)) {
        this.addLine(
          this.getCenterX(from.column),
          this.getCenterY(from.row),
          this.getCenterX(to.column) + 0.01,
          this.getCenterY(to.row),
        );
      }
      const width = cell * 0.94 * parts[0].scale;
      this.strokePath(this.palette["on-piece"], width);
      this.strokePath(this.getPieceColour(parts[0].value), Math.max(width - Math.max(1.5, cell * 0.07), 0.1));
    }
  }

  /**
   * Each role has a distinct shape, so that colour is never the only cue.
   * @param {Role} role
   * @param {Cell[]} cells
   */
  drawMarks(role, cells) {
    const { context, cell, palette } = this;
    const lineWidth = Math.max(1.5, cell * 0.045);
    const dashes = [lineWidth * 0.8, lineWidth * 2];
    /** @type {(addShape: (x: number, y: number) => void) => void} */
    const buildCellPath = (addShape) => {
      context.beginPath();
      for (const [row, column] of cells) addShape(this.getCenterX(column), this.getCenterY(row));
    };
    switch (role) {
      case "focus":
        return this.drawOutline(cells, palette.accent, lineWidth);
      case "differs":
        return this.drawOutline(cells, palette.wrong, lineWidth + 1, true);
      case "added":
        return this.drawOutline(cells, palette.ink, lineWidth);
      case "best":
      case "tied":
        buildCellPath((x, y) => this.addCircle(x, y, cell * 0.48));
        return this.strokePath(palette.accent, lineWidth + 1, role === "tied" ? [lineWidth * 2, lineWidth * 2.5] : []);
      case "resting":
        buildCellPath((x, y) => this.addCircle(x, y, cell * 0.46));
        return this.strokePath(palette.ink, lineWidth, dashes);
      case "removed":
        buildCellPath((x, y) => this.addCross(x, y, Math.max(2.5, cell * 0.12)));
        this.strokePath(palette.ink, lineWidth);
        return cell < SMALL_CELL_PIXELS ? this.drawOutline(cells, palette.ink, lineWidth) : undefined;
      case "door":
        buildCellPath((x, y) => this.addCircle(x, y, cell * 0.22));
        Object.assign(context, { fillStyle: "#fff" }).fill();
        return this.strokePath(palette["on-piece"], lineWidth);
    }
  }

  /**
   * Draws a light path on which text remains legible.
   * @param {Cell[]} cells in traversal order
   */
  drawTrail(cells) {
    this.context.beginPath();
    cells.forEach(([row, column], index) => {
      const isAdjacent = (/** @type {Cell} */ other) => Math.abs(other[0] - row) + Math.abs(other[1] - column) === 1;
      const from = cells.slice(0, index).findLast(isAdjacent) ?? [row, column - 0.01];
      this.addLine(this.getCenterX(from[1]), this.getCenterY(from[0]), this.getCenterX(column), this.getCenterY(row));
    });
    this.strokePath(this.palette.accent, this.cell * 0.5 + 3);
    this.strokePath("#fff", this.cell * 0.5);
  }

  /**
   * Draws one outline around each connected region of `cells`.
   * @param {Cell[]} cells
   * @param {string} colour
   * @param {number} width
   * @param {boolean} hasCornerFlags whether each cell also gets a triangle in its corner
   */
  drawOutline(cells, colour, width, hasCornerFlags = false) {
    const { context, cell } = this;
    const inside = new Set(cells.map(String));
    const corners = new Path2D();
    context.beginPath();
    for (const [row, column] of cells) {
      const [x, y, half] = [this.getCenterX(column), this.getCenterY(row), cell / 2];
      for (const side of [-1, 1]) {
        if (!inside.has(`${row + side},${column}`)) this.addLine(x - half, y + side * half, x + half, y + side * half);
        if (!inside.has(`${row},${column + side}`)) this.addLine(x + side * half, y - half, x + side * half, y + half);
      }
      if (hasCornerFlags) {
        corners.moveTo(x + half, y - half);
        corners.lineTo(x + half, y - half + cell * 0.28);
        corners.lineTo(x + half - cell * 0.28, y - half);
      }
    }
    this.strokePath(colour, width);
    context.fillStyle = colour;
    context.fill(corners);
  }

  /**
   * @param {Cell[]} cells
   * @param {string} colour
   * @param {number} opacity
   */
  tintCells(cells, colour, opacity) {
    const { context, cell } = this;
    Object.assign(context, { fillStyle: colour, globalAlpha: opacity });
    for (const [row, column] of cells)
      context.fillRect(this.getCenterX(column) - cell / 2, this.getCenterY(row) - cell / 2, cell, cell);
    context.globalAlpha = 1;
  }

  /** @type {(row: number, column: number) => void} */
  addTile(row, column) {
    const side = this.cell - Math.max(1, this.cell * 0.1);
    this.context.roundRect(
      this.getCenterX(column) - side / 2,
      this.getCenterY(row) - side / 2,
      side,
      side,
      side * 0.18,
    );
  }

  /** @type {(x: number, y: number, radius: number) => void} */
  addCircle(x, y, radius) {
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** @type {(x: number, y: number, radius: number) => void} */
  addCross(x, y, radius) {
    this.addLine(x - radius, y - radius, x + radius, y + radius);
    this.addLine(x - radius, y + radius, x + radius, y - radius);
  }

  /** @type {(fromX: number, fromY: number, toX: number, toY: number) => void} */
  addLine(fromX, fromY, toX, toY) {
    this.context.moveTo(fromX, fromY);
    this.context.lineTo(toX, toY);
  }

  /** @type {(colour: string, width: number, dashes?: number[]) => void} */
  strokePath(colour, width, dashes = []) {
    this.context.setLineDash(dashes);
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width }).stroke();
  }
}
