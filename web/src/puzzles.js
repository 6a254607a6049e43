/** Looks up puzzles by name, and fetches their details. */

/** @import { PuzzleDetails, LocalizedText, Puzzle } from "./types.js" */

/** Extracts the name from a judge's URL, `백준 21611번` or `boj21611`. */
const PUZZLE_REFERENCE = /^(?:.*\/problems?\/([^/?#]+).*|(?:.*boj\.kr\/|백준|boj|baekjoon)?[\s_-]*(\d+)\s*번?)$/i;

/** @type {Map<string, PuzzleDetails>} */
const detailsCache = new Map();

/**
 * NFKD decomposes Hangul into jamo, so that a partially typed syllable matches.
 * @param {string} text
 */
function normalizeName(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const NAMES = new Map(
  PUZZLES.map((puzzle) => [
    puzzle,
    [puzzle.id, puzzle.title.en, puzzle.title.ko, ...puzzle.aliases].map(normalizeName),
  ]),
);

/**
 * Matches an id, title or alias, ignoring letter case and spacing.
 * @param {string | null} name
 */
export function findPuzzle(name) {
  if (name === null) return null;
  const [, urlSlug, number] = name.trim().match(PUZZLE_REFERENCE) ?? [];
  const queries = [name, urlSlug ?? number ?? name].map(normalizeName);
  return PUZZLES.find((puzzle) => NAMES.get(puzzle)?.some((known) => queries.includes(known))) ?? null;
}

/**
 * Returns the exact match, then the puzzles whose names or exam contain every word of `query`, newest first.
 * @param {string} query
 */
export function searchPuzzles(query) {
  const words = query.split(/\s+/).map((word) => normalizeName(word.replace(/(\d)[년번]/, "$1")));
  const matches = PUZZLES.filter((puzzle) => {
    const names = [
      ...(NAMES.get(puzzle) ?? []),
      ...Object.values(formatExamName(puzzle.exam ?? "")).map(normalizeName),
    ];
    return words.every((word) => names.some((name) => name.includes(word)));
  });
  matches.sort((one, other) => (other.exam ?? "").localeCompare(one.exam ?? ""));
  return [...new Set([findPuzzle(query), ...matches])].filter((puzzle) => puzzle !== null);
}

/**
 * Returns the title followed by the puzzle's number on the judge, if it has one.
 * @param {Puzzle} puzzle
 * @returns {LocalizedText}
 */
export function formatPuzzleName({ title, aliases }) {
  const number = aliases.find((alias) => /^\d+$/.test(alias));
  return number ? { en: `${title.en} (${number})`, ko: `${title.ko} (${number})` } : title;
}

/**
 * @param {string} exam such as "2023 H2"
 * @returns {LocalizedText}
 */
export function formatExamName(exam) {
  return { en: exam, ko: exam.replace("H1", "상반기").replace("H2", "하반기") };
}

/**
 * Rejects if the download fails. Failures are not cached.
 * @param {Puzzle} puzzle
 * @returns {Promise<PuzzleDetails>}
 */
export async function fetchPuzzleDetails({ id }) {
  const details = detailsCache.get(id) ?? (await (await fetch(`guides/${id}.json`)).json());
  detailsCache.set(id, details);
  return details;
}
