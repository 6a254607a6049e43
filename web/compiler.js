/** Builds the site's C and C++ toolchain. This takes half a minute, so the result is cached in node_modules. */

/** @import { Tree } from "@yowasp/clang" */
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build } from "esbuild";
import { FAST_WRITES_PLUGIN, loadClang } from "./clang.js";
import { COMPILE_FLAGS } from "./src/c/flags.js";

const WEB_DIRECTORY = fileURLToPath(new URL(".", import.meta.url));
const CACHE_DIRECTORY = join(WEB_DIRECTORY, "node_modules/.cache/banrye");
const COMPILE_COMMANDS = {
  "usual.pch": ["clang++", "-std=gnu++17", "-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp", "usual.hpp"],
  "signals.o": ["clang", "-c", "signals.c"],
};
const COPIED_PATHS = [
  ...["core.wasm", "core2.wasm", "core3.wasm", "core4.wasm"].map((name) => `@yowasp/clang/gen/llvm.${name}`),
  "@yowasp/clang/gen/llvm-resources.tar",
  "web-tree-sitter/web-tree-sitter.wasm",
  "tree-sitter-c/tree-sitter-c.wasm",
  "tree-sitter-cpp/tree-sitter-cpp.wasm",
].map((path) => join(WEB_DIRECTORY, "node_modules", path));
const readSource = (/** @type {string} */ path) => readFileSync(join(WEB_DIRECTORY, path), "utf8");
const SOURCES = {
  "usual.hpp": readSource("../src/banrye/languages/c/tie_order.hpp") + readSource("src/c/usual.hpp"),
  "signals.c": readSource("src/c/signals.c"),
};

/**
 * Returns the path of the toolchain's script relative to `siteDirectory`, and the paths of its input files.
 * @param {string} siteDirectory
 */
export async function buildCompiler(siteDirectory) {
  const cacheKey = JSON.stringify([
    SOURCES,
    COMPILE_FLAGS,
    COMPILE_COMMANDS,
    COPIED_PATHS.map((path) => statSync(path).size),
  ]);
  const name = `c-${createHash("sha256").update(cacheKey).digest("hex").slice(0, 12)}`;
  if (!existsSync(join(CACHE_DIRECTORY, name))) await buildCompilerAssets(join(CACHE_DIRECTORY, name));
  cpSync(join(CACHE_DIRECTORY, name), join(siteDirectory, name), { recursive: true });
  const { metafile } = await build({
    absWorkingDir: WEB_DIRECTORY,
    entryPoints: ["src/c/toolchain.js"],
    outdir: join(siteDirectory, name),
    bundle: true,
    minify: true,
    format: "esm",
    metafile: true,
    external: ["node:*", "fs/promises", "module"], // imported by the packages only under Node
    define: {
      COMPILER_SIZES: readFileSync(join(CACHE_DIRECTORY, name, "sizes.json"), "utf8"),
      USUAL_HEADER: JSON.stringify(SOURCES["usual.hpp"]),
      "globalThis.fetch": "fetchForCompiler",
    },
    plugins: [FAST_WRITES_PLUGIN],
    inject: ["src/c/download.js"],
  });
  const copied = COPIED_PATHS.map((path) => relative(WEB_DIRECTORY, path).replaceAll(sep, "/"));
  return { script: `${name}/toolchain.js`, bundled: [...Object.keys(metafile.inputs), ...copied] };
}

/** @param {string} directory */
async function buildCompilerAssets(directory) {
  const commands = await loadClang();
  const temporaryDirectory = `${directory}-${process.pid}`; // an interrupted build must not look complete
  mkdirSync(temporaryDirectory, { recursive: true });
  /** @type {Record<string, number>} */
  const sizes = {};
  async function writeAsset(/** @type {string} */ name, /** @type {Uint8Array} */ bytes) {
    sizes[name] = bytes.length;
    writeFileSync(join(temporaryDirectory, `${name}.bin`), await promisify(gzip)(bytes));
  }
  const jobs = COPIED_PATHS.map((path) => writeAsset(basename(path), readFileSync(path)));
  for (const [name, [driver, ...argv]] of Object.entries(COMPILE_COMMANDS)) {
    const command = commands[/** @type {"clang"} */ (driver)];
    const outputs = await command([...COMPILE_FLAGS, ...argv, "-o", name], SOURCES, { decodeASCII: false });
    jobs.push(writeAsset(name, /** @type {Uint8Array} */ (/** @type {Tree} */ (outputs)[name])));
  }
  await Promise.all(jobs);
  writeFileSync(join(temporaryDirectory, "sizes.json"), JSON.stringify(sizes));
  renameSync(temporaryDirectory, directory);
}
