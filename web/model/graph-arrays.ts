import { EmbeddingError, show } from "./errors.js";
import { GraphBuilder, type GraphData, isWeight, weightProblem } from "./graph-builder.js";
import { type NodeId, toId } from "./ids.js";
import { LIMITS } from "./limits.js";
import { finish } from "./steps.js";

export interface GraphArrays {
  /** Edge `i` joins the nodes numbered `sources[i]` and `targets[i]`, from 0. */
  sources: ArrayLike<number>;
  targets: ArrayLike<number>;
  weights?: ArrayLike<number>;
  /** Each node's id. By default the nodes are "0", "1", … up to the highest number used. */
  ids?: readonly NodeId[];
  /** Each node's type. */
  types?: readonly string[];
  directed?: boolean;
}

/** `call` names the public function in errors. */
export function graphFromArrays(arrays: GraphArrays, call: string): GraphData {
  const { sources, targets, weights, ids, types, directed = false } = arrays;
  const invalid = (problem: string) => new EmbeddingError("INVALID_GRAPH", `${call}: ${problem}.`);
  for (const [name, { length }] of Object.entries({ targets, weights: weights ?? targets })) {
    if (length !== sources.length) throw invalid(`there are ${length} ${name} for ${sources.length} sources`);
  }
  const builder = new GraphBuilder();
  for (const [row, id] of (ids ?? []).entries()) {
    if (builder.node(toId(id, `${call}, ids`)) !== row) throw invalid(`the id ${show(id)} appears twice`);
  }
  const limit = ids?.length ?? LIMITS.nodes;
  const node = (value: number, edge: number) => {
    if (!Number.isInteger(value) || value < 0 || value >= limit) {
      throw invalid(`edge ${edge} has ${show(value)}, not a node number below ${limit}. For ids use Graph.fromEdges`);
    }
    while (builder.ids.length <= value) builder.node(String(builder.ids.length));
    return value;
  };
  for (let edge = 0; edge < sources.length; edge++) {
    const weight = weights?.[edge];
    if (weights && !isWeight(weight)) throw invalid(`in edge ${edge}, ${weightProblem(weight)}`);
    builder.edge(node(sources[edge], edge), node(targets[edge], edge), weight);
  }
  if (types && types.length !== builder.ids.length) {
    throw invalid(`there are ${types.length} types for ${builder.ids.length} nodes`);
  }
  return { ...finish(builder.build(directed)), types: types && Array.from(types, String) };
}
