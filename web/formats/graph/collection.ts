/** TU collections (Morris et al., 2020): many small graphs in DS_A.txt, DS_graph_indicator.txt and so on. */
import { fileSystem } from "#files";
import { invalidInput } from "../../base/errors.js";
import { InputError } from "../../base/input-error.js";
import { show } from "../../base/messages.js";
import { type Coroutine, immediate, runAsync } from "../../base/scheduler.js";
import { isIterable } from "../../base/values.js";
import { GraphBuilder } from "../../graph/builder.js";
import { Graph } from "../../model/graph.js";
import { splitText } from "../../tables/dialect.js";
import { isInteger, NumberParser } from "../../tables/numbers.js";
import { RowScanner } from "../../tables/row-scanner.js";
import { type ReadRun, readAllBytes, reporter, withSource } from "../io/source.js";
import { type Head, readText } from "../io/text.js";
import { nodeNumber } from "./matrix-graph.js";

/** The result of `readGraphCollection`. */
export interface GraphCollection {
  /**
   * The graphs. They have the node attributes `label` (text) and `features` (numbers) if the collection provides them.
   */
  graphs: Graph[];
  /** Each graph's class, if the collection has classes. */
  labels?: string[];
}

const CALL = "readGraphCollection";
const PART = /(?:^|[/\\])[^./\\][^/\\]*?_(A|graph_indicator|graph_labels|node_labels|node_attributes)\.txt(?:\.gz)?$/;

/** The inputs by file name. */
async function filesOf(input: unknown, run: ReadRun): Promise<Map<string, unknown>> {
  const folder = typeof input === "string" || input instanceof URL ? await fileSystem?.list(input) : undefined;
  const list = folder ?? (isIterable(input) && !ArrayBuffer.isView(input) ? [...input] : undefined);
  if (list && list.length !== 1) return new Map(list.map((file) => [(file as File)?.name ?? String(file), file]));
  return withSource(CALL, list ? list[0] : input, { signal: run.signal }, async (source) => {
    if (source.head[0] !== "P".charCodeAt(0))
      throw new InputError("expected a TU collection's folder, zip archive or list of files", 0);
    return (await import("../io/zip.js")).unzip(await readAllBytes(source, run.signal), PART, run.signal);
  });
}

/** The edge file states no length. It lists each edge both ways, so truncation shows in its last graphs. */
function checkComplete(graphs: readonly Graph[], name: string): void {
  const isMirrored = ({ sources, targets, origin }: Graph) =>
    origin.mergedRepeats >= sources.filter((source, edge) => source !== targets[edge]).length;
  const last = graphs.findLastIndex(({ sources }) => sources.length > 0);
  const edgeless = graphs.slice(last + 1).filter(({ ids }) => ids.length > 1).length;
  if (edgeless > 1 || (last > 0 && isMirrored(graphs[0]) && !isMirrored(graphs[last]))) {
    throw new InputError(
      `the edges stop in graph ${last + 1} of ${graphs.length}. Is the file cut short?`,
    ).toEmbeddingError(name);
  }
}

/** Reads rows of numbers, each as long as the first. */
function featureReader(): (row: RowScanner) => number[] {
  const numbers = new NumberParser();
  let width: number | undefined;
  return (row) => {
    width ??= row.count;
    if (row.count !== width) throw new InputError(`this node has ${row.count} attributes, but the first has ${width}`);
    return Array.from({ length: width }, (_, index) => {
      const value = numbers.in(row, index);
      if (!Number.isFinite(value)) throw new InputError(`the attribute ${show(row.field(index))} is not a number`);
      return value;
    });
  };
}

export async function readGraphCollection(input: unknown, run: ReadRun): Promise<GraphCollection> {
  const { signal } = run;
  const report = reporter("reading", run);
  const files = [...(await filesOf(input, run))];
  const numbers = new NumberParser();

  /** Reads one of the files, one value per row. `count` is how many rows it must have. */
  async function read<T>(part: string, parse: (row: RowScanner) => T, count?: number): Promise<T[] | undefined> {
    const found = files.filter(([name]) => PART.exec(name)?.[1] === part);
    if (found.length > 1 || (found.length === 0 && count === undefined)) {
      const problem = `expected one file named like DS_${part}.txt, but there are ${found.length}`;
      throw invalidInput(CALL, problem);
    }
    if (found.length === 0) return undefined;
    const values: T[] = [];
    const finish = () => {
      if (values.length !== (count ?? values.length))
        throw new InputError(`it has ${values.length} rows, not ${count}`, 0);
      return immediate(values);
    };
    const parserFor = (head: Head) =>
      new RowScanner(splitText(head, { comments: false, kind: "graph" }).dialect!, (row) =>
        values.push(parse(row)),
      ).parser(finish);
    const [name, file] = found[0];
    return withSource(CALL, file, { signal }, (source) => readText(source, { signal }, parserFor), name);
  }

  const builders: GraphBuilder[] = [];
  /** For each graph, its nodes' positions in the files. */
  const members: number[][] = [];
  const rows: number[] = [];
  report(0);
  const graphOf = (await read("graph_indicator", (row) => {
    const graph = Number(row.from(0)) - 1;
    if (!isInteger(row.from(0)) || graph < 0 || graph > builders.length) {
      throw new InputError(`expected a graph's number from 1 to ${builders.length + 1}, not ${show(row.from(0))}`);
    }
    builders[graph] ??= new GraphBuilder();
    members[graph] ??= [];
    members[graph].push(rows.length);
    rows.push(builders[graph].node(String(rows.length + 1)));
    return graph;
  }))!;
  report(0.2);
  await read("A", (row) => {
    const [source, target] = [nodeNumber(row, 0, numbers, rows.length), nodeNumber(row, 1, numbers, rows.length)];
    if (graphOf[source] !== graphOf[target]) throw new InputError("this edge joins nodes of two different graphs");
    builders[graphOf[source]].edge(rows[source], rows[target]);
  });
  report(0.7);
  const labels = await read("graph_labels", (row) => row.from(0), builders.length);
  const label = await read("node_labels", (row) => row.from(0), rows.length);
  const features = await read("node_attributes", featureReader(), rows.length);

  function* build(): Coroutine<Graph[]> {
    const graphs: Graph[] = [];
    for (const [at, builder] of builders.entries()) {
      const data = yield* builder.build(false);
      const columns = Object.entries({ label, features }).filter(([, column]) => column);
      const attributes = Object.fromEntries(
        columns.map(([name, column]) => [name, members[at].map((node) => column![node])]),
      );
      graphs.push(new Graph({ ...data, attributes, origin: { format: "tu", ...data.origin } }));
    }
    return graphs;
  }
  const graphs = await runAsync(build(), signal);
  checkComplete(graphs, files.find(([name]) => PART.exec(name)?.[1] === "A")![0]);
  report(1);
  return { graphs, labels };
}
