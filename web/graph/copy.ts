/** A `Graph`, or what is left of one after `postMessage` or IndexedDB, as the input of `Graph.from`. */

import { InputError } from "../base/input-error.js";
import { show } from "../base/messages.js";
import { isRecord } from "../base/values.js";
import type { FromOptions } from "../options/graph.js";
import { AttributeColumns } from "./attributes.js";
import type { GraphData } from "./data.js";
import { graphFromArrays } from "./from-arrays.js";
import { noWeights } from "./weights.js";

export function isGraphData(input: unknown): input is GraphData {
  return isRecord(input) && Array.isArray(input.ids) && "sources" in input && "targets" in input;
}

/** A checked copy. */
export function copyGraph(data: GraphData, { directed = data.directed, weighted, weight }: FromOptions): GraphData {
  const { ids, sources, targets, types, sides } = data;
  const weights = weighted === false ? undefined : data.weights;
  if ([sources, targets, weights ?? []].some((array) => typeof array?.length !== "number")) {
    const fix = "Store a Graph with structuredClone, postMessage or IndexedDB, which keep typed arrays";
    throw new InputError(`its sources, targets and weights must be arrays, which JSON does not keep. ${fix}`, 0);
  }
  if (weight !== undefined) throw new InputError(`a Graph has no edge attribute ${show(weight)}. Leave out weight`, 0);
  if (weighted && !weights && sources.length > 0) throw noWeights();
  const graph = graphFromArrays({ ids, sources, targets, weights, types, directed: Boolean(directed) }, "Graph.from");

  const attributes = new AttributeColumns();
  for (const [name, column] of Object.entries(data.attributes ?? {})) {
    if (column?.length !== ids.length) throw new InputError(`the attribute ${show(name)} needs a value per node`, 0);
    attributes.declare(name);
    for (let row = 0; row < ids.length; row++) attributes.set(row, name, column[row]);
  }
  return {
    ...graph,
    weights: graph.weights ?? (weights && new Float64Array()),
    sides: types && sides && [sides[0], sides[1]],
    attributes: attributes.finish(ids.length),
    origin: { ...graph.origin, ...structuredClone(data.origin) },
  };
}
