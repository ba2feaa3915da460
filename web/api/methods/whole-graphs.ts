import type { InferOutput } from "valibot";
import { invalidInput, invalidOption } from "../../base/errors.js";
import { IdTable } from "../../base/id-table.js";
import { IdIndex, type NodeId } from "../../base/ids.js";
import { show } from "../../base/messages.js";
import { type Coroutine, runAsync } from "../../base/scheduler.js";
import { concatArrays } from "../../base/typed-arrays.js";
import { isIterable } from "../../base/values.js";
import { weightsOrOnes } from "../../graph/weights.js";
import type { TrainedEmbedding } from "../../model/embedding.js";
import { type Graph, requireGraph } from "../../model/graph.js";
import { secondsFor } from "../../runtime/cost.js";
import type { embedGraphsSchema } from "../options/graphs.js";
import { skipGramOptions } from "./skip-gram.js";
import { train } from "./training.js";

const CALL = "embedGraphs";

/** The ids of the rows of `graphs`: the caller's `names`, or 0, 1, … */
export function idsFor(call: string, graphs: readonly unknown[], names?: readonly NodeId[]): string[] {
  const ids = (names ?? [...graphs.keys()]).map(String);
  if (ids.length !== graphs.length)
    throw invalidOption(call, `there are ${ids.length} ids for ${graphs.length} graphs`);
  const repeated = new IdIndex(ids).repeated();
  if (repeated !== undefined) throw invalidOption(call, `the id ${show(repeated)} appears twice`);
  return ids;
}

/** The disjoint union of the graphs, and the offset of each graph's first node in it. */
function* sideBySide(graphs: readonly Graph[]) {
  const offsets = new Uint32Array(graphs.length + 1);
  const [sources, targets, weights]: [Uint32Array[], Uint32Array[], Float64Array[]] = [[], [], []];
  for (const [index, graph] of graphs.entries()) {
    const first = offsets[index];
    offsets[index + 1] = first + graph.ids.length;
    sources.push(graph.sources.map((row) => first + row));
    targets.push(graph.targets.map((row) => first + row));
    weights.push(weightsOrOnes(graph));
    yield;
  }
  const edges = {
    nodeCount: offsets[graphs.length],
    directed: false,
    sources: yield* concatArrays(Uint32Array, sources),
    targets: yield* concatArrays(Uint32Array, targets),
    weights: yield* concatArrays(Float64Array, weights),
  };
  return { edges, offsets };
}

/** Every node's label as a number or, on failure, the index of the first graph that lacks the attribute. */
function* numberLabels(graphs: readonly Graph[], name: string): Coroutine<Uint32Array | number> {
  const table = new IdTable();
  const parts: Uint32Array[] = [];
  for (const [index, { ids, types, attributes }] of graphs.entries()) {
    const column = Object.hasOwn(attributes, name) ? attributes[name] : { type: types, id: ids }[name];
    if (!Array.isArray(column)) return index;
    parts.push(Uint32Array.from(column, (label) => table.add(String(label ?? ""))));
    yield;
  }
  return yield* concatArrays(Uint32Array, parts);
}

/** Whether labels are useful across graphs. Nearly unique ones are just names, and a single label says nothing. */
function recur(labels: Uint32Array): boolean {
  const distinct = labels.reduce((most, label) => Math.max(most, label + 1), 0);
  return distinct > 1 && distinct <= labels.length / 2;
}

function* chooseLabels(graphs: readonly Graph[], wanted: string | undefined) {
  for (const nodeLabel of wanted === undefined ? ["label", "type"] : wanted === "degree" ? [] : [wanted]) {
    const labels = yield* numberLabels(graphs, nodeLabel);
    if (typeof labels !== "number" && (wanted !== undefined || recur(labels))) return { nodeLabel, labels };
    if (wanted !== undefined)
      throw invalidOption(CALL, `graph ${labels} has no node attribute ${show(wanted)} for nodeLabel`);
  }
  return { nodeLabel: "degree", labels: new Uint32Array() };
}

export async function embedGraphs(
  input: Iterable<Graph>,
  given: InferOutput<typeof embedGraphsSchema>,
): Promise<TrainedEmbedding> {
  const graphs = isIterable(input) ? Array.from(input, (graph, i) => requireGraph(`${CALL}, graph ${i}`, graph)) : [];
  if (graphs.length === 0) throw invalidInput(CALL, "expected a list of one or more graphs");
  const { ids: names, ...settings } = given;
  const ids = idsFor(CALL, graphs, names);

  const { nodeLabel, labels } = await runAsync(chooseLabels(graphs, given.nodeLabel), given.signal);
  const { edges, offsets } = await runAsync(sideBySide(graphs), given.signal);
  const options = { ...settings, nodeLabel };
  const { pooling, depth, walkLength, walksPerNode } = options;
  const training = { ...options, keepContext: false, snapshots: 1 };
  return train(
    {
      method: "graphs",
      nodes: { ids },
      job: {
        name: CALL,
        args: [edges, offsets, labels, pooling, depth, { walkLength, walksPerNode }, skipGramOptions(training)],
        seconds: secondsFor.skipGram(edges.nodeCount * walksPerNode * walkLength, training),
      },
    },
    options,
  );
}
