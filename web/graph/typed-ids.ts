/**
 * Two-mode ids. A node is its type and its name, whether its id is written "1" or "user:1". The full id, `type:name`,
 * finds it in any graph or embedding. When two sets of nodes are merged, the older keeps its ids.
 */

import { invalidInput } from "../base/errors.js";
import { IdIndex } from "../base/ids.js";
import { show } from "../base/messages.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import { type Sides, UNNAMED_SIDES } from "./data.js";

export interface Nodes {
  ids: readonly string[];
  types?: readonly string[];
  sides?: Sides;
}

const hasPrefix = (id: string, type: string) => id[type.length] === ":" && id.startsWith(type);
export const withoutPrefix = (id: string, type: string) => (hasPrefix(id, type) ? id.slice(type.length + 1) : id);
/** The text before the first colon, or "" if there is none. */
export const prefixOf = (id: string) => id.slice(0, Math.max(0, id.indexOf(":")));
export const fullId = (id: string, type: string) => (hasPrefix(id, type) ? id : `${type}:${id}`);

/** Finds nodes among `base` by type and name, and writes new ones' ids as `base` would. */
export class TypedIds {
  readonly #base: Nodes;
  readonly #index: IdIndex;
  readonly #types: ReadonlySet<string>;
  readonly #arePrefixed: boolean;
  readonly #newIds = new Set<string>();

  /** `types` are those that the ids may start with, if `base` has lost its own, as in a word2vec file. */
  constructor(base: Nodes, types: readonly string[] = []) {
    this.#base = base;
    this.#index = new IdIndex(base.ids, base.types);
    this.#types = new Set(base.types ?? types);
    this.#arePrefixed = base.ids.length > 0 && base.ids.every((id) => this.typeIn(id) !== undefined);
  }

  /** The type that `id` starts with, if it is a full id. */
  typeIn(id: string): string | undefined {
    const type = prefixOf(id);
    return type && this.#types.has(type) ? type : undefined;
  }

  find(name: string, type: string): number | undefined {
    const row = this.#index.find(fullId(name, type));
    return this.#base.types || this.#arePrefixed ? row : (row ?? this.#index.find(name));
  }

  /** Call it once for each new node. Among plain ids, only one whose name is taken gets a prefix. */
  newId(name: string, type: string): string {
    const isTaken = this.#arePrefixed || this.#newIds.has(name) || this.#index.find(name) !== undefined;
    this.#newIds.add(name);
    return isTaken ? fullId(name, type) : name;
  }
}

export const areUnnamed = (sides: Sides) => sides.every((side, end) => side === UNNAMED_SIDES[end]);

/** `added`'s nodes as `base` knows them: each one's row there, or -1, and its id and type. */
export interface NodeMatches {
  rows: Int32Array;
  ids: string[];
  types?: readonly string[];
}

/** With `sides`, those are `base`'s names for the two sides of `added`. `call` names the public function in errors. */
export function* matchNodes(call: string, base: Nodes, added: Nodes, sides = added.sides): Coroutine<NodeMatches> {
  const rows = new Int32Array(added.ids.length);
  const ids: string[] = [];
  const types = added.types?.map((type) => sides?.[added.sides!.indexOf(type)] ?? type);
  const typed = types && (base.sides ?? added.sides) && new TypedIds(base, types);
  const plain = new IdIndex(base.ids, base.types);
  const takenBy = new Int32Array(base.ids.length).fill(-1);
  yield* inSlices(
    rows.length,
    (start, end) => {
      for (let node = start; node < end; node++) {
        const id = added.ids[node];
        const name = typed ? withoutPrefix(id, added.types![node]) : id;
        const row = typed ? typed.find(name, types[node]) : plain.find(id);
        rows[node] = row ?? -1;
        ids.push(row !== undefined ? base.ids[row] : typed ? typed.newId(name, types[node]) : id);
        if (row === undefined) continue;
        if (takenBy[row] >= 0) {
          const problem = `the old node ${show(ids[node])} could be ${show(added.ids[takenBy[row]])} or ${show(id)}`;
          const fix = "Start again with prefixIds, or keep the old nodes' types, as an .n2v file does";
          throw invalidInput(call, `${problem}. ${fix}`);
        }
        takenBy[row] = node;
      }
    },
    1 << 12,
  );
  return { rows, ids, types };
}
