declare global {
  /** Defined by compiler.js and build.js: the path of toolchain.js on the site, and the sizes of its files. */
  const COMPILER_SCRIPT: string;
  const COMPILER_SIZES: Record<string, number>;
  /** The source of usual.pch, which Clang requires along with it. */
  const USUAL_HEADER: string;
}

/** The exports of a compiled program. See signals.c and flags.js. */
export interface ProgramExports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  _start(): unknown;
  send_signal(number: number): void;
}
