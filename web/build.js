/** Builds the page, the worker, Pyodide and the Python package into dist/, under web/ or the given directory. */

/** @import { PyodideAPI } from "pyodide" */
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { loadPyodide, version } from "pyodide";
import { buildCompiler } from "./compiler.js";
import { zipDownload } from "./download.js";

const WEB_DIRECTORY = fileURLToPath(new URL(".", import.meta.url));
const REPOSITORY = join(WEB_DIRECTORY, "..");
const DIST = resolve(process.argv[2] ?? WEB_DIRECTORY, "dist");
const PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"];

/** Zips every file of the package except bytecode and the viewer, which is in the JavaScript bundle. */
function zipPackage() {
  const source = join(REPOSITORY, "src");
  const names = readdirSync(source, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll(sep, "/"))
    .filter((name) => name.startsWith("banrye/") && !/\/__pycache__\/|^banrye\/reporting\/page\//.test(name))
    .filter((name) => statSync(join(source, name)).isFile());
  return zipSync(Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(source, name))])));
}

/**
 * Returns the puzzles in the package's registry, each with its wrong example if it has one.
 * @param {PyodideAPI} pyodide
 */
function listPuzzles(pyodide) {
  /** @type {{ entry: { id: string }, guide: object }[]} */
  const puzzles = JSON.parse(pyodide.pyimport("banrye.browser.catalogue").build_catalogue());
  return puzzles.map(({ entry, guide }) => {
    const path = join(REPOSITORY, "examples", entry.id, "wrong.py");
    const example = existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : null;
    return { entry: { ...entry, example }, guide };
  });
}

/**
 * Returns the archives of the standard library and of the package, with bytecode added.
 * @param {PyodideAPI} pyodide An instance that has unpacked `archive`.
 * @param {Uint8Array} archive The zipped package.
 */
function precompileArchives(pyodide, archive) {
  pyodide.pyimport("banrye.browser.dispatch");
  pyodide.FS.writeFile("package.zip", archive);
  pyodide.runPython(readFileSync(join(WEB_DIRECTORY, "precompile.py"), "utf8"));
  pyodide.runPython('precompile_standard_library("library.zip"); add_bytecode("package.zip")');
  return { library: pyodide.FS.readFile("library.zip"), package: pyodide.FS.readFile("package.zip") };
}

/** @param {string} directory An npm package. @yowasp/clang has no licence file. */
function readLicence(directory) {
  const name = readdirSync(directory).find((name) => name.startsWith("LICENSE"));
  return name
    ? readFileSync(join(directory, name))
    : "LLVM, Clang, LLD and libc++, under the Apache License 2.0 with LLVM Exceptions: https://llvm.org/LICENSE.txt\n" +
        "It contains wasi-libc. Terms and source: https://github.com/WebAssembly/wasi-libc\n";
}

/**
 * Returns the licences of everything that the site distributes.
 * @param {string[]} bundledPaths The paths of the files in the bundle.
 */
function formatLicences(bundledPaths) {
  const packages = new Set(bundledPaths.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [
    `banrye\n\n${readFileSync(join(REPOSITORY, "LICENSE"))}`,
    `Pyodide ${version}\n\nMozilla Public License 2.0. Terms and source: https://github.com/pyodide/pyodide\n` +
      "It contains CPython, under the PSF License: https://docs.python.org/3/license.html\n",
    ...[...packages].map((path) => `${path.replace("node_modules/", "")}\n\n${readLicence(join(WEB_DIRECTORY, path))}`),
  ].join(`\n${"-".repeat(80)}\n`);
}

// By default Node prints the source line that threw, and Pyodide's source is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(error.stack);
  process.exit(1);
});

const archive = zipPackage();
const pyodide = await loadPyodide();
pyodide.unpackArchive(archive, "zip");
const puzzles = listPuzzles(pyodide);

rmSync(DIST, { recursive: true, force: true });
for (const name of ["pyodide", "guides", "download"]) mkdirSync(join(DIST, name), { recursive: true });
const compiler = await buildCompiler(DIST);
const { metafile } = await build({
  absWorkingDir: WEB_DIRECTORY,
  entryPoints: ["src/main.js", "src/worker.js", "src/site.css"],
  outdir: DIST,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  define: { COMPILER_SCRIPT: JSON.stringify(compiler.script) },
});
for (const name of PYODIDE_FILES) {
  // Many hosts serve .mjs with a wrong MIME type, and browsers then refuse to run it.
  copyFileSync(join(WEB_DIRECTORY, "node_modules/pyodide", name), join(DIST, "pyodide", name.replace(".mjs", ".js")));
}
for (const name of ["index.html", "icon.svg"]) copyFileSync(join(WEB_DIRECTORY, "src", name), join(DIST, name));
const archives = precompileArchives(pyodide, archive);
writeFileSync(join(DIST, "pyodide/python_stdlib.zip"), archives.library);
writeFileSync(join(DIST, "puzzles.js"), `const PUZZLES = ${JSON.stringify(puzzles.map(({ entry }) => entry))};\n`);
for (const { entry, guide } of puzzles) writeFileSync(join(DIST, `guides/${entry.id}.json`), JSON.stringify(guide));
writeFileSync(join(DIST, "download/banrye.zip"), zipDownload(REPOSITORY));
writeFileSync(join(DIST, "banrye.zip"), archives.package);
writeFileSync(join(DIST, "licences.txt"), formatLicences([...Object.keys(metafile.inputs), ...compiler.bundled]));
console.log(`Built ${DIST} with ${puzzles.length} puzzles`);
