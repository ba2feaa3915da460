/** What the state's files hold. Each is read again only when its entry changes. */
import {
  type Embedding,
  EmbeddingError,
  type Graph,
  type LabelTable,
  type OptionValues,
  type RunOptions,
  readEmbedding,
  readGraph,
  readLabels,
} from "node2vec-wasm";
import { football, karate, lesMiserables } from "node2vec-wasm/datasets";
import { Derived, type Outcome } from "./derived.js";
import { type Entry, type Role, withRole } from "./files.js";
import type { State } from "./state.js";

export interface Data {
  graph?: Graph;
  labels?: LabelTable;
  features?: Embedding;
  vectors?: Embedding;
  /** Whether all that the vectors depend on has been read. */
  isComplete: boolean;
  outcomes: Partial<Record<Role, Outcome<unknown>>>;
}

/** Marks the error of a table of nodes, which is read in one call with the edges. */
class NodesError extends EmbeddingError {}

const reader = <T>() => new Derived<T>({ isOptional: false });
const graph = reader<Graph>();
const labels = reader<LabelTable>();
const vectors = { features: reader<Embedding>(), vectors: reader<Embedding>() };

/** A table beside the edges is in their encoding, unless it is given its own. */
export function optionsOf(files: readonly Entry[], { role, options }: Entry): OptionValues {
  const encoding = withRole(files, "edges")?.options.encoding;
  return encoding && (role === "nodes" || role === "labels") ? { encoding, ...options } : options;
}

/** The options of `readGraph`, but for `nodes`. */
export function graphOptions(edges: Entry, nodes: Entry | undefined): OptionValues {
  const { typeAttribute, ...nodeOptions } = nodes?.options ?? {};
  return {
    ...edges.options,
    ...(typeAttribute && { typeAttribute }),
    ...(Object.keys(nodeOptions).length > 0 && { nodeOptions }),
  };
}

async function loadGraph(edges: Entry, nodes: Entry | undefined, run: RunOptions): Promise<Graph> {
  try {
    return await readGraph(edges.file, { ...graphOptions(edges, nodes), nodes: nodes?.file, ...run });
  } catch (error) {
    if (!nodes || !(error instanceof EmbeddingError)) throw error;
    // If the edges can be read alone, the error is in the table of nodes.
    await readGraph(edges.file, { ...edges.options, ...run });
    throw new NodesError(error.code, error.problem, { remedies: error.remedies });
  }
}

function loadVectors({ file, options }: Entry, ids: Entry | undefined, run: RunOptions): Promise<Embedding> {
  if (!ids && /\.(npy|projector\.tsv)(\.gz)?$/i.test(file.name)) {
    const example = file.name.replace(/\.npy.*/i, ".ids.txt").replace(/\.tsv.*/i, ".metadata.tsv");
    throw new Error(`${file.name} holds vectors but no ids. Drop the file of ids too, such as ${example}.`);
  }
  return readEmbedding(file, { ...options, ids: ids?.file, ...run });
}

/** Labels of another graph are an error in their file, and leave the picture as it is. */
function matched(outcome: Outcome<LabelTable>, nodes: Graph | Embedding | undefined): Outcome<LabelTable> {
  const { value } = outcome;
  if (!value || !nodes || nodes.ids.length === 0) return outcome;
  for (const id of value.keys()) if (nodes.has(id) || nodes.has(`${value.origin.type}:${id}`)) return outcome;
  const [own] = value.keys();
  const examples = `Their ids look like “${own}”, and the graph's like “${nodes.ids[0]}”`;
  return {
    error: new Error(`The labels name no node. ${examples}. Choose another column as the id, or remove the file.`),
  };
}

export function readData({ dataset, files }: State): Data {
  const [edges, nodes, table] = (["edges", "nodes", "labels"] as const).map((role) => withRole(files, role));
  const ofGraph = graph.of(
    [edges, nodes],
    edges && (({ signal, onProgress }) => loadGraph(edges, nodes, { signal, onProgress })),
  );
  const [ofFeatures, ofVectors] = (["features", "vectors"] as const).map((role) => {
    const entry = withRole(files, role);
    const ids = role === "vectors" || !withRole(files, "vectors") ? withRole(files, "ids") : undefined;
    return vectors[role].of(
      [entry, ids],
      entry && (({ signal, onProgress }) => loadVectors(entry, ids, { signal, onProgress })),
    );
  });
  const read = labels.of(
    [table, edges?.options.encoding],
    table && (({ signal }) => readLabels(table.file, { ...optionsOf(files, table), signal })),
  );
  const ofLabels = matched(read, ofGraph.value ?? ofVectors.value);
  const outcomes: Data["outcomes"] = {
    [ofGraph.error instanceof NodesError ? "nodes" : "edges"]: ofGraph,
    labels: ofLabels,
    features: ofFeatures,
    vectors: ofVectors,
  };
  const isRead = (role: Role) => !withRole(files, role) || outcomes[role]?.value !== undefined;
  return {
    graph: dataset ? { karate, football, lesMiserables }[dataset] : ofGraph.value,
    labels: ofLabels.value,
    features: ofFeatures.value,
    vectors: ofVectors.value,
    isComplete:
      Boolean(dataset || edges || ofVectors.value) && (["edges", "features", "vectors"] as const).every(isRead),
    outcomes,
  };
}
