/** A `Graph`, or what is left of one after `postMessage` or IndexedDB, as the input of `Graph.from`. */
import type { FromOptions } from "../options/graph.js";
import { show } from "./errors.js";
import { Fault } from "./fault.js";
import { graphFromArrays } from "./graph-arrays.js";
import { AttributeColumns } from "./graph-attributes.js";
import type { GraphData } from "./graph-builder.js";
import { isItem } from "./graph-lists.js";
import { noWeights } from "./graph-records.js";

export function isGraphData(input: unknown): input is GraphData {
  return isItem(input) && Array.isArray(input.ids) && "sources" in input && "targets" in input;
}

/** A checked copy. */
export function copyGraph(data: GraphData, { directed = data.directed, weighted, weight }: FromOptions): GraphData {
  const { ids, sources, targets, types, sides } = data;
  const weights = weighted === false ? undefined : data.weights;
  if ([sources, targets, weights ?? []].some((array) => typeof array?.length !== "number")) {
    const fix = "Store a Graph with structuredClone, postMessage or IndexedDB, which keep typed arrays";
    throw new Fault(`its sources, targets and weights must be arrays, which JSON does not keep. ${fix}`, 0);
  }
  if (weight !== undefined) throw new Fault(`a Graph has no edge attribute ${show(weight)}. Leave out weight`, 0);
  if (weighted && !weights && sources.length > 0) throw noWeights();
  const graph = graphFromArrays({ ids, sources, targets, weights, types, directed: Boolean(directed) }, "Graph.from");

  const attributes = new AttributeColumns();
  for (const [name, column] of Object.entries(data.attributes ?? {})) {
    if (column?.length !== ids.length) throw new Fault(`the attribute ${show(name)} needs a value per node`, 0);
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
