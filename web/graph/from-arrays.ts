import { invalidGraph } from "../base/errors.js";
import { toId } from "../base/ids.js";
import { LIMITS } from "../base/limits.js";
import { show } from "../base/messages.js";
import { runSync } from "../base/scheduler.js";
import type { GraphArrays } from "../options/graph.js";
import { GraphBuilder } from "./builder.js";
import type { GraphData } from "./data.js";
import { isWeight, weightProblem } from "./weights.js";

/** `call` names the public function in errors. */
export function graphFromArrays(arrays: GraphArrays, call: string): GraphData {
  const { sources, targets, weights, ids, types, directed = false } = arrays;
  for (const [name, { length }] of Object.entries({ targets, weights: weights ?? targets })) {
    if (length !== sources.length)
      throw invalidGraph(call, `there are ${length} ${name} for ${sources.length} sources`);
  }
  const builder = new GraphBuilder();
  for (const [row, id] of (ids ?? []).entries()) {
    if (builder.node(toId(id, `${call}, ids`)) !== row) throw invalidGraph(call, `the id ${show(id)} appears twice`);
  }
  const limit = ids?.length ?? LIMITS.nodes;
  const node = (value: number, edge: number) => {
    if (!Number.isInteger(value) || value < 0 || value >= limit) {
      throw invalidGraph(
        call,
        `edge ${edge} has ${show(value)}, not a node number below ${limit}. For ids use Graph.fromEdges`,
      );
    }
    while (builder.ids.length <= value) builder.node(String(builder.ids.length));
    return value;
  };
  for (let edge = 0; edge < sources.length; edge++) {
    const weight = weights?.[edge];
    if (weights && !isWeight(weight)) throw invalidGraph(call, `in edge ${edge}, ${weightProblem(weight)}`);
    builder.edge(node(sources[edge], edge), node(targets[edge], edge), weight);
  }
  if (types && types.length !== builder.ids.length) {
    throw invalidGraph(call, `there are ${types.length} types for ${builder.ids.length} nodes`);
  }
  return { ...runSync(builder.build(directed)), types: types && Array.from(types, String) };
}
