/** The two puzzle selectors: a menu and a search box. */

/** @import { Puzzle } from "./types.js" */
import { createTextElement, bindTranslation } from "./language.js";
import { formatExamName, formatPuzzleName, searchPuzzles } from "./puzzles.js";
import { createElement, revealElement } from "./viewer.js";
import { MESSAGES } from "./messages.js";

/** The option for no puzzle comes first, then one group per exam, newest first. */
export function createPuzzleMenu() {
  const createOption = (/** @type {Puzzle} */ puzzle) =>
    Object.assign(createTextElement("option", formatPuzzleName(puzzle)), { value: puzzle.id });
  const exams = [...new Set(PUZZLES.map(({ exam }) => exam ?? ""))].sort().reverse();
  const groups = exams.map((exam) => {
    const group = createElement(
      "optgroup",
      {},
      ...PUZZLES.filter((puzzle) => (puzzle.exam ?? "") === exam).map(createOption),
    );
    return bindTranslation(
      group,
      (translate) => (group.label = translate(exam ? formatExamName(exam) : MESSAGES.otherPuzzles)),
    );
  });
  return createElement(
    "select",
    { id: "puzzle" },
    Object.assign(createTextElement("option", MESSAGES.detectPuzzle), { value: "" }),
    ...groups,
  );
}

/** A combobox that filters the puzzles as the user types. */
export class PuzzleSearchBox {
  #input = createElement("input", {
    type: "search",
    role: "combobox",
    "aria-controls": "matches",
    autocomplete: "off",
  });
  #list = createElement("ul", { id: "matches", role: "listbox", tabindex: "-1" });
  /** @type {Puzzle[]} */
  #matches = [];
  #activeIndex = 0;
  #onSelect;
  element = createElement("div", { class: "finder" }, this.#input, this.#list);

  /** @param {(name: string) => void} onSelect Receives an id, or the query if nothing matches. */
  constructor(onSelect) {
    this.#onSelect = onSelect;
    bindTranslation(
      this.#input,
      (translate) => (this.#input.placeholder = this.#input.ariaLabel = translate(MESSAGES.findPuzzle)),
    );
    for (const type of ["input", "click"]) this.#input.addEventListener(type, () => this.#updateMatches());
    this.#input.addEventListener("blur", () => this.#setOpen(false));
    this.#input.addEventListener("keydown", (event) => this.#handleKeyDown(event));
    this.#list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in `#input`
    this.#setOpen(false);
  }

  openList() {
    this.#input.focus();
    this.#updateMatches();
  }

  #updateMatches() {
    this.#matches = searchPuzzles(this.#input.value);
    const rows = this.#matches.map((puzzle) => this.#renderRow(puzzle));
    this.#list.replaceChildren(...(rows.length > 0 ? rows : [createTextElement("li", MESSAGES.noMatch)]));
    this.#setOpen(true);
    this.#activateRow(0);
  }

  /** @param {Puzzle} puzzle */
  #renderRow(puzzle) {
    const parts = [
      createTextElement("span", formatPuzzleName(puzzle)),
      createTextElement("small", formatExamName(puzzle.exam ?? "")),
    ];
    const row = createElement("li", { role: "option", id: `match-${puzzle.id}` }, ...parts);
    row.addEventListener("click", () => this.#selectPuzzle(puzzle.id));
    return row;
  }

  /** @param {KeyboardEvent} event */
  #handleKeyDown(event) {
    if (event.isComposing) return; // the key ends an IME composition, and fires again
    const isOpen = !this.#list.hidden;
    if (event.key === "Escape") this.#setOpen(false);
    else if (!["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    else if (!isOpen) this.#updateMatches();
    else if (event.key === "Enter")
      this.#selectPuzzle(this.#matches[this.#activeIndex]?.id ?? this.#input.value.trim());
    else this.#activateRow(this.#activeIndex + (event.key === "ArrowDown" ? 1 : -1));
    event.preventDefault();
  }

  /** @param {number} index */
  #activateRow(index) {
    const rows = [...this.#list.querySelectorAll("[role=option]")];
    this.#activeIndex = Math.max(0, Math.min(index, rows.length - 1));
    rows.forEach((row, rowIndex) => (row.ariaSelected = String(rowIndex === this.#activeIndex)));
    this.#input.setAttribute("aria-activedescendant", rows[this.#activeIndex]?.id ?? "");
    if (rows.length > 0) revealElement(rows[this.#activeIndex], this.#list);
  }

  /** @param {string} name */
  #selectPuzzle(name) {
    this.#input.blur(); // ends IME composition and hides a phone's keyboard
    this.#input.value = "";
    this.#onSelect(name);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#list.hidden = !isOpen;
    this.#input.ariaExpanded = String(isOpen);
  }
}
