/** The page's client for the Python worker. It runs one call at a time. */

/** @import { Calls, WorkerMessage, WorkerEvent } from "./types.js" */

/**
 * A worker inherits the page's Content-Security-Policy only if it is created from a blob. When a download fails,
 * Pyodide doesn't always reject its promise, but it does cause an unhandled rejection.
 */
const BOOTSTRAP_URL = URL.createObjectURL(
  new Blob(
    [
      `onunhandledrejection = ({ reason }) => postMessage({ kind: "error", details: String(reason) });
      import(${JSON.stringify(new URL("worker.js", import.meta.url).href)});`,
    ],
    { type: "text/javascript" },
  ),
);

export class WorkerClient {
  /** @type {Worker | null} */
  #worker = null;
  #isReady = false;
  /**
   * @type {{
   *   sendRequest(): void,
   *   onEvent(event: WorkerEvent): void,
   *   resolve(json: string): void,
   *   reject(error: unknown): void,
   * } | null}
   */
  #job = null;

  /** Starts the worker unless it is already running. */
  startWorker() {
    if (this.#worker) return;
    this.#worker = new Worker(BOOTSTRAP_URL, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#handleMessage(data);
    this.#worker.onerror = ({ message }) => this.#terminateWorker(new Error(message));
  }

  /** Terminates the worker, rejecting the pending call with `reason`, and starts another. */
  restartWorker(/** @type {unknown} */ reason = undefined) {
    this.#terminateWorker(reason);
    this.startWorker();
  }

  /**
   * Rejects with the signal's reason if it is aborted, and with an Error if Python fails or can't be loaded.
   * @template {keyof Calls} Call
   * @param {Call} call
   * @param {Calls[Call]["request"]} request
   * @param {AbortSignal} signal
   * @param {(event: WorkerEvent) => void} onEvent
   * @returns {Promise<Calls[Call]["reply"]>}
   */
  async callPython(call, request, signal, onEvent) {
    signal.throwIfAborted();
    const handleAbort = () =>
      this.#isReady ? this.restartWorker(signal.reason) : this.#takeJob()?.reject(signal.reason);
    signal.addEventListener("abort", handleAbort);
    try {
      const json = await new Promise((resolve, reject) => {
        this.#job = { sendRequest: () => this.#worker?.postMessage({ call, request }), onEvent, resolve, reject };
        if (this.#isReady) this.#job.sendRequest();
        else this.startWorker();
      });
      return JSON.parse(json);
    } finally {
      signal.removeEventListener("abort", handleAbort);
    }
  }

  /** @param {WorkerMessage} message */
  #handleMessage(message) {
    switch (message.kind) {
      case "ready":
        this.#isReady = true;
        return this.#job?.sendRequest();
      case "reply":
        return this.#takeJob()?.resolve(message.json);
      case "error":
        return this.#terminateWorker(new Error(message.details));
      default:
        return this.#job?.onEvent(message);
    }
  }

  /** @param {unknown} reason */
  #terminateWorker(reason) {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.#isReady = false;
    this.#takeJob()?.reject(reason);
  }

  #takeJob() {
    const job = this.#job;
    this.#job = null;
    return job;
  }
}
