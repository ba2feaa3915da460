import { type Embedding, embed, Graph, node2vec, tune } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";

export const trained: Promise<Embedding> = node2vec(karate, {
  q: 0.5,
  onProgress: ({ fraction }) => fraction.toFixed(),
});
export const tuned = tune(karate).then(({ best }) => embed(karate, best));
// @ts-expect-error: the options are typed.
node2vec(karate, { walklength: 10 });
// @ts-expect-error: graphs come from the factories.
new Graph();
