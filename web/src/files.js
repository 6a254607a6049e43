/** Reads a dropped or opened file as text. */

/** @import { LocalizedText } from "./types.js" */
import { MESSAGES } from "./messages.js";

const MAX_FILE_BYTES = 2 ** 20;

/**
 * @param {File} file
 * @returns {Promise<{ text: string } | { error: LocalizedText }>}
 */
export async function readFile(file) {
  if (file.size > MAX_FILE_BYTES) return { error: MESSAGES.fileTooLarge };
  const bytes = await file.arrayBuffer().catch(() => null); // fails for a directory
  const text = bytes && decodeText(new Uint8Array(bytes));
  return text === null || text.includes("\0") ? { error: MESSAGES.notText } : { text };
}

/**
 * UTF-16 is detected by its byte order mark. In browsers, "euc-kr" decodes CP949.
 * @param {Uint8Array} bytes
 */
function decodeText(bytes) {
  const encodings = bytes[0] === 0xff ? ["utf-16le"] : bytes[0] === 0xfe ? ["utf-16be"] : ["utf-8", "euc-kr"];
  for (const encoding of encodings) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // try the next encoding
    }
  }
  return null;
}
