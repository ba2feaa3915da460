/** The link ranker on the split that LightGCN's authors published, in DATA_DIR/gowalla/{train,test}.tsv.gz. */
import { join } from "node:path";
import { type Graph, type PredictedLink, predictLinks, readGraph } from "node2vec-wasm";
import { mean } from "../support.js";
import { beside, titledTable } from "./report.js";

const K = 20;

/** Recall and NDCG at 20, as means over the users of `test`. */
function measure(links: PredictedLink[], test: Graph, users: string[]) {
  const lists = new Map(users.map((user) => [user, [] as string[]]));
  for (const { source, target } of links) lists.get(source)!.push(target);
  const gains = Array.from({ length: K }, (_, rank) => 1 / Math.log2(rank + 2));
  const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);
  const rows = users.map((user) => {
    const wanted = new Set(test.neighbors(user));
    const hits = gains.filter((_, rank) => wanted.has(lists.get(user)![rank]));
    return { recall: hits.length / wanted.size, ndcg: total(hits) / total(gains.slice(0, wanted.size)) };
  });
  return { recall: mean(rows.map(({ recall }) => recall)), ndcg: mean(rows.map(({ ndcg }) => ndcg)) };
}

/** `name` is a folder that holds users and their items, already split. */
export async function rankSplit(dataDir: string, name: string) {
  const read = (part: string) => readGraph(join(dataDir, name, `${part}.tsv.gz`), { bipartite: true, header: false });
  const [train, test] = [await read("train"), await read("test")];
  const users = test.ids.filter((_, row) => test.types![row] === test.sides![0]);
  return measure(await predictLinks(train, { nodes: users.filter((user) => train.has(user)), k: K }), test, users);
}

export async function gowalla(dataDir: string): Promise<void> {
  const { recall, ndcg } = await rankSplit(dataDir, "gowalla");
  const row = titledTable("Gowalla (He et al. 2020)", "Measure", "LightGCN", "Ours", "Reached");
  row("Recall@20", ...beside(0.182, recall));
  row("NDCG@20", ...beside(0.155, ndcg));
}
