/** A node's likeliest missing links, each with its reasons. A graph's model is fitted when it is first asked. */
import { fitLinks, type Graph, type LinkModel, type Neighbor, type RunOptions } from "../index.js";
import { Task } from "./task.js";

export interface Suggestion extends Neighbor {
  /** The node's own neighbours that most account for it. */
  through: string[];
}

export class Suggestions {
  readonly #model = new Task<LinkModel>();
  readonly #list = new Task<Suggestion[]>();

  known(graph: Graph, id: string, k: number): Suggestion[] | undefined {
    return this.#list.valueFor([graph, id, k]);
  }

  find(graph: Graph, id: string, k: number, onProgress: RunOptions["onProgress"]): Promise<Suggestion[]> {
    return this.#list.run([graph, id, k], async (signal) => {
      const model = await this.#model.run([graph], (signal) => fitLinks(graph, { signal, onProgress }));
      signal.throwIfAborted();
      // The questions take no signal: they are quick, and aborting one may end the worker that holds the model.
      const links = await model.predict({ nodes: [id], k });
      signal.throwIfAborted();
      const explained = links.map(async ({ target, score }) => {
        const reasons = await model.explain(id, target);
        return { id: target, score, through: reasons.map(({ id }) => id) };
      });
      return Promise.all(explained);
    });
  }

  stop(): void {
    this.#list.stop();
    this.#model.stop();
  }

  reset(): void {
    this.#list.reset();
    this.#model.reset();
  }
}
