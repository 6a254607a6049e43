/** The report around the replay: the verdict above it, and the input and outputs below. */

/** @import { Data, Frame, Hunt, LocalizedText, Translate } from "./types.js" */
import { renderLookAt, renderInlineCode } from "./code.js";
import { createCopyButton, createElement } from "./dom.js";
import { VERDICTS, MESSAGES } from "./messages.js";

/**
 * @param {Data} data
 * @param {Frame[]} frames
 * @param {Translate} translate
 */
export function renderVerdictCard(data, frames, translate) {
  const { hunt, runs, causes } = data;
  if (!hunt && runs.length < 2) return null;
  const passed = hunt?.verdict === "passed";
  const verdict =
    hunt &&
    createElement("span", { class: "verdict" }, VERDICTS[hunt.verdict] ? translate(VERDICTS[hunt.verdict]) : "?");
  const notes = [passed ? MESSAGES.noProof : hunt?.whatDiffers, ...(hunt?.reasons ?? [])].flatMap((note) => note ?? []);
  const explanations = causes.flatMap(({ title, explanation }) => [
    createElement("h3", {}, ...renderInlineCode(translate(title))),
    createElement("p", {}, ...renderInlineCode(translate(explanation))),
  ]);
  return createElement(
    "section",
    { class: passed ? "finding card passed" : "finding card" },
    createElement(
      "div",
      { class: "words" },
      hunt && createElement("p", { class: "program" }, verdict, createElement("code", {}, hunt.name)),
      createElement("h2", {}, formatHeadline(data, frames, translate)),
      hunt?.exception ? createElement("pre", { class: "exception" }, translate(hunt.exception)) : null,
      ...notes.map((note) => createElement("p", {}, ...renderInlineCode(translate(note)))),
      causes.length > 0 &&
        createElement(
          "details",
          { class: "cause" },
          createElement("summary", {}, translate(MESSAGES.showCause)),
          ...explanations,
        ),
    ),
    isTimeLimitVerdict(data) ? renderInputCard(data, translate) : renderAnswers(data, translate),
    hunt?.lookAt ? renderLookAt(hunt.lookAt, translate) : null,
  );
}

/**
 * @param {Data} data
 * @param {Frame[]} frames
 * @param {Translate} translate
 */
function formatHeadline({ hunt, runs, firstDifference, phases }, frames, translate) {
  if (hunt?.verdict === "time_limit") return translate(MESSAGES.timeLimitExceeded);
  if (firstDifference !== null) {
    const { turn, phase } = frames[firstDifference];
    return translate(runs.length > 1 ? MESSAGES.divergesAtPhase : MESSAGES.divergesInTurn, {
      turn,
      phase: translate(phases[phase]),
    });
  }
  if (!hunt) return translate(runs[0].answer === runs[1].answer ? MESSAGES.noDifference : MESSAGES.onlyOutputDiffers);
  if (hunt.verdict === "passed")
    return translate(MESSAGES.noCounterexample, { count: hunt.casesRun.toLocaleString("en") });
  if (hunt.verdict === "not_submittable") return translate(MESSAGES.notSubmittable);
  if (hunt.verdict === "compile_error") return translate(MESSAGES.compileError);
  return translate(hunt.onlyOutput ? MESSAGES.onlyOutputDiffers : MESSAGES.counterexampleFound);
}

/**
 * @param {Data} data
 * @param {Translate} translate
 */
function renderAnswers({ hunt, runs }, translate) {
  const [expected, actual] = hunt ? [hunt.expected, extractAnswer(hunt)] : runs.map((run) => run.answer);
  if (expected === null) return null;
  const failure = !hunt && runs[1].failure;
  /** @type {(side: string, title: LocalizedText, content: HTMLElement) => HTMLElement} */
  const renderAnswer = (side, title, content) =>
    createElement("div", { "data-side": side }, createElement("h3", {}, translate(title)), content);
  return createElement(
    "div",
    { class: "answers" },
    renderAnswer("right", MESSAGES.answer, renderAnswerDiff(expected, actual, translate)),
    renderAnswer(
      "wrong",
      hunt ? MESSAGES.output : runs[1].title,
      failure ? createElement("p", {}, translate(failure)) : renderAnswerDiff(actual, expected, translate),
    ),
  );
}

/**
 * @param {Data} data
 * @param {Translate} translate
 */
export function renderTextCards(data, translate) {
  const { hunt, runs } = data;
  return createElement(
    "div",
    { class: "texts" },
    !isTimeLimitVerdict(data) && renderInputCard(data, translate),
    !hunt &&
      runs.length === 1 &&
      renderTextCard(translate(MESSAGES.answer), renderPreformattedText(runs[0].answer, translate)),
    hunt?.compilerOutput
      ? renderTextCard(translate(MESSAGES.compilerOutput), renderPreformattedText(hunt.compilerOutput, translate))
      : null,
  );
}

/**
 * For this verdict there is no output to compare, so the input is shown in the verdict card.
 * @param {Data} data
 */
function isTimeLimitVerdict({ hunt }) {
  return hunt?.verdict === "time_limit";
}

/**
 * @param {Data} data
 * @param {Translate} translate
 */
function renderInputCard({ input }, translate) {
  if (input === null) return null;
  return renderTextCard(
    translate(MESSAGES.input),
    renderPreformattedText(input, translate),
    createCopyButton("copy", translate(MESSAGES.copyInput), () => input),
  );
}

/** @type {(title: string, content: HTMLElement, action?: HTMLElement) => HTMLElement} */
function renderTextCard(title, content, action) {
  return createElement(
    "section",
    { class: "text card" },
    createElement("header", {}, createElement("h3", {}, title), action ?? null),
    content,
  );
}

/**
 * @param {LocalizedText[]} messages
 * @param {Translate} translate
 */
export function renderWarnings(messages, translate) {
  return messages.map((warning) =>
    createElement(
      "p",
      { class: "warning" },
      createElement("strong", {}, translate(MESSAGES.warning)),
      " ",
      ...renderInlineCode(translate(warning)),
    ),
  );
}

/**
 * If debug output precedes a one-line answer, returns only the last line. The rest has its own card.
 * @param {Hunt} hunt
 */
function extractAnswer({ expected, actual, prints }) {
  return prints?.stdout && !expected?.includes("\n") ? `⋯ ${actual?.trimEnd().split("\n").at(-1)}` : actual;
}

/**
 * In a multiline answer, highlights the first line of `text` that differs from `other`.
 * @param {string | null} text
 * @param {string | null} other
 * @param {Translate} translate
 */
function renderAnswerDiff(text, other, translate) {
  const [lines, otherLines] = [text, other].map((answer) => (answer ?? "").trimEnd().split("\n"));
  const mismatchIndex = lines.findIndex((line, index) => line.trim() !== otherLines[index]?.trim());
  if (!text?.trim() || other === null || mismatchIndex < 0 || Math.min(lines.length, otherLines.length) < 2)
    return renderPreformattedText(text, translate);
  const before = lines.slice(0, mismatchIndex).map((line) => `${line}\n`);
  const after = lines.slice(mismatchIndex + 1).map((line) => `\n${line}`);
  return createElement("pre", {}, before.join(""), createElement("mark", {}, lines[mismatchIndex]), after.join(""));
}

/**
 * @param {string | null} text
 * @param {Translate} translate
 */
function renderPreformattedText(text, translate) {
  return text?.trim()
    ? createElement("pre", {}, text)
    : createElement("p", { class: "nothing" }, translate(MESSAGES.nothing));
}
