/** Keyboard shortcuts for the replay. */

/** @import { Translate } from "./types.js" */
/** @import { Player } from "./player.js" */
import { createElement } from "./dom.js";
import { MESSAGES } from "./messages.js";

/**
 * A control focused with Tab keeps its native keys. If it was focused by a click, keys go to the replay.
 * @param {HTMLElement} area the element in which shortcuts are active
 * @param {HTMLElement} root the viewer's root element
 * @param {Player} player
 * @param {number | null} firstDifference
 * @param {AbortSignal} signal
 */
export function listenForKeys(area, root, player, firstDifference, signal) {
  let isKeyboardFocus = true;
  /** @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    isKeyboardFocus ||= event.key === "Tab";
    const action = getKeyAction(event, player, firstDifference);
    if (!action || !root.checkVisibility() || isHandledByTarget(event, isKeyboardFocus)) return;
    event.preventDefault();
    if (!isKeyboardFocus) root.focus({ preventScroll: true }); // or releasing Space could activate the clicked button
    action();
  }
  addEventListener("pointerdown", () => (isKeyboardFocus = false), { signal, capture: true });
  addEventListener("keyup", ({ key }) => (isKeyboardFocus ||= key === "Tab"), { signal }); // Tab pressed outside `area`
  area.addEventListener("keydown", handleKeyDown, { signal });
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} isKeyboardFocus
 */
function isHandledByTarget(event, isKeyboardFocus) {
  const target = /** @type {Element} */ (event.target);
  if (event.defaultPrevented || target.closest("textarea, input:not([type=range]), [contenteditable]")) return true;
  return (
    isKeyboardFocus &&
    target.closest(event.code === "Space" ? "select, button, summary" : "select, pre, .scroller") !== null
  );
}

/**
 * @param {KeyboardEvent} event
 * @param {Player} player
 * @param {number | null} firstDifference
 */
function getKeyAction(event, player, firstDifference) {
  if (event.ctrlKey || event.altKey || event.metaKey) return false;
  /** @type {Record<string, (() => void) | false>} */
  const actions = {
    ArrowLeft: () => (event.shiftKey ? player.goToPreviousTurn() : player.moveBySteps(-1)),
    ArrowRight: () => (event.shiftKey ? player.goToNextTurn() : player.moveBySteps(1)),
    Home: () => player.goToStep(0),
    End: () => player.goToStep(player.lastIndex),
    Space: () => player.togglePlayback(),
    KeyD: firstDifference !== null && (() => player.goToStep(firstDifference)),
  };
  return actions[event.key] ?? actions[event.code]; // `code` is the physical key, so D works with a Hangul IME
}

/** @param {Translate} translate */
export function renderKeyHints(translate) {
  /** @type {(keys: string[], meaning: string) => HTMLElement} */
  const renderHint = (keys, meaning) =>
    createElement("span", {}, ...keys.map((key) => createElement("kbd", {}, key)), meaning);
  const hints = [
    renderHint(["←", "→"], translate(MESSAGES.keyStep)),
    renderHint(["Shift", "←", "→"], translate(MESSAGES.keyTurn)),
    renderHint(["Space"], translate(MESSAGES.keyPlay)),
  ];
  return createElement("p", { class: "hints" }, ...hints);
}
