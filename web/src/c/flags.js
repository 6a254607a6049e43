/** Compiler flags for both the site's build and the browser. A precompiled header requires identical flags. */

export const COMPILE_FLAGS = [
  "-O1",
  "-fno-exceptions", // WASI's libc++ has no exception support
  "-fno-color-diagnostics",
  "-DONLINE_JUDGE",
  "-DBOJ",
  "-D_WASI_EMULATED_SIGNAL",
  "-D_WASI_EMULATED_PROCESS_CLOCKS",
  "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
  "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
  // For undefined behaviour, choose the result that judges most often produce.
  "-fwrapv",
  "-fno-strict-aliasing",
  // Fill uninitialized locals with a pattern. browser/validation.py withholds a verdict that depends on it.
  "-ftrivial-auto-var-init=pattern",
];

export const STACK_BYTES = 2 ** 26;
export const NULL_BYTES = 2 ** 12; // Linux protects the lowest addresses, and WebAssembly doesn't
export const MAX_MEMORY_BYTES = 2 ** 30;

export const LINK_FLAGS = [
  "signals.o",
  "-lwasi-emulated-process-clocks",
  `-Wl,--stack-first,-z,stack-size=${STACK_BYTES},--initial-heap=${2 ** 19},--max-memory=${MAX_MEMORY_BYTES}`,
  "-Wl,--strip-all,--export=__stack_pointer,--fatal-warnings",
];
