/**
 * Only terminating its worker interrupts WebAssembly. So each function entry and loop iteration is instrumented to
 * decrement a fuel counter, and to call the module's export `poll` when the counter reaches 0.
 *
 * Address 0 is ordinary memory in WebAssembly, so the same pass makes a load through a null pointer trap.
 *
 * The format is at https://webassembly.github.io/spec/core/binary/.
 */

import { NULL_BYTES } from "./flags.js";

const SECTION = { type: 1, function: 3, global: 6, export: 7, code: 10 };
const LOOP = 0x03;
const LOADS = { first: 0x28, last: 0x35 };
const I32 = 0x7f;
const INITIAL_FUEL = [0x41, 0x80, 0x80, 0x01]; // i32.const 16384

class Reader {
  offset = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.offset >= this.bytes.length;
  }

  readByte() {
    if (this.isDone) throw new Error("The WebAssembly module ends in the middle of an instruction.");
    return this.bytes[this.offset++];
  }

  /** Reads an unsigned LEB128 integer. */
  readVarint() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.readByte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  readBytes(length = this.bytes.length - this.offset) {
    return this.bytes.subarray(this.offset, (this.offset += length));
  }
}

/**
 * @param {number} value
 * @returns {number[]}
 */
function encodeVarint(value) {
  return value < 128 ? [value] : [128 | (value & 127), ...encodeVarint(value >>> 7)];
}

/** @param {ArrayLike<number>[]} parts */
function concatenateBytes(parts) {
  const result = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((offset, part) => (result.set(part, offset), offset + part.length), 0);
  return result;
}

/** @param {Uint8Array} module Must import no globals. */
export function instrumentModule(module) {
  const reader = new Reader(module);
  /** @type {ArrayLike<number>[]} */
  const parts = [reader.readBytes(8)];
  let fuelIndex = 0;
  let pollIndex = 0;
  /** @type {number[]} */
  let parameterCountsByType = [];
  /** @type {number[]} */
  let parameterCounts = [];
  while (!reader.isDone) {
    const id = reader.readByte();
    let content = reader.readBytes(reader.readVarint());
    const section = new Reader(content);
    if (id === SECTION.type) parameterCountsByType = readVector(section, () => readParameterCount(section));
    if (id === SECTION.function)
      parameterCounts = readVector(section, () => parameterCountsByType[section.readVarint()]);
    if (id === SECTION.global) {
      fuelIndex = section.readVarint(); // the fuel global is appended, so existing indices don't change
      content = concatenateBytes([encodeVarint(fuelIndex + 1), section.readBytes(), [I32, 1, ...INITIAL_FUEL, 0x0b]]);
    }
    if (id === SECTION.export) pollIndex = findExportIndex(section, "poll");
    if (id === SECTION.code)
      content = instrumentCode(
        section,
        buildFuelCheck(encodeVarint(fuelIndex), encodeVarint(pollIndex)),
        parameterCounts,
      );
    parts.push([id, ...encodeVarint(content.length)], content);
  }
  return concatenateBytes(parts);
}

/**
 * @param {Reader} section
 * @param {string} exportName
 */
function findExportIndex(section, exportName) {
  for (let remaining = section.readVarint(); remaining > 0; remaining--) {
    const [name, , index] = [section.readBytes(section.readVarint()), section.readByte(), section.readVarint()];
    if (new TextDecoder().decode(name) === exportName) return index;
  }
  throw new Error(`The WebAssembly module doesn't export ${exportName}.`);
}

/**
 * @param {number[]} fuelIndex
 * @param {number[]} pollIndex
 */
function buildFuelCheck(fuelIndex, pollIndex) {
  const get = [0x23, ...fuelIndex];
  const set = [0x24, ...fuelIndex];
  return [
    ...[...get, 0x41, 1, 0x6b, ...set], // fuel -= 1
    ...[...get, 0x45, 0x04, 0x40], // if (fuel == 0) {
    ...[...INITIAL_FUEL, ...set, 0x10, ...pollIndex, 0x0b], // refill; poll() }
  ];
}

/**
 * @param {Reader} reader
 * @param {() => number} readElement
 */
function readVector(reader, readElement) {
  return Array.from({ length: reader.readVarint() }, readElement);
}

/** @param {Reader} section At the start of a function type. */
function readParameterCount(section) {
  section.readByte();
  const parameterTypes = section.readBytes(section.readVarint());
  section.readBytes(section.readVarint());
  return parameterTypes.length;
}

/**
 * Instructions that also load from `address - NULL_BYTES`, which wraps around and traps if `address` is near null.
 * They leave `address` on the operand stack.
 * @param {number[]} scratch The encoded index of an i32 local.
 */
function buildNullCheck(scratch) {
  return [
    ...[0x22, ...scratch, 0x41, ...encodeVarint(NULL_BYTES), 0x6b], // (scratch = address) - NULL_BYTES
    ...[0x2d, 0, 0, 0x1a, 0x20, ...scratch], // i32.load8_u; drop; scratch
  ];
}

/**
 * @param {Reader} section
 * @param {number[]} fuelCheck
 * @param {number[]} parameterCounts By function.
 */
function instrumentCode(section, fuelCheck, parameterCounts) {
  /** @type {ArrayLike<number>[]} */
  const parts = [encodeVarint(section.readVarint())];
  for (const parameterCount of parameterCounts) {
    const code = instrumentFunction(new Reader(section.readBytes(section.readVarint())), fuelCheck, parameterCount);
    parts.push(encodeVarint(code.length), code);
  }
  return concatenateBytes(parts);
}

/**
 * @param {Reader} body
 * @param {number[]} fuelCheck
 * @param {number} parameterCount
 */
function instrumentFunction(body, fuelCheck, parameterCount) {
  const groupCount = body.readVarint();
  let copiedEnd = body.offset;
  const copyBytesUpTo = (/** @type {number} */ end) => body.bytes.subarray(copiedEnd, (copiedEnd = end));
  let localCount = parameterCount;
  for (let group = 0; group < groupCount; group++, body.readByte()) localCount += body.readVarint();
  const nullCheck = buildNullCheck(encodeVarint(localCount));
  /** @type {ArrayLike<number>[]} */
  const pieces = [encodeVarint(groupCount + 1), copyBytesUpTo(body.offset), [1, I32], fuelCheck];
  while (!body.isDone) {
    const start = body.offset;
    const opcode = skipInstruction(body);
    if (opcode === LOOP) pieces.push(copyBytesUpTo(body.offset), fuelCheck);
    // A large offset is a global's address, and the operand is then only an index.
    const isLoad = LOADS.first <= opcode && opcode <= LOADS.last;
    if (isLoad && readOffset(body.bytes.subarray(start)) < NULL_BYTES) pieces.push(copyBytesUpTo(start), nullCheck);
  }
  return concatenateBytes([...pieces, copyBytesUpTo(body.offset)]);
}

/** @param {Uint8Array} load The opcode, the alignment, and the offset. */
function readOffset(load) {
  const reader = new Reader(load);
  reader.readByte();
  reader.readVarint();
  return reader.readVarint();
}

/** @param {Reader} body */
function skipInstruction(body) {
  const opcode = body.readByte();
  if (opcode === 0x43 || opcode === 0x44) body.readBytes(opcode === 0x43 ? 4 : 8); // a float
  for (let remaining = countImmediates(opcode, body); remaining > 0; remaining--) body.readVarint();
  return opcode;
}

/**
 * @param {number} opcode
 * @param {Reader} body
 */
function countImmediates(opcode, body) {
  const isOpcodeInRange = (/** @type {number} */ first, /** @type {number} */ last) =>
    first <= opcode && opcode <= last;
  if (opcode === 0x0e) return body.readVarint() + 1; // br_table
  if (opcode === 0xfc) return [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1][body.readVarint()]; // conversions, and bulk memory
  if (opcode === 0x11 || isOpcodeInRange(0x28, 0x3e)) return 2; // an indirect call, a load or a store
  // Blocks, branches and calls.
  if (isOpcodeInRange(0x02, 0x04) || (isOpcodeInRange(0x0c, 0x10) && opcode !== 0x0f)) return 1;
  // Variables, the memory's size, and integers.
  if (isOpcodeInRange(0x20, 0x24) || isOpcodeInRange(0x3f, 0x42)) return 1;
  if (opcode <= 0xc4) return 0;
  throw new Error(`The WebAssembly module has an unsupported opcode: ${opcode}.`);
}
