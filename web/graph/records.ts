/** Builds a graph from declared nodes and edges with attributes, as GML, GraphML, GEXF and JSON hold them. */

import { DECIMAL } from "../base/decimal.js";
import { addNotes, diagnostic, remedy } from "../base/diagnostics.js";
import { IdTable } from "../base/id-table.js";
import { InputError } from "../base/input-error.js";
import { listNames, show } from "../base/messages.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import type { Duplicates } from "../options/files.js";
import type { FromOptions } from "../options/graph.js";
import { AttributeColumns } from "./attributes.js";
import { GraphBuilder } from "./builder.js";
import { type GraphData, UNNAMED_SIDES } from "./data.js";
import { MixedEdges } from "./mixed-edges.js";
import { badWeight, isWeight, noWeights } from "./weights.js";

export type Fields = Iterable<readonly [name: string, value: unknown]>;

const WEIGHT_NAMES = ["weight", "value"];
const NOT_WEIGHTS = /^(source|target|from|to|id|key|index)$/i;
const MAX_LISTED = 13;
const EDGES_PER_SLICE = 1 << 13;

/** `value` as a number if it is one written as text. */
function numeric(value: unknown): unknown {
  return typeof value === "string" && DECIMAL.test(value.trim()) ? Number(value) : value;
}

const OTHER_WEIGHT = remedy("To use one as the weight", { weight: null });

export const TIMESTAMPS_IGNORED =
  "The graph changes over time. Timestamps were ignored, so it has every edge that ever existed.";

/** The readers of files may also give `weight` as a column's number, which names no attribute. */
export type RecordOptions = Omit<FromOptions, "weight"> & { weight?: string | number; duplicates?: Duplicates };

/** Nodes and edges may come in any order. Rows follow the order in which nodes are declared. */
export class GraphRecords {
  readonly notes: string[] = [];
  readonly #options: RecordOptions;
  readonly #nodes = new IdTable();
  readonly #attributes = new AttributeColumns();
  readonly #ends = new IdTable();
  readonly #edges = { sources: [] as number[], targets: [] as number[], lines: [] as number[] };
  readonly #directions: (boolean | undefined)[] = [];
  /** For each attribute that may be the weight, each edge's value. */
  readonly #weights: Map<string, unknown[]>;
  readonly #spellings = new Map<string, string>();
  readonly #otherNumbers = new Set<string>();
  /** Names that were found to match `NOT_WEIGHTS`. Most files have two on every edge. */
  readonly #passedOver = new Set<string>();

  constructor(options: RecordOptions) {
    this.#options = options;
    const names =
      options.weighted === false ? [] : options.weight === undefined ? WEIGHT_NAMES : [String(options.weight)];
    this.#weights = new Map(names.map((name) => [String(name).toLowerCase(), []]));
  }

  /** Returns the node's row. */
  node(id: string, fields: Fields = []): number {
    const row = this.#nodes.ids.length;
    if (this.#nodes.add(id) !== row) throw new InputError(`the node ${show(id)} is declared twice`);
    for (const [name, value] of fields) this.attribute(row, name, value);
    return row;
  }

  /** -1 if no such node has been declared. */
  rowOf(id: string): number {
    return this.#nodes.find(id);
  }

  attribute(row: number, name: string, value: unknown): void {
    this.#attributes.set(row, name, value);
  }

  /** `directed` is the edge's own direction, if it has one. `line` is 0 where there are no lines. */
  edge(source: string, target: string, fields: Fields, directed: boolean | undefined, line: number): void {
    const edge = this.#directions.push(directed) - 1;
    this.#edges.sources.push(this.#ends.add(source));
    this.#edges.targets.push(this.#ends.add(target));
    this.#edges.lines.push(line);
    for (const [name, value] of fields) {
      if (value === undefined || value === null || value === "" || this.#passedOver.has(name)) continue;
      const column = this.#weights.get(name.toLowerCase());
      if (column) {
        column[edge] = numeric(value);
        this.#spellings.set(name.toLowerCase(), name);
      } else if (typeof value === "number" && this.#otherNumbers.size < MAX_LISTED) {
        (NOT_WEIGHTS.test(name) ? this.#passedOver : this.#otherNumbers).add(name);
      }
    }
  }

  /** `byDefault` is the direction of the edges that have none of their own. */
  *build(byDefault: boolean): Coroutine<GraphData> {
    const { sources, targets, lines } = this.#edges;
    const fail = (edge: number, problem: string) =>
      new InputError(lines[edge] ? problem : `in edge ${edge}, ${problem}`, lines[edge]);
    const isDeclared = this.#nodes.ids.length > 0;
    const builder = new GraphBuilder(this.#options.bipartite && !isDeclared ? UNNAMED_SIDES : undefined, this.#options);
    yield* inSlices(this.#nodes.ids.length, (start, end) => {
      for (let row = start; row < end; row++) builder.node(this.#nodes.ids[row]);
    });
    const rowOf = (table: IdTable, end: number, edge: number) => {
      const id = this.#ends.ids[end];
      const row = isDeclared ? table.find(id) : table.add(id);
      if (row < 0) throw fail(edge, `the node ${show(id)} is not among the declared nodes`);
      return row;
    };

    const isArc = (own: boolean | undefined) => this.#options.directed ?? own ?? byDefault;
    const mixed = new MixedEdges(builder);
    const [name, weights] = this.#chooseWeights();
    let missing = 0;
    const addEdges = (start: number, end: number) => {
      for (let edge = start; edge < end; edge++) {
        const source = rowOf(builder.sourceIds, sources[edge], edge);
        const target = rowOf(builder.targetIds, targets[edge], edge);
        const weight = weights?.[edge];
        if (weight !== undefined && !isWeight(weight))
          throw badWeight(weight, weight, lines[edge] ? "" : `in edge ${edge}, `, lines[edge]);
        if (weights && weight === undefined) missing++;
        mixed.edge(source, target, weight, isArc(this.#directions[edge]));
      }
    };
    yield* inSlices(sources.length, addEdges, EDGES_PER_SLICE);

    builder.notes.push(...this.notes);
    if (missing > 0) builder.notes.push(`${missing} of the edges have no ${show(name)}, and weigh 1.`);
    const graph = yield* mixed.build(isArc(undefined));
    if (name !== undefined) graph.origin.columns = { weight: name };
    else if (this.#otherNumbers.size > 0 && this.#options.weighted !== false)
      addNotes(
        graph.origin,
        diagnostic(`Numeric edge attributes: ${listNames([...this.#otherNumbers])}.`, OTHER_WEIGHT),
      );
    return { ...graph, attributes: this.#attributes.finish(graph.ids.length) };
  }

  #chooseWeights(): [name?: string, values?: unknown[]] {
    const { weight, weighted } = this.#options;
    for (const [key, values] of this.#weights) {
      const isMeant = key === "weight" || weight !== undefined;
      if (isMeant ? values.length > 0 : values.some((value) => typeof value === "number")) {
        return [this.#spellings.get(key), values];
      }
    }
    if (weighted === false || this.#directions.length === 0) return [];
    const others = `Numeric edge attributes: ${listNames([...this.#otherNumbers])}`;
    if (weight !== undefined) throw new InputError(`no edge has the attribute ${show(weight)}. ${others}`, 0);
    if (weighted) throw noWeights(`. ${others}`).with(OTHER_WEIGHT);
    return [];
  }
}
