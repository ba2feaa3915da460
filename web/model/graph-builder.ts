import { show } from "./errors.js";
import { IdTable } from "./id-table.js";
import { type Duplicates, type EdgeArrays, type MergeCounts, mergeEdges } from "./merge-edges.js";
import { inSlices, joined, type NumberArray, type Steps } from "./steps.js";
import type { TableOrigin } from "./table/read.js";

/** What was done to the input on its way to becoming a graph. */
export interface GraphOrigin extends MergeCounts, TableOrigin {
  droppedZeroWeights: number;
  /** How repeated edges were weighed, if not in the usual way. */
  duplicates?: Duplicates;
  /** How the table of nodes was read, if there was one. */
  nodeTable?: TableOrigin;
}

export type TypedArray = NumberArray | Int8Array | Uint8ClampedArray | Int16Array | Uint16Array;
export type AttributeValue = string | number | boolean | readonly (string | number | boolean)[] | TypedArray;
/** Columns by name: `attributes[name][i]` belongs to node `i`, and is undefined if that node has none. */
export type Attributes = Readonly<Record<string, readonly (AttributeValue | undefined)[]>>;

/** A graph as plain data: what survives `postMessage`. */
export interface GraphData extends EdgeArrays {
  ids: readonly string[];
  directed: boolean;
  /** Each node's type, where the graph has several kinds of node. */
  types?: readonly string[];
  /** The types of the sources and of the targets, in two-mode data. */
  sides?: Sides;
  attributes?: Attributes;
  origin: GraphOrigin;
}

export function isWeight(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value < Infinity;
}

/** Why `value`, written as `text`, is no weight. */
export function weightProblem(value: unknown, text: unknown = value): string {
  const fault = typeof value === "number" && value < 0 ? "is negative" : "is not a finite number";
  return `the weight ${show(text)} ${fault}. Weights are strengths: use numbers of 0 or more`;
}

/** The names of the two kinds of node in two-mode data: that of the sources, then that of the targets. */
export type Sides = readonly [string, string];
export const UNNAMED_SIDES: Sides = ["source", "target"];

const FIRST_BLOCK_EDGES = 1 << 6;
const MAX_BLOCK_EDGES = 1 << 17;

/** Collects nodes and edge records from any source, and applies the rules that all sources share. */
export class GraphBuilder {
  readonly ids: string[] = [];
  readonly notes: string[] = [];
  readonly sourceIds = new IdTable(this.ids);
  /** The same table as `sourceIds`, unless the data is two-mode. */
  readonly targetIds: IdTable;
  duplicates: Duplicates | undefined;
  readonly #sides: Sides | undefined;
  /** Edges are kept in blocks, because copying one large array to grow it would stall a page. */
  readonly #blocks: EdgeArrays[] = [];
  #sources = new Uint32Array(FIRST_BLOCK_EDGES);
  #targets = new Uint32Array(FIRST_BLOCK_EDGES);
  #weights: Float64Array | undefined;
  #filled = 0;
  #isWeighted = false;
  #droppedZeroWeights = 0;

  constructor(sides?: Sides, { duplicates }: { duplicates?: Duplicates } = {}) {
    this.duplicates = duplicates;
    this.#sides = sides;
    this.targetIds = sides ? new IdTable(this.ids) : this.sourceIds;
  }

  /** The row of `id`, which is added if it is new. In two-mode data it is on the side of the sources. */
  node(id: string): number {
    return this.sourceIds.add(id);
  }

  /** Adds `count` nodes whose ids are the numbers from `first` on. */
  numbered(count: number, first: number, table = this.sourceIds): Steps<void> {
    return inSlices(count, (start, end) => {
      for (let node = start; node < end; node++) table.add(String(first + node));
    });
  }

  /** `weight` must satisfy `isWeight`. In a weighted graph an edge without one weighs 1. */
  edge(source: number, target: number, weight?: number): void {
    if (this.#filled === this.#sources.length) this.#closeBlock(Math.min(2 * this.#filled, MAX_BLOCK_EDGES));
    if (this.duplicates === "count" && weight !== 0) weight = 1;
    if (weight !== undefined) {
      this.#isWeighted = true;
      if (weight === 0) {
        this.#droppedZeroWeights++;
        return;
      }
      this.#weights ??= new Float64Array(this.#sources.length).fill(1);
      this.#weights[this.#filled] = weight;
    }
    this.#sources[this.#filled] = source;
    this.#targets[this.#filled++] = target;
  }

  /** Uses the builder up. */
  *build(directed: boolean): Steps<GraphData> {
    const records = yield* this.#records();
    const { sources, targets, weights, ...counts } = yield* mergeEdges(
      records,
      this.ids.length,
      directed,
      this.duplicates,
    );
    const origin: GraphOrigin = { ...counts, droppedZeroWeights: this.#droppedZeroWeights, notes: this.notes };
    if (this.duplicates) origin.duplicates = this.duplicates;
    const types = this.#sides && (yield* this.#separate(this.#sides));
    return { ids: this.ids, sources, targets, weights, directed, types, sides: this.#sides, origin };
  }

  #closeBlock(nextSize: number): void {
    this.#blocks.push({
      sources: this.#sources.subarray(0, this.#filled),
      targets: this.#targets.subarray(0, this.#filled),
      weights: this.#weights?.subarray(0, this.#filled),
    });
    this.#sources = new Uint32Array(nextSize);
    this.#targets = new Uint32Array(nextSize);
    this.#weights = undefined;
    this.#filled = 0;
  }

  *#records(): Steps<EdgeArrays> {
    this.#closeBlock(0);
    const blocks = this.#blocks.splice(0);
    const weightsOf = ({ sources, weights }: EdgeArrays) => weights ?? new Float64Array(sources.length).fill(1);
    const [sources, targets] = [blocks.map((block) => block.sources), blocks.map((block) => block.targets)];
    return {
      sources: yield* joined(Uint32Array, sources),
      targets: yield* joined(Uint32Array, targets),
      weights: this.#isWeighted ? yield* joined(Float64Array, blocks.map(weightsOf)) : undefined,
    };
  }

  /** Gives each node its type. If some id is on both sides, every id gets its type as a prefix. */
  *#separate(sides: Sides): Steps<string[]> {
    const { ids } = this;
    const types: string[] = [];
    let shared: string | undefined;
    yield* inSlices(ids.length, (start, end) => {
      for (let row = start; row < end; row++) {
        const sourceRow = this.sourceIds.find(ids[row]);
        types.push(sides[sourceRow === row ? 0 : 1]);
        if (sourceRow >= 0 && sourceRow !== row) shared ??= ids[row];
      }
    });
    if (shared === undefined) return types;
    const examples = sides.map((side) => show(`${side}:${shared}`)).join(" and ");
    this.notes.push(`Both kinds of node use the id ${show(shared)}, so every id starts with its type: ${examples}.`);
    yield* inSlices(ids.length, (start, end) => {
      for (let row = start; row < end; row++) ids[row] = `${types[row]}:${ids[row]}`;
    });
    return types;
  }
}
