import { IdTable } from "../base/id-table.js";
import { show } from "../base/messages.js";
import { type Coroutine, inSlices } from "../base/scheduler.js";
import { concatArrays } from "../base/typed-arrays.js";
import type { Duplicates } from "../options/files.js";
import type { EdgeArrays, GraphData, Sides } from "./data.js";
import { mergeEdges } from "./merge-edges.js";
import type { GraphOrigin } from "./origin.js";
import { weightsOrOnes } from "./weights.js";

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
  numbered(count: number, first: number, table = this.sourceIds): Coroutine<void> {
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

  /** The builder cannot be used afterwards. */
  *build(directed: boolean): Coroutine<GraphData> {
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

  *#records(): Coroutine<EdgeArrays> {
    this.#closeBlock(0);
    const blocks = this.#blocks.splice(0);

    const [sources, targets] = [blocks.map((block) => block.sources), blocks.map((block) => block.targets)];
    return {
      sources: yield* concatArrays(Uint32Array, sources),
      targets: yield* concatArrays(Uint32Array, targets),
      weights: this.#isWeighted ? yield* concatArrays(Float64Array, blocks.map(weightsOrOnes)) : undefined,
    };
  }

  /** Gives each node its type. If some id is on both sides, every id gets its type as a prefix. */
  *#separate(sides: Sides): Coroutine<string[]> {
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
