/** The editor, the selected puzzle's drafts, and the controls that switch between drafts. */

/** @import { Draft } from "./drafts.js" */
/** @import { Puzzle } from "./types.js" */
import { Drafts, EXAMPLE_KEY } from "./drafts.js";
import { Editor } from "./editor.js";
import { setAriaLabel, language, createTextElement, bindTranslation } from "./language.js";
import { createActionButton } from "./components.js";
import { localStore } from "./storage.js";
import { createElement } from "./viewer.js";
import { MESSAGES } from "./messages.js";

export class EditorPanel {
  #puzzle;
  #drafts;
  #handlers;
  /** Whether the user has edited or tested the open code in this session. */
  isInUse = false;
  /** The code from the previously selected puzzle, since users often paste first and select the puzzle later. */
  #previousPuzzleCode = "";
  #menu = setAriaLabel(createElement("select"), MESSAGES.versions);
  #backButton = createActionButton("quiet", MESSAGES.backToUserCode, () =>
    this.#openDraft(this.#drafts.returnKey ?? this.#drafts.key),
  );
  #restoreButton = createActionButton("quiet", MESSAGES.restoreCode, () => this.addDraft(this.#previousPuzzleCode));
  #unsavedWarning = createTextElement("p", MESSAGES.unsaved);
  /** Shown above the editor, and hidden when all its controls are. */
  toolbar = createElement(
    "div",
    { class: "drafts" },
    this.#menu,
    this.#backButton,
    this.#restoreButton,
    this.#unsavedWarning,
  );

  /**
   * @param {Puzzle | null} puzzle
   * @param {{ onEdit(): void, onSwitch(): void, onSubmit(): void }} handlers `onSwitch`: another draft was opened
   */
  constructor(puzzle, handlers) {
    this.#puzzle = puzzle;
    this.#drafts = new Drafts(puzzle);
    this.#handlers = handlers;
    const handleChange = (/** @type {string} */ code) => {
      this.#drafts.updateCode(code);
      this.isInUse = true;
      this.#showControls();
      handlers.onEdit();
    };
    this.editor = new Editor(this.#drafts.code, { onChange: handleChange, onSubmit: handlers.onSubmit });
    this.#menu.addEventListener("change", () => this.#openDraft(this.#menu.value));
    for (const type of ["storage", "pageshow"]) {
      addEventListener(type, () => {
        this.#drafts.forkOnConflict();
        this.#showControls();
      });
    }
    this.#showControls();
  }

  /**
   * Code without a puzzle is copied to `puzzle`, unless it is from an earlier session and `puzzle` has code.
   * @param {Puzzle | null} puzzle
   */
  selectPuzzle(puzzle) {
    if (puzzle === this.#puzzle) return;
    const userCode = this.#drafts.key === EXAMPLE_KEY ? "" : this.#drafts.code;
    const hadNoPuzzle = this.#puzzle === null;
    this.#previousPuzzleCode = userCode || this.#previousPuzzleCode;
    this.#puzzle = puzzle;
    this.#drafts = new Drafts(puzzle);
    if (hadNoPuzzle && userCode && (this.isInUse || !this.#drafts.code)) this.#drafts.addDraft(userCode);
    this.isInUse = false;
    this.#showCode();
  }

  openExample() {
    this.#openDraft(EXAMPLE_KEY);
  }

  /** @param {string} code */
  addDraft(code) {
    this.#drafts.addDraft(code.replace(/\r\n?/g, "\n")); // the editor normalizes line endings too
    this.isInUse = true;
    this.#showCode();
  }

  /** @param {string} key */
  #openDraft(key) {
    this.#drafts.openDraft(key);
    this.#showCode();
  }

  #showCode() {
    this.editor.code = this.#drafts.code;
    this.#showControls();
    this.#handlers.onSwitch();
  }

  #showControls() {
    const { key, code, returnKey: wayBack } = this.#drafts;
    const drafts = this.#drafts.listDrafts();
    const isListed = drafts.some((draft) => draft.key === key);
    const unlisted = Object.assign(
      createTextElement("option", key === EXAMPLE_KEY ? MESSAGES.example : MESSAGES.versions),
      { value: key },
    );
    this.#menu.replaceChildren(...(isListed ? [] : [unlisted]), ...drafts.map(renderDraftOption));
    this.#menu.value = key;
    this.#menu.hidden = this.#menu.length < 2;
    this.#backButton.hidden = wayBack === null;
    this.#restoreButton.hidden = code !== "" || !this.#previousPuzzleCode;
    this.#unsavedWarning.hidden = localStore.isPersisted || !code;
    this.toolbar.hidden = [this.#menu, this.#backButton, this.#restoreButton, this.#unsavedWarning].every(
      (control) => control.hidden,
    );
  }
}

/** @param {Draft} draft */
function renderDraftOption({ key, code, createdAt, isEditedExample }) {
  const element = createElement("option", { value: key });
  return bindTranslation(element, (translate) => {
    const name = translate(isEditedExample ? MESSAGES.editedExample : MESSAGES.yourCode);
    const time =
      createdAt?.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }) ??
      translate(MESSAGES.savedEarlier);
    const lineCount = translate(MESSAGES.lines, { count: code.trimEnd().split("\n").length });
    element.textContent = `${name} · ${time} · ${lineCount}`;
  });
}
