/** Runs a hunt, and recovers if the tested program hangs or crashes the worker. */

/** @import { WorkerClient } from "./worker-client.js" */
/** @import { HuntReply, LocalizedText, Result, Stopped } from "./types.js" */
/** @typedef {Exclude<HuntReply, Stopped> | (Stopped & { puzzle: string, input: string, details: string })} Outcome */
import { MESSAGES } from "./messages.js";

export const RUN_TIMEOUT_SECONDS = 30; // for one input
const GRACE_SECONDS = 5; // extra time for the worker to stop the program itself

/**
 * @param {WorkerClient} workerClient
 * @param {{ puzzle: string | null, source: string }} request
 * @param {AbortSignal} signal
 * @param {(status: LocalizedText) => void} reportStatus
 * @param {(partialResult: Result) => void} onFound
 * @returns {Promise<Outcome>}
 */
export async function runHunt(workerClient, request, signal, reportStatus, onFound) {
  /** @type {Result[]} */
  const partialResults = [];
  const { outcome, failingInput } = await attemptHunt(
    workerClient,
    { ...request, failing_input: null },
    signal,
    reportStatus,
    (partialResult) => {
      partialResults.push(partialResult);
      onFound(partialResult);
    },
  );
  if (outcome.kind === "result") return outcome;
  const lastResult = partialResults.at(-1);
  if (lastResult) return addWarning(lastResult, MESSAGES.analysisInterrupted);
  if (outcome.kind !== "stopped" || failingInput === null) return outcome;

  // The program had already failed on `failingInput`, so retry with it to report a counterexample.
  reportStatus(MESSAGES.restarting);
  const retryRequest = { ...request, puzzle: outcome.puzzle, failing_input: failingInput };
  const { outcome: retryOutcome } = await attemptHunt(workerClient, retryRequest, signal, reportStatus, () => {});
  if (retryOutcome.kind !== "result" || retryOutcome.page.input === null) return outcome;
  return { ...addWarning(retryOutcome, MESSAGES.reductionInterrupted), seed: null };
}

/**
 * @param {Result} result
 * @param {LocalizedText} warning
 */
function addWarning(result, warning) {
  return { ...result, page: { ...result.page, warnings: [...result.page.warnings, warning] } };
}

/**
 * @param {WorkerClient} workerClient
 * @param {{ puzzle: string | null, source: string, failing_input: string | null }} request
 * @param {AbortSignal} signal
 * @param {(status: LocalizedText) => void} reportStatus
 * @param {(partialResult: Result) => void} onFound
 * @returns {Promise<{ outcome: Outcome, failingInput: string | null }>}
 */
async function attemptHunt(workerClient, request, signal, reportStatus, onFound) {
  const watchdog = new AbortController();
  const state = { puzzle: request.puzzle, input: "", failingInput: /** @type {string | null} */ (null), timer: 0 };
  /** @type {HuntReply} */
  let reply;
  let details = "";
  try {
    const combinedSignal = AbortSignal.any([signal, watchdog.signal]);
    reply = await workerClient.callPython(
      "hunt",
      { ...request, timeout_seconds: RUN_TIMEOUT_SECONDS },
      combinedSignal,
      (event) => {
        if (event.kind === "started") reportStatus(MESSAGES.starting);
        if (event.kind === "progress") reportStatus(event.status);
        if (event.kind === "chosen") state.puzzle = event.puzzle;
        if (event.kind === "building") clearTimeout(state.timer);
        if (event.kind === "failing") state.failingInput = event.input;
        if (event.kind === "found") onFound(JSON.parse(event.json));
        if (event.kind === "running") {
          state.input = event.input;
          clearTimeout(state.timer);
          state.timer = window.setTimeout(() => watchdog.abort(), 1000 * (RUN_TIMEOUT_SECONDS + GRACE_SECONDS));
        }
      },
    );
    // WebAssembly memory never shrinks.
    if (reply.kind === "stopped" && reply.reason === "memory") workerClient.restartWorker();
  } catch (error) {
    if (signal.aborted || !state.input) throw error;
    const reason = watchdog.signal.aborted ? "slow" : classifyWorkerError(String(error));
    reply = { kind: "stopped", reason, line: null, seconds: RUN_TIMEOUT_SECONDS };
    if (reply.reason === "crash") details = String(error);
    workerClient.startWorker();
  } finally {
    clearTimeout(state.timer);
  }
  const { puzzle, input, failingInput } = state;
  if (reply.kind !== "stopped") return { outcome: reply, failingInput };
  // During puzzle identification the inputs belong to other puzzles, so a stop says nothing about the program.
  return { outcome: puzzle ? { ...reply, puzzle, input, details } : { kind: "unsure", candidates: [] }, failingInput };
}

/**
 * A stack overflow is fatal to Pyodide. The pattern matches the messages of Chrome, Safari and Firefox.
 * @param {string} error
 */
function classifyWorkerError(error) {
  return /call stack size|too much recursion/.test(error) ? "stack" : "crash";
}
