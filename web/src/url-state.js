/** The page's state in its URL: `?puzzle=ID#input=NUMBERS`. The fragment is never sent to the host. */

const MAX_URL_LENGTH = 500_000; // browsers reject a URL of one or two megabytes

export function readUrlState() {
  return {
    puzzle: new URLSearchParams(location.search).get("puzzle") || null,
    input: new URLSearchParams(location.hash.slice(1)).get("input"),
  };
}

/**
 * Uses no part of the current query or fragment, so that a shared link leaks nothing.
 * @param {string | null} puzzle
 * @param {string | null} input
 */
export function buildUrl(puzzle, input = null) {
  const url = new URL(location.pathname, location.origin);
  if (puzzle !== null) url.search = String(new URLSearchParams({ puzzle }));
  if (input !== null) url.hash = String(new URLSearchParams({ input: input.trimEnd() }));
  return url.href;
}

/**
 * Pushes a history entry. If the current entry was only awaiting an input, `input` replaces it instead.
 * @param {string | null} puzzle
 * @param {string | null} input
 * @param {boolean} awaitsInput
 */
export function writeUrlState(puzzle, input, awaitsInput) {
  const fullUrl = buildUrl(puzzle, input);
  const url = fullUrl.length > MAX_URL_LENGTH ? buildUrl(puzzle) : fullUrl;
  if (url === location.href) return;
  history[history.state?.awaitsInput && input !== null ? "replaceState" : "pushState"]({ awaitsInput }, "", url);
}
