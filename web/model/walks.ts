import { invalidInput } from "../base/errors.js";
import { IdTable } from "../base/id-table.js";
import { isId, toId } from "../base/ids.js";
import { show } from "../base/messages.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import { isIterable } from "../base/values.js";

/** Random walks in flat arrays. Walk `i` is `nodes.subarray(offsets[i], offsets[i + 1])`. */
export interface Walks {
  /** The id of each node. */
  ids: readonly string[];
  /** The nodes of all the walks, one walk after another, as indices into `ids`. */
  nodes: Uint32Array;
  /** Where each walk starts in `nodes`, followed by the length of `nodes`. */
  offsets: Uint32Array;
}

const CALL = "trainOnWalks";

function* checked(walks: Walks): Coroutine<Walks> {
  const { ids, nodes, offsets } = walks;
  if (!Array.isArray(ids) || !(nodes instanceof Uint32Array) || !(offsets instanceof Uint32Array)) {
    throw invalidInput(
      CALL,
      "expected a list of walks, each a list of ids, or the { ids, nodes, offsets } of randomWalks",
    );
  }
  if (offsets[0] !== 0 || offsets.at(-1) !== nodes.length || offsets.some((offset, i) => offset > offsets[i + 1])) {
    throw invalidInput(CALL, "offsets must rise from 0 to the length of nodes");
  }
  yield* inSlices(nodes.length, (start, end) => {
    for (let i = start; i < end; i++)
      if (nodes[i] >= ids.length) throw invalidInput(CALL, `nodes[${i}] is past the end of ids`);
  });
  return walks;
}

function doubled(array: Uint32Array): Uint32Array<ArrayBuffer> {
  const larger = new Uint32Array(2 * array.length);
  larger.set(array);
  return larger;
}

/** Sequences of ids as `Walks`, with ids in order of first appearance. `Walks` are checked and passed through. */
export function* numberWalks(walks: unknown): Coroutine<Walks> {
  if (!isIterable(walks)) return yield* checked((walks ?? {}) as Walks);
  const numbering = new IdTable();
  const offsets = [0];
  let nodes = new Uint32Array(1024);
  let length = 0;
  for (const walk of walks) {
    if (!isIterable(walk)) throw invalidInput(CALL, `walk ${offsets.length - 1} is ${show(walk)}, not a list of ids`);
    for (const id of walk) {
      if (length === nodes.length) nodes = doubled(nodes);
      nodes[length++] = numbering.add(isId(id) ? String(id) : toId(id, `${CALL}, walk ${offsets.length - 1}`));
      if (length % 8192 === 0) yield;
    }
    offsets.push(length);
  }
  return { ids: numbering.ids, nodes: nodes.subarray(0, length), offsets: Uint32Array.from(offsets) };
}
