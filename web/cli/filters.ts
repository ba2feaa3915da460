/** The flags that cut a graph down once it has been read. */
import { EmbeddingError } from "../base/errors.js";
import { Adjacency } from "../graph/adjacency.js";
import { keepNodes } from "../graph/subgraphs.js";
import { Graph } from "../model/graph.js";
import { graphFilterSchema } from "../options/graph.js";
import { type Flags, invalidFlags, parseFlags } from "./flags.js";

/** Checks the flags, and returns what applies them. Each filter that it runs leaves a note in the graph's origin. */
export function graphFilterOf(flags: Flags): (graph: Graph) => Graph {
  const { minWeight, minDegree, largestComponent } = parseFlags("filter", flags, graphFilterSchema);
  return (whole) => {
    let graph = whole;
    const keep = (flag: string, part: Graph) => {
      if (part.sources.length === 0 && graph.sources.length > 0) {
        throw new EmbeddingError("INVALID_INPUT", `${flag} leaves none of the graph's ${graph.sources.length} edges.`);
      }
      const nodes = `${part.ids.length} of ${graph.ids.length} nodes`;
      part.origin.notes.push(`${flag} kept ${nodes} and ${part.sources.length} of ${graph.sources.length} edges.`);
      graph = part;
    };
    if (minWeight !== undefined) {
      if (!graph.weights) throw invalidFlags("--min-weight needs weights, but the graph was read without any.");
      keep(
        `--min-weight ${minWeight}`,
        graph.filterEdges(({ weight }) => weight >= minWeight),
      );
    }
    if (minDegree !== undefined) {
      keep(`--min-degree ${minDegree}`, new Graph(keepNodes(graph, new Adjacency(graph).core(minDegree))));
    }
    if (largestComponent) keep("--largest-component", graph.largestComponent());
    return graph;
  };
}
