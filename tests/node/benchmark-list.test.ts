import assert from "node:assert/strict";
import { test } from "node:test";
import * as library from "node2vec-wasm";
import { FEATURES } from "../../benchmarks/features/list.js";

test("the benchmark of every feature names each public function, method and way of embedding", () => {
  const { Graph, Embedding, LinkModel, EmbeddingError: _, ...functions } = library;
  const members = (prefix, owner) =>
    Object.getOwnPropertyNames(owner)
      .filter((name) => !["constructor", "length", "name", "prototype"].includes(name))
      .map((name) => `${prefix}.${name}`);
  const names = [
    ...Object.keys(functions),
    ...library.describeOptions()[0].choices,
    ...[members("Graph", Graph), members("graph", Graph.prototype)].flat(),
    ...[members("Embedding", Embedding), members("embedding", Embedding.prototype)].flat(),
    ...[members("LinkModel", LinkModel), members("model", LinkModel.prototype)].flat(),
  ];
  const timed = Object.keys(FEATURES).flatMap((name) => name.split(", "));
  assert.deepEqual(
    names.filter((name) => !timed.includes(name)),
    [],
  );
});
