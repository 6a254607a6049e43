/** UI components shared by both tabs. */

/** @import { LocalizedText } from "./types.js" */
import { buildUrl } from "./url-state.js";
import { createTextElement } from "./language.js";
import { findPuzzle, formatPuzzleName } from "./puzzles.js";
import { VIEWER_MESSAGES, createButton, createElement, createIcon } from "./viewer.js";
import { MESSAGES } from "./messages.js";

/** @typedef {Node | string | null | false} Child */

/**
 * @param {"primary" | "plain" | "quiet"} style
 * @param {LocalizedText} label
 * @param {() => void} onClick
 */
export function createActionButton(style, label, onClick) {
  return createButton({ class: `action ${style}` }, onClick, createTextElement("span", label));
}

/**
 * @param {"copy" | "link"} iconName
 * @param {LocalizedText} label
 * @param {string} content
 */
export function createCopyAction(iconName, label, content) {
  const element = createActionButton("plain", label, async () => {
    try {
      await navigator.clipboard.writeText(content);
    } catch {
      prompt(element.textContent ?? "", content); // clipboard access was denied
      return;
    }
    element.firstChild?.replaceWith(createIcon("done"));
    setTimeout(() => element.firstChild?.replaceWith(createIcon(iconName)), 1500);
  });
  element.prepend(createIcon(iconName));
  return element;
}

/**
 * @param {string | null} puzzle
 * @param {string} input
 */
export function createInputActions(puzzle, input) {
  return [
    createCopyAction("copy", VIEWER_MESSAGES.copyInput, input),
    createCopyAction("link", MESSAGES.copyLink, buildUrl(puzzle, input)),
  ];
}

/** @param {(file: File) => void} onOpen */
export function createOpenFileAction(onOpen) {
  const fileInput = createElement("input", { type: "file", hidden: "" });
  fileInput.addEventListener("change", () => {
    if (fileInput.files?.[0]) onOpen(fileInput.files[0]);
    fileInput.value = ""; // so that choosing the same file again fires "change"
  });
  return [createActionButton("quiet", MESSAGES.openFile, () => fileInput.click()), fileInput];
}

/**
 * @param {"" | "right" | "wrong" | "caution"} tone
 * @param {Child[]} header The title, then any buttons, which wrap together.
 * @param {Child[]} body
 */
export function renderCard(tone, header, ...body) {
  const [title, ...buttons] = header;
  return createElement(
    "section",
    { class: `box ${tone}` },
    createElement("header", {}, title, createElement("div", {}, ...buttons)),
    ...body,
  );
}

/**
 * Renders a result's `cards` under the name of its puzzle.
 * @param {string | null} id
 * @param {boolean} isPuzzleInferred If true, the name links to the puzzle in a new browser tab.
 * @param {Child[]} cards
 */
export function renderResultSummary(id, isPuzzleInferred, ...cards) {
  const puzzle = findPuzzle(id);
  const name = puzzle && createTextElement(isPuzzleInferred ? "a" : "strong", formatPuzzleName(puzzle));
  if (name && isPuzzleInferred) Object.assign(name, { href: buildUrl(id), target: "_blank" });
  const line = createElement(
    "p",
    { "data-testid": "result-puzzle" },
    name,
    isPuzzleInferred && createTextElement("small", MESSAGES.puzzleInferred),
  );
  return createElement("div", { class: "summary" }, name && line, ...cards);
}

/**
 * Renders the placeholder that a tab shows before its first result.
 * @param {LocalizedText[][]} points Pairs of a title and a description.
 */
export function renderIntroduction(points) {
  const items = points.map(([title, detail]) =>
    createElement("li", {}, createTextElement("h2", title), createTextElement("p", detail)),
  );
  return createElement("div", { class: "introduction" }, renderIllustration(), createElement("ol", {}, ...items));
}

/** Two boards that differ in one cell. */
function renderIllustration() {
  const renderBoard = (/** @type {string} */ cells, /** @type {string} */ side) =>
    createElement(
      "div",
      { class: side },
      ...[...cells].map((cell) => createElement("i", { style: `--piece: var(--banrye-piece-${cell})` }, cell)),
    );
  return createElement(
    "div",
    { class: "illustration", "aria-hidden": "true" },
    renderBoard("123312231", "right"),
    "≠",
    renderBoard("123313231", "wrong"),
  );
}
