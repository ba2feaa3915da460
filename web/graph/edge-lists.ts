/** Lists of `[source, target, weight?]`, as a graph of their own or added to one. */

import { invalidGraph } from "../base/errors.js";
import { IdIndex, isId, type NodeId, toId } from "../base/ids.js";
import { show } from "../base/messages.js";
import { runSync } from "../base/scheduler.js";
import { concatArrays } from "../base/typed-arrays.js";
import { isIterable } from "../base/values.js";
import type { FromEdgesOptions } from "../options/graph.js";
import { withPrefixes } from "./attributes.js";
import { GraphBuilder } from "./builder.js";
import { type EdgeArrays, type GraphData, UNNAMED_SIDES } from "./data.js";
import { mergeEdges } from "./merge-edges.js";
import { areUnnamed, fullId, matchNodes, TypedIds, withoutPrefix } from "./typed-ids.js";
import { isWeight, weightProblem, weightsOrOnes } from "./weights.js";

/** An edge as `[source, target]` or `[source, target, weight]`. */
export type Edge = readonly [source: NodeId, target: NodeId, weight?: number] | readonly NodeId[];

const WITH_EDGES = "withEdges";
/** The type of a new node in a graph with types, where nothing tells which. */
const UNKNOWN_TYPE = "node";

function requireList(call: string, edges: Iterable<Edge>): Iterable<Edge> {
  if (isIterable(edges)) return edges;
  throw invalidGraph(call, `expected a list of [source, target, weight?], not ${show(edges)}`);
}

function forEachEdge(
  call: string,
  edges: Iterable<Edge>,
  add: (source: string, target: string, weight?: number) => void,
) {
  let number = 0;
  for (const edge of edges) {
    if (!Array.isArray(edge) || edge.length > 3 || !isId(edge[0]) || !isId(edge[1])) {
      throw invalidGraph(call, `edge ${number} must be [source, target, weight?], with strings or numbers as ids`);
    }
    const weight: unknown = edge[2];
    if (weight !== undefined && !isWeight(weight))
      throw invalidGraph(call, `in edge ${number}, ${weightProblem(weight)}`);
    add(String(edge[0]), String(edge[1]), weight);
    number++;
  }
}

export function graphFromEdges(edges: Iterable<Edge>, options: FromEdgesOptions): GraphData {
  const call = "Graph.fromEdges";
  const { directed = false, nodes = [], bipartite = options.sides !== undefined, sides = UNNAMED_SIDES } = options;
  const builder = new GraphBuilder(bipartite ? sides : undefined);
  const list = bipartite ? [...requireList(call, edges)] : requireList(call, edges);
  const endsAt = (end: number) => new Set(bipartite ? Array.from(list, (edge) => String(edge?.[end])) : []);
  const [sources, targets] = [endsAt(0), endsAt(1)];
  for (const node of nodes) {
    const id = toId(node, `${call}, nodes`);
    (targets.has(id) && !sources.has(id) ? builder.targetIds : builder.sourceIds).add(id);
  }
  forEachEdge(call, list, (source, target, weight) =>
    builder.edge(builder.node(source), builder.targetIds.add(target), weight),
  );
  return withPrefixes(runSync(builder.build(directed)), options);
}

/** `graph` with `more` edges after its own. `ids` and `types` are those of the new nodes. */
function extended(graph: GraphData, ids: string[], types: string[], more: EdgeArrays): GraphData {
  const parts = [graph, more];

  const records = {
    sources: runSync(concatArrays(Uint32Array, [graph.sources, more.sources])),
    targets: runSync(concatArrays(Uint32Array, [graph.targets, more.targets])),
    weights: (graph.weights ?? more.weights) && runSync(concatArrays(Float64Array, parts.map(weightsOrOnes))),
  };
  const { sources, targets, weights } = runSync(mergeEdges(records, graph.ids.length + ids.length, graph.directed));
  const gaps = ids.map(() => undefined);
  const columns = Object.entries(graph.attributes ?? {}).map(([name, column]) => [name, column.concat(gaps)]);
  const nodes = {
    ids: graph.ids.concat(ids),
    types: graph.types?.concat(types),
    attributes: Object.fromEntries(columns),
  };
  return { ...graph, ...nodes, sources, targets, weights };
}

export function withEdgeList(graph: GraphData, edges: Iterable<Edge>): GraphData {
  const { sides, directed } = graph;
  const index = new IdIndex(graph.ids, graph.types);
  const typed = graph.types && new TypedIds(graph);
  const [ids, types] = [[] as string[], [] as string[]];
  const newRows = new Map<string, number>();
  /** Outside two-mode data a node has no `side`, and a new one keeps its id as written. */
  const rowOf = (id: string, side?: string) => {
    const type = typed?.typeIn(id) ?? side ?? UNKNOWN_TYPE;
    const key = side === undefined ? id : fullId(id, type);
    let row = newRows.get(key) ?? index.find(key);
    if (row === undefined) {
      row = graph.ids.length + ids.length;
      newRows.set(key, row);
      ids.push(side === undefined ? id : typed!.newId(withoutPrefix(id, type), type));
      types.push(type);
    }
    return row;
  };
  const isOfType = (id: string, type: string) => graph.types![index.find(id) ?? -1] === type;

  const [sources, targets, weights] = [[] as number[], [] as number[], [] as number[]];
  let isWeighted = false;
  forEachEdge(WITH_EDGES, requireList(WITH_EDGES, edges), (source, target, weight) => {
    const isBackwards = sides && !directed && isOfType(source, sides[1]) && isOfType(target, sides[0]);
    const ends = [source, target].map((id, end) => rowOf(id, isBackwards ? undefined : sides?.[end]));
    isWeighted ||= weight !== undefined;
    if (weight === 0) return;
    sources.push(ends[isBackwards ? 1 : 0]);
    targets.push(ends[isBackwards ? 0 : 1]);
    weights.push(weight ?? 1);
  });
  return extended(graph, ids, types, {
    sources: Uint32Array.from(sources),
    targets: Uint32Array.from(targets),
    weights: isWeighted ? Float64Array.from(weights) : undefined,
  });
}

/** `graph` with the nodes, edges and attributes of `batch`, whose values replace older ones. */
export function withGraph(graph: GraphData, batch: GraphData): GraphData {
  if (graph.directed && !batch.directed && batch.sources.length > 0) {
    throw invalidGraph(
      WITH_EDGES,
      "the graph is directed, but the added one is not. Make both with directed set to true",
    );
  }
  const isTwoMode = graph.sides && !batch.types && batch.sources.length > 0;
  if (isTwoMode && batch.ids.some((id) => !graph.sides!.some((side) => id.startsWith(`${side}:`)))) {
    throw invalidGraph(
      WITH_EDGES,
      "the graph is two-mode, but the added one is not. Make both with bipartite set to true",
    );
  }
  const isByPosition = graph.sides && batch.sides && (areUnnamed(graph.sides) || areUnnamed(batch.sides));
  const matches = runSync(matchNodes(WITH_EDGES, graph, batch, isByPosition ? graph.sides : batch.sides));
  const typed = graph.types && new TypedIds(graph);
  const [ids, types] = [[] as string[], [] as string[]];
  const rows = matches.rows.map((row, node) => {
    if (row >= 0) return row;
    types.push(matches.types?.[node] ?? typed?.typeIn(matches.ids[node]) ?? UNKNOWN_TYPE);
    return graph.ids.length + ids.push(matches.ids[node]) - 1;
  });
  const [sources, targets] = [batch.sources, batch.targets].map((ends) => ends.map((node) => rows[node]));
  const whole = extended(graph, ids, types, { sources, targets, weights: batch.weights });
  const attributes = new Map(Object.entries(whole.attributes!));
  for (const [name, column] of Object.entries(batch.attributes ?? {})) {
    const values = Array.from(attributes.get(name) ?? { length: whole.ids.length });
    for (const [node, row] of rows.entries()) values[row] = column[node] ?? values[row];
    attributes.set(name, values as typeof column);
  }
  return { ...whole, attributes: Object.fromEntries(attributes) };
}
