/** The compiler and the parser, which the worker loads only for C and C++. See banrye/browser/host.py. */

/** @import { Tree } from "@yowasp/clang" */
/** @import { TreeCursor } from "web-tree-sitter" */
import { Exit, commands } from "@yowasp/clang";
import { Language, Parser } from "web-tree-sitter";
import { readAssetBytes, startDownloads } from "./download.js";
import { COMPILE_FLAGS, LINK_FLAGS } from "./flags.js";
import { instrumentModule } from "./fuel.js";
import { Program } from "./process.js";

/** @param {(share: number) => void} onProgress */
export async function loadToolchain(onProgress) {
  await startDownloads(new URL(".", import.meta.url), COMPILER_SIZES, onProgress);
  const [header, signals, grammars] = await Promise.all([
    readAssetBytes("usual.pch"),
    readAssetBytes("signals.o"),
    loadGrammars(),
    commands.clang(undefined, {}, { fetchProgress() {} }),
  ]);
  const prebuiltFiles = { "usual.pch": header, "usual.hpp": USUAL_HEADER, "signals.o": signals };
  return {
    compile_program: (/** @type {string} */ argv, /** @type {string} */ files) =>
      compileProgram(JSON.parse(argv), { ...prebuiltFiles, ...JSON.parse(files) }),
    parse_source: (/** @type {"c" | "cpp"} */ grammar, /** @type {string} */ text) =>
      parseSource(grammars[grammar], text),
  };
}

async function loadGrammars() {
  await Parser.init({ wasmBinary: await readAssetBytes("web-tree-sitter.wasm") });
  return {
    c: await Language.load(await readAssetBytes("tree-sitter-c.wasm")),
    cpp: await Language.load(await readAssetBytes("tree-sitter-cpp.wasm")),
  };
}

/**
 * @param {string[]} commandLine
 * @param {Tree} files
 */
function compileProgram([driver, ...argv], files) {
  let diagnostics = "";
  const decoder = new TextDecoder();
  const appendDiagnostics = (/** @type {Uint8Array | null} */ bytes) =>
    (diagnostics += bytes ? decoder.decode(bytes) : "");
  const options = { synchronously: true, decodeASCII: false, stdout: appendDiagnostics, stderr: appendDiagnostics };
  try {
    const command = driver === "clang" ? commands.clang : commands["clang++"];
    const outputs = /** @type {Tree} */ (command([...COMPILE_FLAGS, ...argv, ...LINK_FLAGS], files, options));
    const module = new WebAssembly.Module(instrumentModule(/** @type {Uint8Array} */ (outputs["a.out"])));
    return { diagnostics, executable: new Program(module) };
  } catch (error) {
    return { diagnostics: error instanceof Exit ? diagnostics : String(error), executable: undefined };
  }
}

/**
 * @param {Language} grammar
 * @param {string} text
 */
function parseSource(grammar, text) {
  const parser = new Parser().setLanguage(grammar);
  const tree = parser.parse(text);
  const cursor = tree?.walk();
  const rows = cursor && [...serializeNodes(cursor)];
  for (const resource of [cursor, tree, parser]) resource?.delete();
  return JSON.stringify(rows);
}

/**
 * Yields one row per node in preorder, as banrye/browser/tree_sitter_adapter.py reads them.
 * @param {TreeCursor} cursor
 */
function* serializeNodes(cursor) {
  for (let depth = 0; ;) {
    const range = [cursor.startIndex, cursor.endIndex, cursor.startPosition.row, cursor.endPosition.row];
    const flags = [cursor.nodeIsNamed, cursor.nodeIsMissing, cursor.currentNode.hasError];
    yield [depth, cursor.nodeType, cursor.currentFieldName, ...range, ...flags];
    if (cursor.gotoFirstChild()) depth++;
    else for (; !cursor.gotoNextSibling(); depth--) if (!cursor.gotoParent()) return;
  }
}
