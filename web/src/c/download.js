/** Downloads and caches the compiler's files. They are gzipped in advance, since few hosts compress them. */

const CACHE_NAME = "banrye.compiler";

/** @type {Map<string, Promise<Response>>} */
const responses = new Map();

/**
 * The bundler substitutes this for `fetch` in the compiler's package.
 * @param {URL} url
 */
export function fetchForCompiler(url) {
  return responses.get(url.pathname.replace(/.*\//, ""));
}

/** @param {string} name */
export async function readAssetBytes(name) {
  return new Uint8Array(await /** @type {Response} */ (await responses.get(name)).arrayBuffer());
}

/**
 * Starts all downloads.
 * @param {URL} directory Its name is a hash of the build's inputs.
 * @param {Record<string, number>} sizes The decompressed size of each file, in bytes.
 * @param {(share: number) => void} onProgress
 */
export async function startDownloads(directory, sizes, onProgress) {
  const cache = await openCache(directory);
  const totalBytes = Object.values(sizes).reduce((sum, size) => sum + size);
  let loadedBytes = 0;
  /** @param {string} name */
  async function fetchDecompressed(name) {
    const url = new URL(`${name}.bin`, directory); // some hosts would serve a .gz with Content-Encoding
    const { body, stored } = await fetchWithCache(cache, url);
    const counter = new TransformStream({
      transform(chunk, controller) {
        onProgress((loadedBytes += chunk.length) / totalBytes);
        controller.enqueue(chunk);
      },
      flush: () => stored, // wait for the cache write, in case the visitor leaves right after a hunt
    });
    const stream = body?.pipeThrough(new DecompressionStream("gzip")).pipeThrough(counter);
    return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
  }
  for (const name of Object.keys(sizes)) responses.set(name, fetchDecompressed(name));
}

/**
 * Opens the cache and evicts older compilers' files. The Cache API is unavailable over plain HTTP.
 * @param {URL} directory
 */
async function openCache(directory) {
  const cache = await globalThis.caches?.open(CACHE_NAME).catch(() => undefined);
  for (const request of (await cache?.keys()) ?? []) {
    if (!request.url.startsWith(directory.href)) await cache?.delete(request);
  }
  return cache;
}

/**
 * @param {Cache | undefined} cache
 * @param {URL} url
 */
async function fetchWithCache(cache, url) {
  const cachedResponse = await cache?.match(url);
  if (cachedResponse) return { body: cachedResponse.body };
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname}: ${response.status}`);
  const stored = cache?.put(url, response.clone()).catch(() => {}); // on failure, the next visit downloads again
  return { body: response.body, stored };
}
