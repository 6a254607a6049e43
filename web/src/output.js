/** The panel of a tab that shows results and the progress of the running job. */

/** @import { Data, LocalizedText, Viewer } from "./types.js" */
import { language, createTextElement, bindTranslation } from "./language.js";
import { createActionButton, renderCard } from "./components.js";
import { createElement, saveOpenDetails, mountViewer } from "./viewer.js";
import { MESSAGES } from "./messages.js";

export class OutputPanel {
  element = createElement("div", { class: "output" });
  #introduction;
  /** @type {Viewer | null} */
  #viewer = null;
  /** @type {{ controller: AbortController, bar: HTMLElement } | null} */
  #job = null;
  /**
   * The running job's latest partial result, and the viewer's current step.
   * @type {{ page: Data, step?: number } | null}
   */
  #previewState = null;
  /** @type {HTMLElement | null} */
  #staleNote = null;

  /** @param {HTMLElement} introduction */
  constructor(introduction) {
    this.#introduction = introduction;
    this.resetOutput();
  }

  resetOutput() {
    this.#endJob();
    this.markStale(null);
    if (!this.#introduction.isConnected) this.#replaceContent(this.#introduction);
  }

  /** @param {HTMLElement | null} note Shown above the result to mark it as outdated. null removes it. */
  markStale(note) {
    if (note === this.#staleNote) return;
    this.#staleNote?.remove();
    this.#staleNote = note;
    if (note) this.element.prepend(note);
  }

  /**
   * @param {HTMLElement | null} summary
   * @param {Data | null} page The viewer's data, shown below `summary`.
   * @param {() => void} [onRepair]
   */
  showResult(summary, page = null, onRepair = undefined) {
    this.previewResult(summary, page, onRepair);
    this.#endJob();
  }

  /**
   * Like `showResult`, but the job continues. The next result keeps the step, open details and scroll position.
   * @param {HTMLElement | null} summary
   * @param {Data | null} page
   * @param {() => void} [onRepair]
   */
  previewResult(summary, page, onRepair = undefined) {
    const [previousState, container] = [this.#previewState, page && createElement("div")];
    const restoreOpenDetails = saveOpenDetails(this.element);
    this.#replaceContent(summary, container);
    if (page && container) {
      const step = previousState && isSameGame(previousState.page, page) ? previousState.step : undefined;
      const state = (this.#previewState = { page, step });
      const recordStep = (/** @type {number} */ index) => (state.step = index);
      const report = page.hunt !== null;
      const viewer = mountViewer(container, page, {
        language,
        keyboard: "page",
        report,
        step,
        onStep: recordStep,
        onRepair,
      });
      this.#viewer = viewer;
      if (!document.activeElement?.matches("textarea, input, select, [contenteditable]")) viewer.focusViewer();
      let viewerLanguage = language;
      bindTranslation(container, () => viewerLanguage !== language && viewer.setLanguage((viewerLanguage = language)));
    }
    if (previousState) restoreOpenDetails();
    else if (page?.hunt && page.runs.length > 0)
      this.element.scrollIntoView(); // to leave room for the boards
    else this.#revealOutput();
  }

  /** @param {LocalizedText} message */
  showError(message) {
    this.markStale(null);
    this.showResult(renderCard("caution", [createTextElement("h2", message)]));
  }

  /**
   * Runs `job` with a progress bar and a stop button. Showing a final result also aborts it.
   * @param {(signal: AbortSignal, report: (status: LocalizedText) => void) => Promise<void>} job
   */
  async runJob(job) {
    const status = createElement("p", { role: "status" }, createTextElement("span", MESSAGES.loading));
    const clock = createElement("span", { class: "clock" });
    const stopButton = createActionButton("plain", MESSAGES.stop, () =>
      this.#previewState ? this.#endJob() : this.showError(MESSAGES.stoppedByYou),
    );
    const bar = createElement(
      "section",
      { class: "box progress" },
      createElement("i", { class: "spinner" }),
      status,
      clock,
      stopButton,
    );
    const controller = new AbortController();
    this.#endJob();
    this.markStale(null);
    this.#replaceContent(bar);
    this.#job = { controller, bar };
    this.#revealOutput();
    const { signal } = controller;
    const startTime = performance.now();
    const getElapsedSeconds = () => Math.round((performance.now() - startTime) / 1000);
    const intervalId = setInterval(
      () => clock.replaceChildren(createTextElement("span", MESSAGES.seconds, { seconds: getElapsedSeconds() })),
      1000,
    );
    try {
      await job(signal, (message) => status.replaceChildren(createTextElement("span", message)));
    } catch (error) {
      if (signal.aborted) return;
      this.showResult(
        renderCard(
          "caution",
          [createTextElement("h2", MESSAGES.failed)],
          createTextElement("p", MESSAGES.tryAgain),
          createElement("pre", {}, String(error)),
        ),
      );
    } finally {
      clearInterval(intervalId);
    }
  }

  #endJob() {
    this.#job?.controller.abort();
    this.#job?.bar.remove();
    this.#job = this.#previewState = null;
  }

  /**
   * A running job's progress bar is kept, below `parts`.
   * @param {(HTMLElement | null)[]} parts
   */
  #replaceContent(...parts) {
    this.#viewer?.destroyViewer();
    this.#viewer = null;
    this.element.replaceChildren(
      ...[this.#staleNote, ...parts, this.#job?.bar ?? null].filter((part) => part !== null),
    );
  }

  /** On a narrow screen the output is below the form, and may be outside the viewport. */
  #revealOutput() {
    const { top } = this.element.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) this.element.scrollIntoView();
  }
}

/**
 * @param {Data} one
 * @param {Data} other
 */
function isSameGame(one, other) {
  const computeSignature = (/** @type {Data} */ { runs, firstDifference, hunt }) =>
    String([runs.map(({ steps }) => steps.length), firstDifference, hunt?.onlyOutput]);
  return computeSignature(one) === computeSignature(other);
}
