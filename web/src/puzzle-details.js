/** The details under the menu: the selected puzzle's rules, its known mistakes, and a button for its example. */

/** @import { CheckResult, PuzzleDetails, LocalizedText, Puzzle } from "./types.js" */
import { buildUrl } from "./url-state.js";
import { createTextElement, createRichTextElement } from "./language.js";
import { createActionButton } from "./components.js";
import { fetchPuzzleDetails } from "./puzzles.js";
import { createElement, createIcon } from "./viewer.js";
import { MESSAGES } from "./messages.js";

/**
 * Both sections start collapsed, to keep the editor in view and because the mistakes are spoilers.
 * @param {Puzzle} puzzle
 * @param {(example: CheckResult) => void} onShowExample
 */
export function renderPuzzleDetails(puzzle, onShowExample) {
  const panel = createElement("div", { class: "box", hidden: "" });

  /** @param {(details: PuzzleDetails) => void} onLoad */
  async function loadDetails(onLoad) {
    const details = await fetchPuzzleDetails(puzzle).catch(() => null);
    if (!panel.isConnected) return; // another puzzle was selected during the fetch
    if (details) return onLoad(details);
    panel.replaceChildren(createTextElement("p", MESSAGES.detailsUnavailable));
    panel.hidden = false;
  }

  /**
   * @param {LocalizedText} label
   * @param {(puzzle: Puzzle, details: PuzzleDetails) => HTMLElement} renderContent
   */
  function createSectionToggle(label, renderContent) {
    const toggle = createActionButton("quiet", label, () =>
      loadDetails((details) => {
        panel.hidden = toggle.ariaExpanded === "true";
        for (const other of toggles) other.ariaExpanded = String(other === toggle && !panel.hidden);
        panel.replaceChildren(renderContent(puzzle, details));
      }),
    );
    toggle.ariaExpanded = "false";
    toggle.prepend(createIcon("next"));
    return toggle;
  }

  const toggles = [
    createSectionToggle(puzzle.source === "reconstructed" ? MESSAGES.reconstructedRules : MESSAGES.rules, renderRules),
    createSectionToggle(MESSAGES.mistakes, renderMistakes),
  ];
  const example = createActionButton("quiet", MESSAGES.watchExample, () =>
    loadDetails((details) => onShowExample(details.example)),
  );
  example.prepend(createIcon("play"));
  return [createElement("div", { class: "links" }, ...toggles, example), panel];
}

/**
 * Shown instead of the details while no puzzle is selected.
 * @param {Puzzle | null} lastPuzzle The puzzle selected in an earlier session.
 * @param {(puzzle: Puzzle) => void} onResume
 */
export function renderNoPuzzleHint(lastPuzzle, onResume) {
  const resumeButton = lastPuzzle && createActionButton("quiet", MESSAGES.lastTime, () => onResume(lastPuzzle));
  if (lastPuzzle) resumeButton?.append(createTextElement("span", lastPuzzle.title));
  return [createElement("div", { class: "links" }, createTextElement("p", MESSAGES.noNeedToChoose), resumeButton)];
}

/**
 * @param {Puzzle} puzzle
 * @param {PuzzleDetails} guide
 */
function renderRules({ source }, { rules, assumed }) {
  return createElement(
    "div",
    { class: "rules" },
    ...rules.map((rule) => createRichTextElement("p", rule)),
    source === "reconstructed" && createTextElement("small", MESSAGES.reconstructed),
    assumed &&
      createElement("small", {}, createTextElement("b", MESSAGES.assumed), " ", createRichTextElement("span", assumed)),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {PuzzleDetails} guide
 */
function renderMistakes({ id }, { traps: mistakes }) {
  const items = mistakes.map(({ title, explanation, input }) => {
    const link =
      input !== null && Object.assign(createTextElement("a", MESSAGES.mistakeInput), { href: buildUrl(id, input) });
    return createElement("li", {}, createRichTextElement("h3", title), createRichTextElement("p", explanation), link);
  });
  return createElement("ul", { class: "traps" }, ...items);
}
