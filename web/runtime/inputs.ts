/** The model's types as jobs take them. Ids stay on the caller's side. */
import type { Graph } from "../model/graph.js";

export function edgeListOf({ ids, directed, sources, targets, weights = new Float64Array() }: Graph) {
  return { nodeCount: ids.length, directed, sources, targets, weights };
}

/** Each node's type as a number, in order of first appearance. It is empty if the graph has no types. */
export function typeNumbersOf({ types = [] }: Graph): Uint32Array {
  const numbers = new Map([...new Set(types)].map((type, number) => [type, number]));
  return Uint32Array.from(types, (type) => numbers.get(type)!);
}
