/** Renders the suspicious source lines, the repair, and the program's debug output. */

/** @import { Hunt, Listing, LocalizedText, Translate } from "./types.js" */
import { createButton, createElement } from "./dom.js";
import { MESSAGES } from "./messages.js";

const ROW_CLASSES = { " ": "", ">": "here", "-": "old", "+": "new", gap: "gap" };
const LINES_PER_BLOCK = 200;

/**
 * @param {Listing} listing
 * @param {Translate} translate
 */
export function renderLookAt(listing, translate) {
  return createElement(
    "div",
    { class: "place" },
    createElement("p", {}, ...renderInlineCode(translate(listing.note))),
    renderListing(listing),
  );
}

/**
 * @param {Listing} repair
 * @param {(() => void) | undefined} applyRepair
 * @param {Translate} translate
 */
export function renderRepair(repair, applyRepair, translate) {
  return createElement(
    "details",
    { class: "repair card" },
    createElement("summary", {}, translate(MESSAGES.showRepair)),
    renderListing(repair),
    createElement("p", {}, translate(repair.note)),
    applyRepair ? createButton({ class: "apply" }, applyRepair, translate(MESSAGES.applyRepair)) : null,
  );
}

/**
 * @param {NonNullable<Hunt["prints"]>} prints
 * @param {Translate} translate
 */
export function renderProgramOutput({ stdout, stderr }, translate) {
  /** @type {(title: LocalizedText, text: string) => HTMLElement[]} */
  const renderStream = (title, text) =>
    text.trim()
      ? [createElement("h3", {}, translate(title)), createElement("pre", { tabindex: "0" }, ...renderTextBlocks(text))]
      : [];
  return createElement(
    "section",
    { class: "prints card" },
    ...renderStream(MESSAGES.prints, stdout),
    ...renderStream(MESSAGES.stderr, stderr),
  );
}

/**
 * Splits `message` into text and a `code` element for each span between backticks.
 * @param {string} message
 */
export function renderInlineCode(message) {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? createElement("code", {}, part) : part));
}

/**
 * The style sheet draws the diff signs and line numbers, so copying selects only the code.
 * @param {Listing} listing
 */
function renderListing({ rows }) {
  const lines = rows.map(([sign, number, text]) => {
    const tag = sign === "-" ? "del" : sign === "+" ? "ins" : "span";
    return createElement(tag, { class: ROW_CLASSES[sign], "data-number": String(number ?? "") }, text);
  });
  return createElement("pre", { class: "listing", tabindex: "0" }, ...lines);
}

/**
 * Browsers lay out only the visible blocks, so megabytes of output don't block rendering.
 * @param {string} text
 */
function renderTextBlocks(text) {
  const lines = text.trimEnd().split("\n");
  return Array.from({ length: Math.ceil(lines.length / LINES_PER_BLOCK) }, (_, index) =>
    createElement("span", {}, `${lines.slice(index * LINES_PER_BLOCK, (index + 1) * LINES_PER_BLOCK).join("\n")}\n`),
  );
}
