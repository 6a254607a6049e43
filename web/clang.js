/**
 * @yowasp/clang copies a whole file on each 4 KB write, so a program with large arrays takes minutes to
 * build. This module patches its script so that file buffers grow by doubling.
 */

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const SCRIPT_URL = import.meta.resolve("@yowasp/clang");
const WRITE_PATTERN = /const newData = new Uint8Array\(Math\.max[^}]*?this\.file\.data = newData;/;
const DOUBLING_WRITE = `
  const { data } = this.file;
  const length = Math.max(data.length, offset + contents.length);
  if (this.file.room?.buffer !== data.buffer || this.file.room.length < length) {
    (this.file.room = new Uint8Array(2 * length)).set(data);
  }
  this.file.data = this.file.room.subarray(0, length);
  this.file.data.set(contents, offset);`;

function patchClangScript() {
  const original = readFileSync(fileURLToPath(SCRIPT_URL), "utf8");
  if (!WRITE_PATTERN.test(original)) throw new Error("@yowasp/clang no longer matches WRITE_PATTERN in clang.js");
  return original.replace(WRITE_PATTERN, DOUBLING_WRITE);
}

/** @type {import("esbuild").Plugin} */
export const FAST_WRITES_PLUGIN = {
  name: "quick-writes",
  setup: (build) => build.onLoad({ filter: /@yowasp.clang/ }, () => ({ contents: patchClangScript() })),
};

/** Loads the patched compiler in Node. */
export async function loadClang() {
  const script = patchClangScript().replaceAll("import.meta.url", JSON.stringify(SCRIPT_URL));
  /** @type {typeof import("@yowasp/clang")} */
  const { commands } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
  await commands.clang(undefined, {}, { fetchProgress() {} });
  return commands;
}
