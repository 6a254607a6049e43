/** The first tab, which searches for a counterexample to a solution. */

/** @import { Outcome } from "./hunt.js" */
/** @import { Solution } from "./local-setup.js" */
/** @import { Puzzle, Result, Tab } from "./types.js" */
import { EditorPanel } from "./editor-panel.js";
import { DEFAULT_EXAMPLE_PUZZLE } from "./drafts.js";
import { readFile } from "./files.js";
import * as cards from "./hunt-cards.js";
import { runHunt } from "./hunt.js";
import { createTextElement } from "./language.js";
import { OutputPanel } from "./output.js";
import {
  createActionButton,
  renderCard,
  renderIntroduction,
  createOpenFileAction,
  renderResultSummary,
} from "./components.js";
import { WorkerClient } from "./worker-client.js";
import { isEditedVersion, detectLanguage, replaceConfusables } from "./source.js";
import { createElement } from "./viewer.js";
import { HUNT_POINTS, EDITOR_TITLES, MESSAGES } from "./messages.js";

/** An input starts with a number, and no program does. */
const INPUT_PATTERN = /^\s*-?\d+(\s|$)/;

/** @implements {Tab} */
export class HuntTab {
  #getPuzzle;
  #handlers;
  #workerClient = new WorkerClient();
  #output = new OutputPanel(renderIntroduction(HUNT_POINTS));
  #editorPanel;
  #editor;
  #title = createElement("h2");
  #confusableNotice = createElement("div", { class: "advice" });
  #exampleButton = createActionButton("plain", MESSAGES.tryExample, () => this.#tryExample());
  /** @type {{ name: string, code: string } | null} */
  #file = null;
  /** The code that the displayed result refers to, or "". */
  #testedCode = "";
  /** Whether the hunt had to identify the puzzle. */
  #isPuzzleInferred = false;

  /**
   * @param {() => Puzzle | null} getPuzzle
   * @param {{ replayInput(input: string): void, selectPuzzle(id: string): void, promptForPuzzle(): void }} handlers
   * `replayInput` is called if an opened file contains an input instead of code.
   */
  constructor(getPuzzle, handlers) {
    this.#getPuzzle = getPuzzle;
    this.#handlers = handlers;
    this.#editorPanel = new EditorPanel(getPuzzle(), {
      onEdit: () => this.#handleEdit(),
      onSwitch: () => this.#clearResult(),
      onSubmit: () => this.#startHunt(),
    });
    this.#editor = this.#editorPanel.editor;
    const javaButton = createActionButton("quiet", MESSAGES.forJava, () => this.#showJavaInstructions());
    const form = renderCard(
      "",
      [this.#title, javaButton, ...createOpenFileAction((file) => this.loadFile(file))],
      this.#editorPanel.toolbar,
      this.#confusableNotice,
      this.#editor.element,
      createElement(
        "footer",
        {},
        createActionButton("primary", MESSAGES.find, () => this.#startHunt()),
        this.#exampleButton,
      ),
    );
    this.element = createElement("div", { class: "tool" }, form, this.#output.element);
    this.resetTab();
  }

  activateTab() {
    this.#workerClient.startWorker();
  }

  resetTab() {
    this.#exampleButton.hidden = !(this.#getPuzzle() ?? DEFAULT_EXAMPLE_PUZZLE)?.example;
    this.#editorPanel.selectPuzzle(this.#getPuzzle());
    this.#clearResult();
  }

  /** @param {File} file */
  async loadFile(file) {
    const contents = await readFile(file);
    if ("error" in contents) {
      this.#clearResult();
      return this.#output.showError(contents.error);
    }
    if (INPUT_PATTERN.test(contents.text)) return this.#handlers.replayInput(contents.text);
    this.#editorPanel.addDraft(contents.text);
    this.#file = { name: file.name, code: this.#editor.code };
  }

  #clearResult() {
    this.#testedCode = "";
    this.#editor.markLine(null);
    this.#output.resetOutput();
    this.#updateCodeInfo();
  }

  /** After an edit the result stays, marked as stale. It is removed once half of the tested lines are gone. */
  #handleEdit() {
    const { code } = this.#editor;
    const isSame = code === this.#testedCode;
    if (!isSame && !isEditedVersion(code, this.#testedCode)) return this.#clearResult();
    const retestButton = createActionButton("plain", MESSAGES.testAgain, () => this.#startHunt());
    this.#output.markStale(
      isSame ? null : createElement("div", { class: "advice" }, createTextElement("p", MESSAGES.stale), retestButton),
    );
    this.#updateCodeInfo();
  }

  #updateCodeInfo() {
    const { code } = this.#editor;
    this.#title.replaceChildren(createTextElement("span", EDITOR_TITLES[code.trim() ? detectLanguage(code) : "any"]));
    const warning = cards.renderConfusableWarning(code);
    this.#confusableNotice.replaceChildren(
      ...(warning
        ? [warning, createActionButton("plain", MESSAGES.replaceConfusables, () => this.#replaceConfusables())]
        : []),
    );
  }

  #replaceConfusables() {
    this.#editorPanel.addDraft(replaceConfusables(this.#editor.code));
  }

  #showJavaInstructions() {
    this.#clearResult();
    const solution = this.#createSolution(this.#editor.code, null);
    const java = solution.language === "java" ? solution : { ...solution, code: "", name: "" };
    this.#output.showResult(cards.renderUnsupportedCard(MESSAGES.javaUnsupported, null, { ...java, language: "java" }));
  }

  #tryExample() {
    this.#editorPanel.openExample();
    this.#startHunt(this.#getPuzzle() ?? DEFAULT_EXAMPLE_PUZZLE);
  }

  /** @param {Puzzle | null | undefined} puzzle */
  #startHunt(puzzle = this.#getPuzzle()) {
    const source = this.#editor.code;
    this.#editor.markLine(null);
    if (!source.trim()) return this.#output.showError(MESSAGES.noCode);
    this.#testedCode = source;
    this.#isPuzzleInferred = !puzzle;
    this.#editorPanel.isInUse = true;
    this.#output.runJob(async (signal, reportStatus) => {
      const outcome = await runHunt(
        this.#workerClient,
        { puzzle: puzzle?.id ?? null, source },
        signal,
        reportStatus,
        (partialResult) => {
          reportStatus(MESSAGES.analyzing);
          this.#showResult(partialResult, "previewResult");
        },
      );
      if (outcome.kind === "result") return this.#showResult(outcome, "showResult");
      this.#output.showResult(
        this.#renderSummary("puzzle" in outcome ? outcome.puzzle : null, this.#renderOutcomeCard(outcome)),
      );
      this.#editor.markLine("line" in outcome ? this.#getMarkedLine(outcome) : null);
    });
  }

  /** @param {Exclude<Outcome, Result>} outcome */
  #renderOutcomeCard(outcome) {
    const solution = this.#createSolution(this.#testedCode, "puzzle" in outcome ? outcome.puzzle : null);
    switch (outcome.kind) {
      case "foreign":
        return cards.renderUnsupportedCard(MESSAGES.javaUnsupported, null, { ...solution, language: "java" });
      case "unsupported":
        return cards.renderUnsupportedCard(MESSAGES.unsupported, outcome.message, solution);
      case "misspelt":
        return renderCard(
          "wrong",
          [createTextElement("h2", MESSAGES.misspelt)],
          createTextElement("p", outcome.message),
        );
      case "stopped":
        return cards.renderStoppedCard(outcome, this.#renderLineButton(outcome), solution);
      case "unsure":
        return cards.renderPuzzleChoiceCard(
          outcome.candidates,
          (id) => this.#startHuntForPuzzle(id),
          this.#handlers.promptForPuzzle,
        );
    }
  }

  /** @param {string} id */
  #startHuntForPuzzle(id) {
    const { code } = this.#editor;
    this.#handlers.selectPuzzle(id);
    this.#editorPanel.addDraft(code);
    this.#startHunt();
  }

  /**
   * @param {Result} result
   * @param {"showResult" | "previewResult"} method
   */
  #showResult(result, method) {
    const { puzzle, page, mended } = result;
    const summary = this.#renderSummary(puzzle, cards.renderCounterexampleCard(result, this.#renderLineButton(result)));
    const onRepair = mended ? () => this.#applyRepair(mended) : undefined;
    this.#output[method](summary, { ...page, input: null }, onRepair); // the summary already shows the input
    this.#editor.markLine(this.#getMarkedLine(result));
  }

  /**
   * The card about confusable characters comes first, since they may be the only fault.
   * @param {string | null} puzzle The outcome's puzzle id, if it has one.
   * @param {HTMLElement | null} finding
   */
  #renderSummary(puzzle, finding) {
    const confusableCard = cards.renderConfusableCard(this.#testedCode, () => {
      this.#replaceConfusables();
      this.#startHunt();
    });
    return renderResultSummary(
      puzzle ?? this.#getPuzzle()?.id ?? null,
      this.#isPuzzleInferred,
      confusableCard,
      finding,
    );
  }

  /**
   * Returns null if the code has been edited since the hunt started.
   * @param {{ line: number | null }} outcome
   */
  #getMarkedLine({ line }) {
    return this.#editor.code === this.#testedCode ? line : null;
  }

  /** @param {{ line: number | null }} outcome */
  #renderLineButton(outcome) {
    const line = this.#getMarkedLine(outcome);
    return line === null ? null : cards.createLineButton(line, () => this.#editor.focusEditor());
  }

  /**
   * Opens the patched code as a new draft, so that the user's code is preserved.
   * @param {NonNullable<Result["mended"]>} mended
   */
  #applyRepair({ code, line }) {
    this.#editorPanel.addDraft(code);
    this.#output.showResult(
      renderCard("right", [createTextElement("h2", MESSAGES.applied)], createTextElement("p", MESSAGES.oldCodeKept)),
    );
    this.#editor.markLine(line);
  }

  /**
   * @param {string} code
   * @param {string | null} puzzle
   * @returns {Solution}
   */
  #createSolution(code, puzzle) {
    const name = this.#file?.code === code ? this.#file.name : "";
    return { language: detectLanguage(code), code, name, puzzle: puzzle ?? this.#getPuzzle()?.id ?? null };
  }
}
