/** The cards for each outcome of a hunt. The viewer renders the verdict. */

/** @import { Outcome } from "./hunt.js" */
/** @import { Solution } from "./local-setup.js" */
/** @import { LocalizedText, Result } from "./types.js" */
import { createTextElement, createRichTextElement } from "./language.js";
import { renderLocalSetup } from "./local-setup.js";
import { createActionButton, renderCard, createCopyAction, createInputActions } from "./components.js";
import { findPuzzle, formatPuzzleName } from "./puzzles.js";
import { findFirstConfusable } from "./source.js";
import { VIEWER_MESSAGES, createButton, createElement } from "./viewer.js";
import { STOP_MESSAGES, MESSAGES } from "./messages.js";

/**
 * @param {Result} result
 * @param {HTMLElement | null} lineButton
 */
export function renderCounterexampleCard({ puzzle, page, seed }, lineButton) {
  if (page.input === null) return null;
  const count = page.hunt?.casesRun.toLocaleString("en") ?? "";
  return renderCard(
    "wrong",
    [createTextElement("h2", MESSAGES.counterexample), ...createInputActions(puzzle, page.input)],
    renderInputBlock(page.input),
    createElement(
      "p",
      { class: "facts" },
      lineButton,
      seed !== null && createTextElement("small", MESSAGES.foundAt, { count, seed }),
    ),
  );
}

/**
 * @param {Extract<Outcome, { kind: "stopped" }>} outcome
 * @param {HTMLElement | null} lineButton
 * @param {Solution} solution
 */
export function renderStoppedCard({ reason, input, details, seconds }, lineButton, solution) {
  return renderCard(
    "caution",
    [createTextElement("h2", STOP_MESSAGES[reason].title), createCopyAction("copy", VIEWER_MESSAGES.copyInput, input)],
    createTextElement("p", STOP_MESSAGES[reason].detail, { seconds }),
    renderInputBlock(input),
    createElement("p", { class: "facts" }, lineButton),
    details !== "" && createElement("pre", {}, details),
    renderLocalSetup(solution),
  );
}

/**
 * @param {LocalizedText} title
 * @param {LocalizedText | null} reason
 * @param {Solution} solution
 */
export function renderUnsupportedCard(title, reason, solution) {
  return renderCard(
    "caution",
    [createTextElement("h2", title)],
    reason && createRichTextElement("p", reason),
    renderLocalSetup(solution),
  );
}

/**
 * @param {string[]} candidates
 * @param {(id: string) => void} onSelect
 * @param {() => void} onSearch
 */
export function renderPuzzleChoiceCard(candidates, onSelect, onSearch) {
  const puzzles = candidates.flatMap((id) => findPuzzle(id) ?? []);
  const buttons = puzzles.map((puzzle) =>
    createActionButton("plain", formatPuzzleName(puzzle), () => onSelect(puzzle.id)),
  );
  return renderCard(
    "caution",
    [createTextElement("h2", MESSAGES.ambiguousPuzzle)],
    createTextElement("p", buttons.length > 0 ? MESSAGES.candidatesIntroduction : MESSAGES.noCandidates),
    createElement("div", { class: "offers" }, ...buttons, createActionButton("quiet", MESSAGES.searchList, onSearch)),
  );
}

/**
 * Returns a warning about the first confusable character in `code`, or null.
 * @param {string} code
 */
export function renderConfusableWarning(code) {
  const confusable = findFirstConfusable(code);
  return (
    confusable &&
    createTextElement("p", confusable.isTypographic ? MESSAGES.confusablePunctuation : MESSAGES.confusableSpace, {
      line: confusable.line,
    })
  );
}

/**
 * @param {string} code
 * @param {() => void} onReplace
 */
export function renderConfusableCard(code, onReplace) {
  const warning = renderConfusableWarning(code);
  return (
    warning &&
    renderCard(
      "caution",
      [
        createTextElement("h2", MESSAGES.confusableTitle),
        createActionButton("primary", MESSAGES.replaceAndRetest, onReplace),
      ],
      warning,
    )
  );
}

/**
 * @param {number} line
 * @param {() => void} onClick
 */
export function createLineButton(line, onClick) {
  return createButton({ class: "action line" }, onClick, createTextElement("span", MESSAGES.line, { line }));
}

/** @param {string} input */
function renderInputBlock(input) {
  return createElement("pre", { "data-testid": "counterexample-input", tabindex: "0" }, input);
}
