/** Detects the language of source code, and the confusable characters that copying from a blog introduces. */

/** @typedef {"python" | "cpp" | "java"} CodeLanguage C counts as C++. */

const JAVA_PATTERN = /^\s*import\s+java\.|\bvoid\s+main\s*\(\s*(?:final\s+)?String\b/m;
const CPP_PATTERN = /^\s*#\s*include\s*[<"“]|^\s*(?:int|void)\s+main\s*\(/m;

/** Pairs of a pattern of confusable characters and its ASCII replacement. */
const INVISIBLE_CHARACTERS = /** @type {const} */ ([
  [/[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g, " "],
  [/[\u0085\u2028\u2029]/g, "\n"],
  [/[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g, ""],
]);
const TYPOGRAPHIC_CHARACTERS = /** @type {const} */ ([
  [/[‘’]/g, "'"],
  [/[“”]/g, '"'],
  [/[–−]/g, "-"],
]);

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const PYTHON_PARTS = new RegExp(String.raw`(#.*|"""[^]*?"""|'''[^]*?''')|(${STRING})|[^#"']+`, "g");
const C_PARTS = new RegExp(String.raw`(//.*|/\*[^]*?\*/)|(${STRING})|[^/"']+`, "g");

/**
 * Used only for highlighting and messages. The worker decides how to run the code.
 * @param {string} code
 * @returns {CodeLanguage}
 */
export function detectLanguage(code) {
  return JAVA_PATTERN.test(code) ? "java" : CPP_PATTERN.test(code) ? "cpp" : "python";
}

/**
 * Comments are left unchanged. In string literals, only invisible characters are replaced.
 * @param {string} code
 */
export function replaceConfusables(code) {
  return code.replace(detectLanguage(code) === "python" ? PYTHON_PARTS : C_PARTS, (part, comment, string) => {
    const confusables = comment
      ? []
      : string
        ? INVISIBLE_CHARACTERS
        : [...INVISIBLE_CHARACTERS, ...TYPOGRAPHIC_CHARACTERS];
    return confusables.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), part);
  });
}

/**
 * @param {string} code
 * @returns {{ line: number, isTypographic: boolean } | null}
 */
export function findFirstConfusable(code) {
  const normalized = replaceConfusables(code);
  if (normalized === code) return null;
  let index = 0;
  while (code[index] === normalized[index]) index++;
  const isTypographic = TYPOGRAPHIC_CHARACTERS.some(([pattern]) => code[index].match(pattern));
  return { line: code.slice(0, index).split("\n").length, isTypographic };
}

/**
 * Returns whether `code` contains more than half of the distinct lines of `original`.
 * @param {string} code
 * @param {string} original
 */
export function isEditedVersion(code, original) {
  const [lines, originals] = [code, original].map((text) => new Set(text.split("\n").filter(Boolean)));
  return [...originals].filter((line) => lines.has(line)).length > originals.size / 2;
}
