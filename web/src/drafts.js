/**
 * The user's code for one puzzle, or for none. Only typing modifies a draft: any other content that fills the editor
 * becomes a separate draft.
 *
 * A draft is stored as plain text under `code.PUZZLE.TIME-RANDOM`, and `open.PUZZLE` names the one that was last open.
 */

/** @import { Puzzle } from "./types.js" */
import { isEditedVersion } from "./source.js";
import { localStore, sessionStore } from "./storage.js";

/** The pseudo-key of the puzzle's example, which is never stored. */
export const EXAMPLE_KEY = "example";
/** The first release's keys, which name no puzzle. Every puzzle lists them, and an edit creates a copy. */
const LEGACY_KEYS = ["code", "set-aside"];
/** The puzzle whose example is offered while no puzzle is selected. */
export const DEFAULT_EXAMPLE_PUZZLE = PUZZLES.find(({ example }) => example !== null);
const NO_PUZZLE = { id: "none", example: DEFAULT_EXAMPLE_PUZZLE?.example ?? null };

/** @typedef {{ key: string, code: string, createdAt: Date | null, isEditedExample: boolean }} Draft */

export class Drafts {
  /** The key and the code of the open draft. */
  key = "";
  code = "";
  /** The key of the last open draft that is not derived from the example. */
  #lastUserKey = "";
  #puzzle;

  /** @param {Puzzle | null} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle ?? NO_PUZZLE;
    const isFirstVisit = !localStore.listKeys().some((key) => key.startsWith("code."));
    const drafts = this.listDrafts().filter(({ createdAt }) => createdAt || isFirstVisit);
    const candidateKeys = [
      sessionStore.getItem(this.#pointerKey),
      localStore.getItem(this.#pointerKey),
      drafts[0]?.key,
    ];
    this.#loadDraft(candidateKeys.find((key) => key && this.#readCode(key)) ?? this.#generateKey());
  }

  /**
   * Returns the drafts, newest first.
   * @returns {Draft[]}
   */
  listDrafts() {
    const keys = localStore.listKeys().filter((key) => key.startsWith(this.#prefix));
    const legacyKeys = LEGACY_KEYS.filter((key) => !PUZZLES.some(({ example }) => example === localStore.getItem(key)));
    return [...keys.sort().reverse(), ...legacyKeys].flatMap((key) => {
      const [code, time] = [this.#readCode(key), parseInt(key.slice(this.#prefix.length))];
      return code
        ? { key, code, createdAt: time ? new Date(time) : null, isEditedExample: this.#isExampleVariant(code) }
        : [];
    });
  }

  /** The key of the draft to return to while the example or an edit of it is open, else null. */
  get returnKey() {
    if (!this.#isExampleVariant(this.code)) return null;
    const others = this.listDrafts().filter(({ key, isEditedExample }) => key !== this.key && !isEditedExample);
    return (others.find(({ key }) => key === this.#lastUserKey) ?? others[0])?.key ?? null;
  }

  /** @param {string} key */
  openDraft(key) {
    this.#loadDraft(key);
    this.#saveOpenKey();
  }

  /**
   * Opens code that wasn't typed, such as a file's, as a separate draft.
   * @param {string} code
   */
  addDraft(code) {
    this.#loadDraft(
      this.listDrafts().find((draft) => draft.createdAt && draft.code === code)?.key ?? this.#generateKey(),
    );
    this.updateCode(code);
  }

  /** @param {string} code */
  updateCode(code) {
    const isUnmodified = this.#readCode(this.key) === this.code; // by another browser tab
    if (!code && isUnmodified) localStore.removeItem(this.key);
    if (!isUnmodified || !this.key.startsWith(this.#prefix)) this.key = this.#generateKey();
    this.code = code;
    if (code) localStore.setItem(this.key, code);
    if (!this.#isExampleVariant(code)) this.#lastUserKey = this.key;
    this.#saveOpenKey();
  }

  /** If another browser tab has changed the open draft, saves this tab's code as a new draft. */
  forkOnConflict() {
    if (this.#readCode(this.key) === this.code) return;
    this.key = this.#generateKey();
    if (this.code) localStore.setItem(this.key, this.code);
    sessionStore.setItem(this.#pointerKey, this.key);
  }

  /** @param {string} key */
  #loadDraft(key) {
    this.key = key;
    this.code = this.#readCode(key);
    if (this.code && !this.#isExampleVariant(this.code)) this.#lastUserKey = key;
  }

  #saveOpenKey() {
    sessionStore.setItem(this.#pointerKey, this.key);
    if (this.key !== EXAMPLE_KEY) localStore.setItem(this.#pointerKey, this.key);
  }

  /** @param {string} key */
  #readCode(key) {
    return (key === EXAMPLE_KEY ? this.#puzzle.example : localStore.getItem(key)) ?? "";
  }

  /** @param {string} code */
  #isExampleVariant(code) {
    return isEditedVersion(code, this.#puzzle.example ?? "");
  }

  #generateKey() {
    return `${this.#prefix}${Date.now()}-${Math.random().toString(36).slice(2)}`;
  }

  get #prefix() {
    return `code.${this.#puzzle.id}.`;
  }

  get #pointerKey() {
    return `open.${this.#puzzle.id}`;
  }
}
