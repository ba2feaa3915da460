/** Every method's vectors and the analyses of one of them. Self-contained, so that a page can run it. */
export async function everything(library, edges) {
  const graph = library.Graph.fromEdges(edges, { bipartite: true });
  const results = {};
  for (const method of library.describeOptions()[0].choices) {
    const own = method.startsWith("metapath") ? { metapaths: [["source", "target", "source"]] } : {};
    results[method] = (await library.embed(graph, { method, dimensions: 8, threads: 2, ...own })).vectors.join();
  }
  const embedding = await library.node2vec(graph, { dimensions: 8 });
  const mixed = await library.cleora(graph, { dimensions: 3, features: embedding, initial: embedding, threads: 2 });
  results.features = mixed.vectors.join();
  results.umap = (await library.project(embedding, { method: "umap" })).coordinates.join();
  results.clusters = (await library.cluster(embedding)).assignments.join();
  results.links = JSON.stringify(await library.predictLinks(graph, embedding, { operator: "hadamard" }));
  results.ranked = JSON.stringify(await library.predictLinks(graph, { nodes: graph.ids }));
  results.neighbors = (await library.nearestNeighbors(embedding, { threads: 2 })).scores.join();
  const labels = new Map(graph.types.map((type, row) => [graph.ids[row], type]));
  results.f1 = await library.evaluateClassification(embedding, labels, { classifier: "mlp", repeats: 2, threads: 2 });
  results.trials = (await library.tune(graph, { dimensions: 8, grid: { q: [0.5, 2] }, threads: 2 })).trials;
  return results;
}
