// Recommends films from a table of ratings: node examples/node/recommend.js [ratings.csv] [user]
import { fitLinks, readGraph } from "node2vec-wasm";

const [file = new URL("ratings.csv", import.meta.url), user = "u1"] = process.argv.slice(2);

// Users and films are two kinds of node, so only a film can be recommended, and only one that the user has not rated.
const graph = await readGraph(file, { bipartite: true });
const model = await fitLinks(graph);

console.log(`For ${user}:`);
for (const { target } of await model.predict({ nodes: [user], k: 2 })) {
  const reasons = await model.explain(user, target);
  console.log(`  ${target}, because of ${reasons.map(({ id }) => id).join(" and ") || "its popularity"}`);
}

// A visitor who is not in the table has only a basket.
const film = graph.ids[graph.targets.at(-1)];
const offers = await model.predictFor([film], { k: 2 });
console.log(`For a visitor who likes ${film}: ${offers.map(({ id }) => id).join(", ")}`);
