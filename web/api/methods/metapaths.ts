/** Reading and checking metapaths. */
import { EmbeddingError, invalidOption, invalidValue } from "../../base/errors.js";
import { listNames, show } from "../../base/messages.js";
import { type Coroutine, inSlices, runAsync } from "../../base/scheduler.js";
import { concatArrays } from "../../base/typed-arrays.js";
import { findName } from "../../graph/attributes.js";
import type { Graph } from "../../model/graph.js";
import type { Metapath } from "../options/walks.js";

type GivenMetapaths = string | readonly Metapath[] | undefined;

const MAX_TYPES = 256;
const MAX_DEFAULT_PATHS = 64;
export const UNTYPED = "The nodes have no types. Read the graph with a table of nodes that has a column named type";

/** The numbers of a metapath's types among `names`. */
function readPath(call: string, path: Metapath, names: readonly string[]): number[] {
  const words =
    typeof path === "string" ? path.split(path.includes(">") ? /-?>/ : path.includes("-") ? "-" : "") : path;
  const types = words.map((padded) => {
    const word = padded.trim();
    const exact = findName(names, word);
    const matches =
      exact === undefined ? names.filter((name) => name[0]?.toLowerCase() === word.toLowerCase()) : [exact];
    if (matches.length === 1) return names.indexOf(matches[0]);
    throw invalidOption(
      call,
      `in the metapath ${show(String(path))}, ${show(word)} is not one type. The types are ${listNames(names)}`,
    );
  });
  if (types.length >= 2 && types[0] === types.at(-1)) return types;
  const closed = [...types, ...(types.length > 1 ? types.toReversed().slice(1) : types)].map((type) => names[type]);
  throw invalidOption(
    call,
    `the metapath ${show(String(path))} must end on the type that it starts on, as ${show(closed.join("-"))} does`,
  );
}

function* forEachArc({ sources, targets }: Graph, visit: (from: number, to: number) => void): Coroutine<void> {
  yield* inSlices(sources.length, (start, end) => {
    for (let edge = start; edge < end; edge++) {
      visit(sources[edge], targets[edge]);
      visit(targets[edge], sources[edge]);
    }
  });
}

/** The metapath A-B-A for every two types A and B that an edge joins. */
function* defaultPaths(call: string, graph: Graph, types: Uint32Array): Coroutine<number[][]> {
  const pairs = new Set<number>();
  yield* forEachArc(graph, (from, to) => pairs.add(types[from] * MAX_TYPES + types[to]));
  if (pairs.size === 0) throw new EmbeddingError("INVALID_GRAPH", "The graph has no edge for a metapath to follow.");
  if (pairs.size > MAX_DEFAULT_PATHS)
    throw invalidOption(call, `edges join ${pairs.size} pairs of types. Choose some with metapaths`);
  return [...pairs]
    .sort((a, b) => a - b)
    .map((pair) => [Math.floor(pair / MAX_TYPES), pair % MAX_TYPES, Math.floor(pair / MAX_TYPES)]);
}

/** The first step of `path` that no walk can take, or 0 if one gets to its end. */
function* blockedStep(graph: Graph, types: Uint32Array, path: number[]): Coroutine<number> {
  let here = Uint8Array.from(types, (type) => Number(type === path[0]));
  for (let step = 1; step < path.length; step++) {
    const next = new Uint8Array(types.length);
    yield* forEachArc(graph, (from, to) => {
      if (here[from] && types[to] === path[step]) next[to] = 1;
    });
    if (!next.includes(1)) return step;
    here = next;
  }
  return 0;
}

function* packed(lists: Uint32Array[]) {
  let end = 0;
  return {
    nodes: yield* concatArrays(Uint32Array, lists),
    offsets: Uint32Array.of(0, ...lists.map(({ length }) => (end += length))),
  };
}

/**
 * The graph's types or, failing those, its only node attribute, since a table of two columns without a header cannot
 * say that it holds types. Unless metapaths say that it does, one with many values, such as a name, is passed over.
 */
export function typesOf({ types, attributes }: Graph, given: GivenMetapaths): readonly string[] | undefined {
  const columns = Object.values(attributes);
  if (types || columns.length !== 1) return types;
  const values = Array.from(columns[0], (type) => String(type ?? ""));
  const { size } = new Set(values);
  return given !== undefined || (size <= MAX_TYPES && size < values.length) ? values : undefined;
}

function* plan(call: string, graph: Graph, given: GivenMetapaths, startNodes: Uint32Array | undefined) {
  const typeNames = typesOf(graph, given);
  if (given !== undefined && !typeNames) throw invalidOption(call, `metapaths cannot be followed. ${UNTYPED}`);
  const names = [...new Set(typeNames ?? ["node"])];
  if (names.length > MAX_TYPES)
    throw invalidOption(call, `the nodes have ${names.length} types, and at most ${MAX_TYPES} can be used`);
  const numbers = new Map(names.map((name, number) => [name, number]));
  const types = Uint32Array.from(graph.ids, (_, row) => numbers.get(typeNames?.[row] ?? "node")!);

  // A list of single type names is one metapath, not several.
  const list = typeof given === "string" ? given.split(",") : given;
  const isOne = list?.every((item) => typeof item === "string" && findName(names, item) !== undefined);
  const paths = (isOne ? [list as string[]] : list)?.map((path) => readPath(call, path, names));
  for (const path of paths ?? []) {
    const step = yield* blockedStep(graph, types, path);
    if (step === 0) continue;
    const words = path.map((type) => names[type]);
    throw invalidOption(
      call,
      `the graph cannot follow the metapath ${show(words.join("-"))}: no edge takes step ${step}, from ${show(words[step - 1])} to ${show(words[step])}`,
    );
  }
  const chosen = paths ?? (yield* defaultPaths(call, graph, types));
  const candidates = startNodes ?? types.map((_, row) => row);
  const starts = yield* packed(chosen.map(([first]) => candidates.filter((row) => types[row] === first)));
  if (starts.nodes.length === 0)
    throw invalidValue(call, "startNodes", "must hold a node of a type that a metapath starts on");
  const cycles = yield* packed(chosen.map((path) => Uint32Array.from(path.slice(0, -1))));
  return { types, cycles, starts, names: chosen.map((path) => path.map((type) => names[type])) };
}

/** The metapaths as jobs take them, with their `names`. Throws if the graph cannot follow one. */
export function planMetapaths(
  call: string,
  graph: Graph,
  given: GivenMetapaths,
  signal?: AbortSignal,
  startNodes?: Uint32Array,
) {
  return runAsync(plan(call, graph, given, startNodes), signal);
}
