/** Draws the text of canvas cells: numbers, labels, arrows and floor values. */

/** @import { Floor, Panel, Translate, Sprite } from "./types.js" */
/** @import { Painter } from "./painter.js" */
import { formatCellLabel } from "./labels.js";

const MIN_FONT_SIZE = 9;
const LINE_HEIGHT = 1.1;
const MAX_COMPRESSION = 1.2; // text up to this factor wider than `maxWidth` is still legible when compressed
/** The corners for floor values, in order, when a cell's center is occupied. */
const CORNERS = [
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
];

export class TextPainter {
  /** @type {Map<string, { size: number, lines: string[] }>} */
  layouts = new Map();

  /**
   * @param {Painter} painter
   * @param {Translate} translate
   */
  constructor(painter, translate) {
    this.painter = painter;
    this.translate = translate;
    this.size = Math.max(MIN_FONT_SIZE, Math.round(Math.min(painter.cell * 0.58, 6 + painter.cell * 0.3)));
  }

  /** @param {Sprite[]} sprites */
  drawPieceLabels(sprites) {
    const { painter } = this;
    const { palette, panel, context } = painter;
    this.setFontSize(this.size);
    let colour = "";
    for (const sprite of sprites) {
      const { value } = sprite;
      const onPiece = painter.isSpecialPiece(value) ? palette.card : palette["on-piece"];
      const textColour = panel.solid.includes(value) ? palette["on-wall"] : value ? onPiece : palette.ink;
      if (textColour !== colour) context.fillStyle = colour = textColour;
      this.drawCenteredText(sprite, panel);
    }
  }

  /**
   * Draws a floor's value in the center of an otherwise empty cell, and else in a corner.
   * @param {Floor[]} floors
   * @param {Sprite[]} pieces
   */
  drawFloorLabels(floors, pieces) {
    if (!floors.length) return;
    const { palette, context } = this.painter;
    const getPositionKey = (/** @type {Sprite} */ { row, column }) => `${Math.round(row)},${Math.round(column)}`;
    /** @type {Map<string, Sprite[]>} */
    const spritesByPosition = new Map();
    for (const sprite of [...pieces, ...floors.flatMap(({ sprites }) => sprites)]) {
      spritesByPosition.set(getPositionKey(sprite), [...(spritesByPosition.get(getPositionKey(sprite)) ?? []), sprite]);
    }
    floors.forEach(({ panel, sprites }, index) => {
      for (const sprite of sprites) {
        const occupants = spritesByPosition.get(getPositionKey(sprite)) ?? [];
        const isWall = panel.solid.includes(sprite.value);
        if (occupants.length > 1) {
          const freeCorners = CORNERS.filter((corner) => String(corner) !== String(occupants[0].note?.arrow));
          const colour = isWall ? palette.wall : this.painter.getFloorColour(floors, index, sprite.value);
          this.drawCornerText(sprite, panel, freeCorners[index % freeCorners.length], colour);
        } else {
          this.setFontSize(this.size);
          context.fillStyle = isWall ? palette["on-wall"] : palette.ink;
          this.drawCenteredText(sprite, panel);
        }
      }
    });
    this.drawArrows(floors.flatMap(({ sprites }) => sprites));
  }

  /**
   * Draws an arrowhead at the edge of each sprite that has a direction.
   * @param {Sprite[]} sprites
   */
  drawArrows(sprites) {
    const { painter } = this;
    const { context, cell, palette } = painter;
    context.beginPath();
    for (const { note, row, column, scale } of sprites) {
      if (!note?.arrow) continue;
      const length = Math.hypot(...note.arrow);
      const [down, right] = note.arrow.map((component) => (component / length) * cell * scale);
      const base = length > 1 ? 0.36 : 0.31; // a diagonal arrow can be further from the center
      /** @type {(out: number, across: number) => [number, number]} */
      const computeVertex = (out, across) => [
        painter.getCenterX(column) + right * out - down * across,
        painter.getCenterY(row) + down * out + right * across,
      ];
      context.moveTo(...computeVertex(base + 0.2, 0));
      context.lineTo(...computeVertex(base, 0.15));
      context.lineTo(...computeVertex(base, -0.15));
      context.closePath();
    }
    painter.strokePath(palette.card, 2);
    Object.assign(context, { fillStyle: palette.ink }).fill();
  }

  /**
   * Returns "" for an unlabelled empty cell, and for a wall if the panel has only one wall value.
   * @param {Sprite} sprite
   * @param {Panel} panel
   */
  getSpriteText(sprite, panel) {
    const { value, note, scale } = sprite;
    const isUnlabelled = note?.label === undefined && !(value in panel.symbols);
    const isBlank = isUnlabelled && (!value || (panel.solid.length === 1 && panel.solid[0] === value));
    return isBlank || scale < 0.55 ? "" : formatCellLabel(sprite, panel, this.translate);
  }

  /**
   * Uses the current fill colour. Requires the default font size, and restores it.
   * @param {Sprite} sprite
   * @param {Panel} panel
   */
  drawCenteredText(sprite, panel) {
    const { painter } = this;
    const text = this.getSpriteText(sprite, panel);
    if (!text) return;
    const [x, y] = [painter.getCenterX(sprite.column), painter.getCenterY(sprite.row)];
    const maxWidth = painter.cell * (sprite.note?.arrow?.[1] ? 0.6 : 0.86) * (sprite.span ?? 1);
    if (sprite.note?.label === undefined && (text.length < 3 || panel.style === "shapes")) {
      return painter.context.fillText(text, x, y + this.size * 0.36, maxWidth);
    }
    const { size, lines } = this.layOutText(text, maxWidth * 0.92, sprite.note?.label !== undefined);
    this.setFontSize(size);
    lines.forEach((line, index) => {
      painter.context.fillText(line, x, y + size * (0.36 + (index - (lines.length - 1) / 2) * LINE_HEIGHT), maxWidth);
    });
    this.setFontSize(this.size);
  }

  /**
   * @param {Sprite} sprite
   * @param {Panel} panel
   * @param {number[]} corner
   * @param {string} colour
   */
  drawCornerText(sprite, panel, [down, right], colour) {
    const { painter } = this;
    const { context, cell, palette } = painter;
    const text = this.getSpriteText(sprite, panel);
    if (!text) return;
    const size = Math.max(MIN_FONT_SIZE, Math.round(cell * 0.2));
    this.setFontSize(size);
    const visibleText = this.truncateText(text, cell * 0.8);
    const [width, height] = [
      Math.min(Math.max(context.measureText(visibleText).width + 4, size + 1), cell * 0.9),
      size + 1,
    ];
    const [x, y] = [
      painter.getCenterX(sprite.column) + (right * (cell - width)) / 2,
      painter.getCenterY(sprite.row) + (down * (cell - height)) / 2,
    ];
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, 3);
    painter.strokePath(palette.card, 2);
    Object.assign(context, { fillStyle: colour }).fill();
    context.fillStyle = colour === palette.wall ? palette["on-wall"] : palette["on-piece"];
    context.fillText(visibleText, x, y + size * 0.36, width - 2);
  }

  /**
   * Returns the largest font size at which `text` fits in a cell, and its wrapped lines.
   * @param {string} text
   * @param {number} maxWidth in pixels
   * @param {boolean} canTruncate whether overflow at `MIN_FONT_SIZE` is truncated instead of compressed
   */
  layOutText(text, maxWidth, canTruncate) {
    const key = `${maxWidth} ${canTruncate} ${text}`;
    let layout = this.layouts.get(key);
    for (let size = this.size; !layout; size--) {
      this.setFontSize(size);
      const lines = this.wrapText(text, maxWidth);
      const isSmall = size <= Math.max(this.size * 0.55, MIN_FONT_SIZE); // larger fonts use one line
      const maxLineCount = isSmall ? Math.max(Math.floor((this.painter.cell * 0.78) / (size * LINE_HEIGHT)), 1) : 1;
      if (lines.length <= maxLineCount && lines.every((line) => this.measureWidth(line) <= maxWidth))
        layout = { size, lines };
      else if (size <= MIN_FONT_SIZE) {
        const retained = [...lines.slice(0, maxLineCount - 1), lines.slice(maxLineCount - 1).join(" ")].filter(Boolean);
        layout = { size, lines: canTruncate ? retained.map((line) => this.truncateText(line, maxWidth)) : [text] };
      }
    }
    this.layouts.set(key, layout);
    return layout;
  }

  /**
   * Breaks lines after spaces and commas.
   * @param {string} text
   * @param {number} maxWidth
   */
  wrapText(text, maxWidth) {
    const lines = [""];
    for (const word of text.split(/(?<=[\s,])/)) {
      const line = lines[lines.length - 1];
      if (line && this.measureWidth((line + word).trim()) > maxWidth) lines.push(word);
      else lines[lines.length - 1] += word;
    }
    return lines.map((line) => line.trim());
  }

  /**
   * @param {string} text
   * @param {number} maxWidth
   */
  truncateText(text, maxWidth) {
    if (this.measureWidth(text) <= maxWidth * MAX_COMPRESSION) return text;
    let retained = "";
    for (const letter of text) {
      if (retained && this.measureWidth(`${retained}${letter}…`) > maxWidth * MAX_COMPRESSION) break;
      retained += letter;
    }
    return `${retained.trimEnd()}…`;
  }

  /** @param {string} text */
  measureWidth(text) {
    return this.painter.context.measureText(text).width;
  }

  /** @param {number} size */
  setFontSize(size) {
    this.painter.context.font = `700 ${size}px ${this.painter.palette.font}`;
  }
}
