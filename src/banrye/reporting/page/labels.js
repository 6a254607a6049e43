/** Formats the text of a cell. */

/** @import { Note, Panel, Translate, Value } from "./types.js" */

const ARROWS = ["↖↑↗", "← →", "↙↓↘"];

/**
 * Returns the cell's label, else its symbol, else its number.
 * @param {{ value: Value, note?: Note }} cell
 * @param {Panel} panel
 * @param {Translate} translate
 */
export function formatCellLabel({ value, note }, panel, translate) {
  const label = note?.label ?? panel.symbols[value] ?? String(value);
  return typeof label === "string" ? label : translate(label);
}

/**
 * Returns the cell's label followed by its arrow character.
 * @param {{ value: Value, note?: Note }} cell
 * @param {Panel} panel
 * @param {Translate} translate
 */
export function formatCellText(cell, panel, translate) {
  const arrow = cell.note?.arrow;
  return (
    formatCellLabel(cell, panel, translate) +
    (arrow ? ARROWS[Math.sign(arrow[0]) + 1][Math.sign(arrow[1]) + 1].trim() : "")
  );
}
