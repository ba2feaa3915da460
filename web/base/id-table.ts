import { EmbeddingError } from "./errors.js";
import { LIMITS } from "./limits.js";

const ZERO = 48;
const MAX_DIGITS = 9;
/** Longer slices keep the whole text that they were cut from alive, in V8. */
const MAX_COPIED_SLICE = 12;
/** Stops a crafted file from forcing collisions. It changes slots but not rows, so results do not depend on it. */
const SALT = (Math.random() * 2 ** 32) | 0;

/** A small whole number, written the plain way, is its own key. Any other id has a negative hash. */
function keyOf(text: string, start: number, end: number): number {
  if (end - start === 1 || (end > start && end - start <= MAX_DIGITS && text.charCodeAt(start) !== ZERO)) {
    let value = 0;
    let at = start;
    for (; at < end; at++) {
      const digit = text.charCodeAt(at) - ZERO;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    if (at === end) return value;
  }
  let hash = SALT;
  for (let at = start; at < end; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return hash | (1 << 31);
}

/**
 * Numbers ids in order of first appearance. Unlike a `Map`, it looks up a stretch of a text without making a string
 * of it, and grows without a long pause. `slots` is an open-addressed table of pairs: key, row + 1.
 */
export class IdTable {
  readonly ids: string[];
  #slots = new Int32Array(2 << 3);
  /** Row + 1 of the small numbers that `add` has met since the table grew. It fits a cache far better than `slots`. */
  #byNumber = new Int32Array(0);
  #shift = 32 - 3;
  #count = 0;

  /** Tables that share `ids` number their entries together but keep them apart. */
  constructor(ids: string[] = []) {
    this.ids = ids;
  }

  /** The row of `id`, or -1. */
  find(id: string): number {
    return this.#slots[this.#slotOf(keyOf(id, 0, id.length), id, 0, id.length) + 1] - 1;
  }

  /** The row of the id `text.slice(start, end)`, which is added if it is new. */
  add(text: string, start = 0, end = text.length): number {
    const key = keyOf(text, start, end);
    const isSmall = key >= 0 && key < this.#byNumber.length;
    if (isSmall && this.#byNumber[key] !== 0) return this.#byNumber[key] - 1;
    const slot = this.#slotOf(key, text, start, end);
    const entry = this.#slots[slot + 1] || this.#insert(slot, key, text.slice(start, end));
    if (isSmall) this.#byNumber[key] = entry;
    return entry - 1;
  }

  #home(key: number): number {
    const mixed = Math.imul(key ^ SALT, 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> this.#shift) << 1;
  }

  #slotOf(key: number, text: string, start: number, end: number): number {
    const slots = this.#slots;
    for (let slot = this.#home(key); ; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot + 1] === 0) return slot;
      if (slots[slot] === key && (key >= 0 || this.ids[slots[slot + 1] - 1] === text.slice(start, end))) return slot;
    }
  }

  #insert(slot: number, key: number, id: string): number {
    if (this.ids.length === LIMITS.nodes) {
      throw new EmbeddingError("LIMIT_EXCEEDED", `There are more than ${LIMITS.nodes} nodes, which is the limit.`);
    }
    this.#slots[slot] = key;
    this.#slots[slot + 1] = this.ids.push(id.length > MAX_COPIED_SLICE ? ` ${id}`.slice(1) : id);
    if (++this.#count * 4 > this.#slots.length) this.#grow();
    return this.ids.length;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    this.#slots = slots;
    this.#byNumber = new Int32Array(old.length);
    this.#shift--;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = this.#home(old[from]);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
