/** Loads Python and handles the page's calls. It provides Python with an alarm and a memory limit. */

/** @import { PyodideConfig } from "pyodide" */
/** @import { WorkerMessage } from "./types.js" */

const MAX_MEMORY_BYTES = 2 ** 30;
const POLLS_PER_CLOCK_READ = 64; // reading the clock costs more than a poll

const alarm = { signal: 0, time: 0, polls: 0 };

/**
 * Python polls this buffer for signals. Pyodide expects a SharedArrayBuffer, which requires headers that static
 * hosts don't send, so this object's getter checks the clock instead.
 */
const interruptBuffer = {
  get 0() {
    return alarm.signal && ++alarm.polls % POLLS_PER_CLOCK_READ === 0 && performance.now() > alarm.time
      ? alarm.signal
      : 0;
  },
  set 0(_) {},
};

/** Implements `Host` in banrye/browser/host.py. */
const host = {
  toolchain: /** @type {unknown} */ (undefined),
  report_puzzle: (/** @type {string} */ puzzle) => sendMessage({ kind: "chosen", puzzle }),
  report_build_start: () => sendMessage({ kind: "building" }),
  report_run_start: (/** @type {string} */ input) => sendMessage({ kind: "running", input }),
  report_suspect: (/** @type {string} */ input) => sendMessage({ kind: "failing", input }),
  report_partial_result: (/** @type {string} */ json) => sendMessage({ kind: "found", json }),
  report_progress: (/** @type {string} */ en, /** @type {string} */ ko) =>
    sendMessage({ kind: "progress", status: { en, ko } }),
  set_alarm(/** @type {number} */ signal, /** @type {number} */ seconds) {
    Object.assign(alarm, { signal, time: performance.now() + 1000 * seconds });
  },
};

/** @param {WorkerMessage} message */
function sendMessage(message) {
  postMessage(message);
}

/** Pyodide would otherwise grow to 4 GB and crash the tab. When `grow` throws, Python raises MemoryError. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MAX_MEMORY_BYTES) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/** @param {string} path */
function resolveUrl(path) {
  return new URL(path, import.meta.url).href;
}

/**
 * Streaming compilation requires the MIME type application/wasm, but many hosts send application/octet-stream.
 * If instantiation fails, Pyodide only logs the error and hangs, so the error is posted to the page here.
 */
function guardWasmLoading() {
  const { instantiateStreaming } = WebAssembly;
  const headers = { "Content-Type": "application/wasm" };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const response = await source;
      const hasWasmType = response.headers.get("Content-Type") === headers["Content-Type"];
      // Prefer the original response: the browser caches the compiled code with it.
      return await instantiateStreaming(hasWasmType ? response : new Response(response.body, { headers }), imports);
    } catch (error) {
      sendMessage({ kind: "error", details: String(error) });
      throw error;
    }
  };
}

async function loadPython() {
  /** @type {[typeof import("pyodide"), { default: NonNullable<PyodideConfig["createPyodideModule"]> }]} */
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(resolveUrl("pyodide/pyodide.js")),
    import(resolveUrl("pyodide/pyodide.asm.js")),
  ]);
  const [pyodide, archive] = await Promise.all([
    loadPyodide({ indexURL: resolveUrl("pyodide/"), createPyodideModule }),
    fetch(resolveUrl("banrye.zip")).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(archive, "zip");
  pyodide.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (interruptBuffer)));
  return pyodide.pyimport("banrye.browser.dispatch");
}

async function importToolchain() {
  /** @type {typeof import("./c/toolchain.js")} */
  const { loadToolchain: load } = await import(resolveUrl(COMPILER_SCRIPT));
  let lastPercent = -1;
  return load((fraction) => {
    const percent = Math.floor(100 * fraction);
    if (percent === lastPercent) return;
    lastPercent = percent;
    host.report_progress(`Loading the C++ compiler: ${percent}%`, `C++ 컴파일러를 불러오는 중: ${percent}%`);
  });
}

limitMemory();
guardWasmLoading();
const dispatcher = await loadPython();
addEventListener("message", async ({ data }) => {
  sendMessage({ kind: "started" });
  try {
    if (data.call === "hunt" && dispatcher.needs_toolchain(data.request.source))
      host.toolchain ??= await importToolchain();
    sendMessage({ kind: "reply", json: dispatcher.dispatch_request(data.call, JSON.stringify(data.request), host) });
  } catch (error) {
    sendMessage({ kind: "error", details: String(error) });
  }
});
sendMessage({ kind: "ready" });
