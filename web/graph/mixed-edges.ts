import { type Coroutine, inSlices } from "../base/scheduler.js";
import type { GraphBuilder } from "./builder.js";
import type { GraphData } from "./data.js";

/** Feeds a builder with edges that each have their own direction. One directed edge makes the graph directed. */
export class MixedEdges {
  readonly #builder: GraphBuilder;
  /** The undirected edges, to be added backwards if the graph turns out to be directed. */
  readonly #ends: number[] = [];
  readonly #weights: (number | undefined)[] = [];
  #hasArcs = false;

  constructor(builder: GraphBuilder) {
    this.#builder = builder;
  }

  edge(source: number, target: number, weight: number | undefined, isDirected: boolean): void {
    this.#builder.edge(source, target, weight);
    this.#hasArcs ||= isDirected;
    if (isDirected || source === target || weight === 0) return;
    this.#ends.push(source, target);
    this.#weights.push(weight);
  }

  /** `whenEmpty` says whether the graph is directed if no edge has shown that. */
  *build(whenEmpty = false): Coroutine<GraphData> {
    const [builder, ends, weights] = [this.#builder, this.#ends, this.#weights];
    if (this.#hasArcs && weights.length > 0) {
      builder.notes.push("Some edges are directed and some are not, so each undirected one goes both ways.");
      yield* inSlices(weights.length, (start, end) => {
        for (let edge = start; edge < end; edge++) builder.edge(ends[2 * edge + 1], ends[2 * edge], weights[edge]);
      });
    }
    return yield* builder.build(this.#hasArcs || (whenEmpty && weights.length === 0));
  }
}
