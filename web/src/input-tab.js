/** The second tab, which validates an input and shows its answer and its replay. It runs no user code. */

/** @import { CheckResult, LocalizedText, Puzzle, Tab } from "./types.js" */
import { readFile } from "./files.js";
import { setAriaLabel, createTextElement, createRichTextElement, bindTranslation } from "./language.js";
import { OutputPanel } from "./output.js";
import {
  createActionButton,
  renderCard,
  createInputActions,
  renderIntroduction,
  createOpenFileAction,
  renderResultSummary,
} from "./components.js";
import { fetchPuzzleDetails } from "./puzzles.js";
import { WorkerClient } from "./worker-client.js";
import { VIEWER_MESSAGES, createElement } from "./viewer.js";
import { INPUT_POINTS, MESSAGES } from "./messages.js";

/** @implements {Tab} */
export class InputTab {
  /**
   * The input whose replay is shown. It is stored in the URL.
   * @type {string | null}
   */
  input = null;
  #getPuzzle;
  #handlers;
  #workerClient = new WorkerClient(); // a separate worker, so a running hunt doesn't block it
  #output = new OutputPanel(renderIntroduction(INPUT_POINTS));
  #field = createElement("textarea", { spellcheck: "false", autocomplete: "off", wrap: "off" });
  #shapeMenu = setAriaLabel(createElement("select"), MESSAGES.shape);

  /**
   * @param {() => Puzzle | null} getPuzzle
   * @param {{ onInput(): void, promptForPuzzle(): void }} handlers `onInput`: `input` has changed
   */
  constructor(getPuzzle, handlers) {
    this.#getPuzzle = getPuzzle;
    this.#handlers = handlers;
    this.#field.addEventListener("input", () => this.#clearResult());
    bindTranslation(this.#field, (translate) => {
      this.#field.setAttribute("aria-label", translate(VIEWER_MESSAGES.input));
      this.#field.placeholder = translate(MESSAGES.pasteInput);
    });
    const form = renderCard(
      "",
      [createTextElement("h2", VIEWER_MESSAGES.input), ...createOpenFileAction((file) => this.loadFile(file))],
      this.#field,
      createElement(
        "footer",
        {},
        createActionButton("primary", MESSAGES.check, () => this.checkInput(this.#field.value)),
        createElement(
          "div",
          { class: "generate" },
          this.#shapeMenu,
          createActionButton("plain", MESSAGES.generate, () => this.#generateInput()),
        ),
      ),
    );
    this.element = createElement("div", { class: "tool narrow-form" }, form, this.#output.element);
    this.resetTab();
  }

  activateTab() {
    this.#workerClient.startWorker();
  }

  resetTab() {
    this.input = null;
    this.#output.resetOutput();
    this.#listShapes();
  }

  async #listShapes() {
    const createOption = (/** @type {[string, LocalizedText]} */ [value, label]) =>
      Object.assign(createRichTextElement("option", label), { value });
    const puzzle = this.#getPuzzle();
    this.#shapeMenu.replaceChildren(createOption(["", MESSAGES.anyShape]));
    const defaultOption = this.#shapeMenu.firstChild;
    // The default shape works without it.
    const details = puzzle && (await fetchPuzzleDetails(puzzle).catch(() => null));
    // No effect if `defaultOption` was replaced.
    defaultOption?.after(...Object.entries(details?.shapes ?? {}).map(createOption));
  }

  /** @param {File} file */
  async loadFile(file) {
    const contents = await readFile(file);
    if ("error" in contents) this.#output.showError(contents.error);
    else this.checkInput(contents.text);
  }

  /** @param {string} input */
  checkInput(input) {
    if (input !== this.#field.value) this.#clearResult();
    this.#requestCheck(input, (result) => this.#publishResult(result));
  }

  /** @param {string} input Taken from the URL, which therefore needs no update. */
  loadInputFromUrl(input) {
    if (input.trimEnd() === this.input?.trimEnd()) return;
    this.input = input;
    this.#requestCheck(input, (result) => this.#renderResult(result));
  }

  /** @param {CheckResult} example Precomputed when the site was built. */
  showExample(example) {
    this.#field.value = example.page?.input ?? "";
    this.#publishResult(example);
  }

  #clearResult() {
    this.#output.resetOutput();
    this.#setInput(null);
  }

  /** @param {string | null} input */
  #setInput(input) {
    if (input === this.input) return;
    this.input = input;
    this.#handlers.onInput();
  }

  /**
   * @param {string} input
   * @param {(result: CheckResult) => void} onResult
   */
  #requestCheck(input, onResult) {
    this.#field.value = input;
    if (!input.trim()) return this.#output.showError(MESSAGES.noInput);
    const puzzle = this.#getPuzzle()?.id;
    if (!puzzle) return this.#promptForPuzzle();
    this.#output.runJob(async (signal, reportStatus) => {
      onResult(
        await this.#workerClient.callPython("check", { puzzle, text: input }, signal, () =>
          reportStatus(MESSAGES.playing),
        ),
      );
    });
  }

  #generateInput() {
    const puzzle = this.#getPuzzle()?.id;
    if (!puzzle) return this.#promptForPuzzle();
    this.#output.runJob(async (signal, reportStatus) => {
      const request = { puzzle, shape: this.#shapeMenu.value || null };
      this.checkInput(
        await this.#workerClient.callPython("generate", request, signal, () => reportStatus(MESSAGES.generating)),
      );
    });
  }

  #promptForPuzzle() {
    this.#output.showError(MESSAGES.noPuzzle);
    this.#handlers.promptForPuzzle();
  }

  /** @param {CheckResult} result */
  #publishResult(result) {
    this.#setInput(result.page?.input ?? null);
    this.#renderResult(result);
  }

  /** @param {CheckResult} checked */
  #renderResult({ problems, notes, page }) {
    const puzzle = this.#getPuzzle()?.id ?? null;
    const isLegal = problems.length === 0;
    const input = page?.input ?? null; // normalized: only the numbers of the pasted text
    const summary = renderCard(
      isLegal ? "right" : "wrong",
      [
        createTextElement("h2", isLegal ? MESSAGES.legal : MESSAGES.illegal),
        ...(input === null ? [] : createInputActions(puzzle, input)),
      ],
      !isLegal && createElement("ul", {}, ...problems.map((problem) => createRichTextElement("li", problem))),
      ...notes.map((note) => createRichTextElement("p", note)),
      page &&
        createElement(
          "div",
          { class: "answer" },
          createTextElement("h3", isLegal ? VIEWER_MESSAGES.answer : MESSAGES.answerAnyway),
          createElement("pre", { "data-testid": "answer" }, page.runs[0].answer),
        ),
    );
    this.#output.showResult(renderResultSummary(puzzle, false, summary), page);
  }
}
