import { EmbeddingError, invalidInput } from "./errors.js";
import { show } from "./messages.js";

/** A node's id. Ids are compared as strings, so `1` and `"1"` are the same node, but `"007"` and `"7"` are not. */
export type NodeId = string | number | bigint;

export function isId(value: unknown): value is NodeId {
  return typeof value === "string" || typeof value === "bigint" || Number.isFinite(value);
}

/** `where` names the value's place in the caller's input, for the error. */
export function toId(value: unknown, where: string): string {
  if (isId(value)) return String(value);
  throw invalidInput(where, `${show(value)} is not a node id. Use a string or a number`);
}

/**
 * Finds rows by id or, where nodes have types, by the full id `type:id`. Most graphs are searched a few times or never,
 * so the first searches do without a table.
 */
export class IdIndex {
  readonly #ids: readonly string[];
  readonly #types: readonly string[] | undefined;
  #rows: Map<string, number> | undefined;
  #scansLeft = 32;
  /** The row after the last one found, which is tried first: most loops go through the ids in order. */
  #next = 0;

  constructor(ids: readonly string[], types?: readonly string[]) {
    this.#ids = ids;
    this.#types = types;
  }

  get #table(): Map<string, number> {
    if (!this.#rows) {
      this.#rows = new Map();
      for (let row = 0; row < this.#ids.length; row++) this.#rows.set(this.#ids[row], row);
    }
    return this.#rows;
  }

  #search(id: string): number | undefined {
    if (this.#rows || this.#scansLeft-- <= 0) return this.#table.get(id);
    const row = this.#ids.indexOf(id);
    return row < 0 ? undefined : row;
  }

  #exactly(id: string): number | undefined {
    const row = this.#next < this.#ids.length && this.#ids[this.#next] === id ? this.#next : this.#search(id);
    if (row !== undefined) this.#next = row + 1;
    return row;
  }

  find(id: NodeId): number | undefined {
    const text = typeof id === "string" ? id : isId(id) ? String(id) : undefined;
    if (text === undefined) return undefined;
    const row = this.#exactly(text);
    if (row !== undefined || !this.#types) return row;
    const colon = text.indexOf(":");
    const named = colon > 0 ? this.#exactly(text.slice(colon + 1)) : undefined;
    return named !== undefined && this.#types[named] === text.slice(0, colon) ? named : undefined;
  }

  require(id: NodeId): number {
    const row = this.find(id);
    if (row !== undefined) return row;
    const example = this.#ids.length > 0 ? ` Ids here look like ${show(this.#ids[0])}.` : "";
    throw new EmbeddingError("UNKNOWN_NODE", `There is no node ${show(id)}.${example}`);
  }

  /** The first id that appears twice, if any. */
  repeated(): string | undefined {
    return this.#ids.find((id, row) => this.#table.get(id) !== row);
  }
}
