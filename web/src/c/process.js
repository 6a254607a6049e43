/** A compiled program. Each run starts from the initial state, like a new process on a judge. */

/** @import { ProgramExports } from "./types.js" */
import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI, WASIProcExit } from "@bjorn3/browser_wasi_shim";
import { NULL_BYTES, STACK_BYTES } from "./flags.js";

const SIGNALS = { SIGILL: 4, SIGFPE: 8, SIGSEGV: 11, SIGPROF: 27 };
const SAMPLE_INTERVAL_MS = 10; // between SIGPROF signals
const NULL_CANARY = 0xa5a5a5a5; // fills the first NULL_BYTES to detect a store; fuel.js traps a load
const CLEARED_STACK_BYTES = 2 ** 18;
const MAX_SNAPSHOT_BYTES = 2 ** 26;
const WRITTEN_FILE_PREFIX = "written-"; // followed by the line that opened the file; see redirect_files in rewriter.py

/** Aborts a run. Its message names the limit: "time", "output" or "stack". */
class LimitExceeded extends Error {}

class LimitedOutput extends ConsoleStdout {
  /** @type {Uint8Array[]} */
  #chunks = [];

  /** @param {number} remainingBytes The output limit. */
  constructor(remainingBytes) {
    super((bytes) => {
      if ((remainingBytes -= bytes.length) < 0) throw new LimitExceeded("output");
      this.#chunks.push(bytes);
    });
  }

  get text() {
    const decoder = new TextDecoder();
    return this.#chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join("");
  }
}

export class Program {
  #module;
  #wasi = new WASI([], [], [], { debug: false });
  /** @type {{ exports: ProgramExports, snapshot: Uint8Array | null } | null} */
  #instance = null;
  #deadline = 0;
  #nextSampleTime = 0;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {string} input
   * @param {string} configuration
   * @param {string} argvJson The arguments after the program's name.
   * @param {number} timeoutSeconds
   * @param {number} maxOutputBytes bytes
   */
  run_input(input, configuration, argvJson, timeoutSeconds, maxOutputBytes) {
    const file = new File(new TextEncoder().encode(input), { readonly: true });
    const [stdout, stderr] = [new LimitedOutput(maxOutputBytes), new LimitedOutput(maxOutputBytes)];
    const directory = new PreopenDirectory(".", new Map());
    Object.assign(this.#wasi, {
      args: ["solution", ...JSON.parse(argvJson)],
      env: [`BANRYE_SETTING=${configuration}`],
      fds: [new OpenFile(file), stdout, stderr, directory, new PreopenDirectory("..", new Map([["input", file]]))],
    });
    const exports = this.#resetInstance();
    this.#nextSampleTime = performance.now() + SAMPLE_INTERVAL_MS;
    this.#deadline = performance.now() + 1000 * timeoutSeconds;
    const exitStatus = runInstance(this.#wasi, exports);
    const bytes = exports.memory.buffer.byteLength - STACK_BYTES;
    return JSON.stringify({
      stdout: stdout.text,
      stderr: stderr.text,
      written: readWrittenFiles(directory),
      bytes,
      ...exitStatus,
    });
  }

  /** Instantiation takes ten times as long as a small input, so the last instance is restored if possible. */
  #resetInstance() {
    const { exports, snapshot } = this.#instance ?? {};
    if (!exports || !snapshot || exports.memory.buffer.byteLength > STACK_BYTES + snapshot.length)
      return this.#createInstance();
    const memory = new Uint8Array(exports.memory.buffer);
    memory.fill(0, STACK_BYTES - CLEARED_STACK_BYTES, STACK_BYTES);
    memory.set(snapshot, STACK_BYTES);
    exports.__stack_pointer.value = STACK_BYTES;
    return exports;
  }

  #createInstance() {
    const banrye = { look_at_clock: () => this.#checkDeadline() };
    const instance = new WebAssembly.Instance(this.#module, {
      wasi_snapshot_preview1: this.#wasi.wasiImport,
      banrye,
    });
    const exports = /** @type {ProgramExports} */ (/** @type {unknown} */ (instance.exports));
    const dataAndHeap = new Uint8Array(exports.memory.buffer, STACK_BYTES);
    this.#instance = { exports, snapshot: dataAndHeap.length < MAX_SNAPSHOT_BYTES ? dataAndHeap.slice() : null };
    return exports;
  }

  #checkDeadline() {
    const now = performance.now();
    if (now > this.#deadline) throw new LimitExceeded("time");
    for (; this.#nextSampleTime < now; this.#nextSampleTime += SAMPLE_INTERVAL_MS)
      this.#instance?.exports.send_signal(SIGNALS.SIGPROF);
  }
}

/** @param {ProgramExports} exports */
function getNullPage(exports) {
  return new Uint32Array(exports.memory.buffer, 0, NULL_BYTES / 4);
}

/** @param {PreopenDirectory} directory */
function readWrittenFiles(directory) {
  const files = [...directory.dir.contents].filter(([name]) => name.startsWith(WRITTEN_FILE_PREFIX));
  const decodeFile = (/** @type {unknown} */ file) => new TextDecoder().decode(/** @type {File} */ (file).data);
  return Object.fromEntries(files.map(([name, file]) => [name.slice(WRITTEN_FILE_PREFIX.length), decodeFile(file)]));
}

/**
 * @param {WASI} wasi
 * @param {ProgramExports} exports
 * @returns {{ code: number | null, limit: string | null }} A signal's code is negative.
 */
function runInstance(wasi, exports) {
  try {
    try {
      getNullPage(exports).fill(NULL_CANARY);
      const code = wasi.start({ exports });
      const wroteAtNull = getNullPage(exports).some((word) => word !== NULL_CANARY);
      return { code: wroteAtNull ? -SIGNALS.SIGSEGV : code, limit: null };
    } catch (error) {
      const signal = convertTrapToSignal(error, exports.__stack_pointer.value);
      exports.send_signal(signal);
      return { code: -signal, limit: null };
    }
  } catch (error) {
    if (error instanceof LimitExceeded) return { code: null, limit: error.message };
    // The signal handler failed.
    return { code: error instanceof WASIProcExit ? error.code : -SIGNALS.SIGSEGV, limit: null };
  }
}

/**
 * Returns the signal that Linux would send. The message of a trap differs between browsers.
 * @param {unknown} error
 * @param {number} stackPointer The stack grows down toward 0.
 */
function convertTrapToSignal(error, stackPointer) {
  if (error instanceof LimitExceeded) throw error;
  if (stackPointer < NULL_BYTES || /call stack size|too much recursion/.test(String(error)))
    throw new LimitExceeded("stack");
  if (/by zero|overflow|unrepresentable/i.test(String(error))) return SIGNALS.SIGFPE;
  // Also an invalid pointer in a system call.
  return /unreachable/i.test(String(error)) ? SIGNALS.SIGILL : SIGNALS.SIGSEGV;
}
