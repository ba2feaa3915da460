/** `updateEmbedding` beside training afresh. */
import { join } from "node:path";
import {
  type Embedding,
  type EmbedOptions,
  embed,
  evaluateClassification,
  Graph,
  nearestNeighbors,
  readEmbedding,
  readGraph,
  updateEmbedding,
} from "node2vec-wasm";
import { graphIn, labelsIn, randomArrays } from "../support/graphs.js";
import type { Report } from "../support/report.js";
import type { Section, Settings } from "../support/section.js";
import { mean } from "../support/statistics.js";

type Labels = Map<string, string[]>;

const METHODS = ["node2vec", "cleora"] as const;
const ONE_THREAD = { threads: 1 };
const DAILY = { freeze: false, dropMissing: true, ...ONE_THREAD };
const DAYS = 30;

/** A number from 0 to 1 for each node, the same in every run. */
function randomPerNode({ ids }: Graph, draw: number): (id: string) => number {
  const { targets } = randomArrays(1_000_003, (draw + 1) * ids.length);
  const numbers = new Map(ids.map((id, row) => [id, targets[draw * ids.length + row] / 1_000_003]));
  return (id) => numbers.get(id)!;
}

/** 3,000 nodes in ten communities. Each starts ten edges, of which eight stay in its own. */
function planted(): [Graph, Labels] {
  const { sources, targets } = randomArrays(3000, 30_000);
  const inside = targets.map((target, edge) =>
    edge < 24_000 ? target - (target % 10) + (sources[edge] % 10) : target,
  );
  const graph = Graph.fromArrays({ sources, targets: inside });
  return [graph, new Map(graph.ids.map((id, row) => [id, [String(row % 10)]]))];
}

const nearest = (embedding: Embedding, id: string) => embedding.mostSimilar(id).map((near) => near.id);
const atMost = (count: number, ids: readonly string[]) =>
  ids.filter((_, at) => at % Math.ceil(ids.length / count) === 0);
const shareNear = (embedding: Embedding, ids: readonly string[], passes: (id: string) => boolean) =>
  mean(atMost(200, ids).flatMap((id) => nearest(embedding, id).map((near) => Number(passes(near)))));
const keptShare = (before: Embedding, after: Embedding, ids: readonly string[]) =>
  mean(ids.map((id) => nearest(before, id).filter(Set.prototype.has, new Set(nearest(after, id))).length / 10));

/** With `trainOn`, the other nodes are the test set. */
async function microF1(embedding: Embedding, labels: Labels, trainOn?: readonly string[]): Promise<number> {
  const split = trainOn ? { splits: [trainOn.filter((id) => labels.has(id))] } : { repeats: 3 };
  return (await evaluateClassification(embedding, labels, { ...split, ...ONE_THREAD })).microF1;
}

/** A random tenth of the nodes is added. Each pair is the update's figure, then that of training on the whole graph. */
export async function addTenth(data: string, name: string, options: EmbedOptions) {
  const [graph, labels] =
    name === "planted" ? planted() : [await graphIn(data, name), await labelsIn(data, name).catch(() => undefined)];
  const random = randomPerNode(graph, 0);
  const old = await embed(
    graph.subgraph((id) => random(id) >= 0.1),
    { ...options, ...ONE_THREAD },
  );
  const both = [await updateEmbedding(old, graph, ONE_THREAD), await embed(graph, { ...options, ...ONE_THREAD })];
  const isNew = (id: string) => !old.has(id);
  return {
    newNearNew: both.map((embedding) => shareNear(embedding, graph.ids.filter(isNew), isNew)),
    newNearOld: both.map((embedding) => shareNear(embedding, old.ids, isNew)),
    f1: labels && (await Promise.all(both.map((embedding) => microF1(embedding, labels, old.ids)))),
    seconds: both.map(({ training }) => training!.seconds),
  };
}

/** Twenty free updates of cora, which does not change. */
export async function repeatUnchanged(data: string, options: EmbedOptions) {
  const [graph, labels] = [await graphIn(data, "cora"), await labelsIn(data, "cora")];
  const first = await embed(graph, { ...options, ...ONE_THREAD });
  let last = first;
  for (let update = 0; update < 20; update++) last = await updateEmbedding(last, graph, DAILY);
  const [before, after] = await Promise.all([first, last].map((each) => nearestNeighbors(each, ONE_THREAD)));
  const isKept = (row: number, at: number) =>
    after.neighbors.subarray(at - (at % 10), at - (at % 10) + 10).includes(row);
  const lengthOf = (embedding: Embedding) => mean(graph.ids.map((id) => Math.hypot(...embedding.get(id))));
  return {
    kept: mean(Array.from(before.neighbors, (row, at) => Number(isKept(row, at)))),
    f1: [await microF1(last, labels), await microF1(first, labels)],
    growth: lengthOf(last) / lengthOf(first),
  };
}

/**
 * Wikispeedia over 30 days. Each day 0.5% of the pages appear, 0.2% go, and 0.5% trade the links of some other page for
 * their own. A page is untouched on a day if it has the same neighbours as the day before.
 */
export async function replay(data: string, options: EmbedOptions, withText = false) {
  const whole = await readGraph(join(data, "wikispeedia", "edges.tsv"), { directed: true });
  const labels = await labelsIn(data, "wikispeedia");
  const text = withText ? await readEmbedding(join(data, "wikispeedia", "features.tsv.gz")) : undefined;
  const [added, removed, edited, model] = [0, 1, 2, 3].map((draw) => randomPerNode(whole, draw));
  const nodes = whole.ids.map((id) => ({ id, text: text?.has(id) ? text.get(id) : undefined }));
  const pages = Graph.from({ nodes, links: [] }, { directed: true });
  const graphOn = (day: number) => {
    const linksOf = (id: string) =>
      whole.neighbors(edited(id) < 0.005 * (DAYS - day) ? whole.ids[Math.floor(model(id) * nodes.length)] : id);
    return pages
      .withEdges(whole.ids.flatMap((id) => linksOf(id).map((target) => [id, target])))
      .subgraph((id) => added(id) >= 0.005 * (DAYS - day) && removed(id) >= 0.002 * day);
  };

  const training = { ...options, ...(text && { features: "text" }), ...ONE_THREAD } as EmbedOptions;
  let graph = graphOn(0);
  let embedding = await embed(graph, training);
  const kept: number[] = [];
  for (let day = 1; day <= DAYS; day++) {
    const [before, yesterday] = [embedding, graph];
    graph = graphOn(day);
    embedding = await updateEmbedding(before, graph, DAILY);
    const around = (on: Graph, id: string) => on.has(id) && String(on.neighbors(id, { direction: "both" }).sort());
    const untouched = atMost(120, graph.ids).filter(
      (id) => graph.degree(id) > 0 && around(graph, id) === around(yesterday, id),
    );
    kept.push(keptShare(before, embedding, untouched));
  }
  const both = [embedding, await embed(graph, training)];
  const alike = (each: Embedding) =>
    mean(
      atMost(500, graph.ids).flatMap((id) =>
        nearest(each, id).map((near) => Number(labels.get(near)?.[0] === labels.get(id)?.[0])),
      ),
    );
  return {
    f1: [await microF1(both[0], labels), await microF1(both[1], labels)],
    alike: both.map(alike),
    kept: mean(kept),
    leastKept: Math.min(...kept),
  };
}

const pair = (values: number[] | undefined, digits = 3) =>
  values?.map((value) => value.toFixed(digits)).join(" / ") ?? "";

async function run(report: Report, { data }: Settings): Promise<void> {
  report.heading("A random tenth of the nodes is added");
  report.paragraph(
    "Old rows are frozen. The first two figures are the share of new nodes among a node's ten nearest. Micro-F1 is on the new nodes alone, by a classifier fitted on the old ones, and varies by about 0.02 with the tenth. The planted graph has 3,000 nodes in ten communities. The seconds of `cleora`'s update leave out its warm start.",
  );
  let row = report.table(
    "Method",
    "Graph",
    "New, in a new node's ten nearest",
    "New, in an old node's",
    "Micro-F1",
    "Seconds",
  );
  for (const method of METHODS) {
    for (const name of ["cora", "ppi", "ego-facebook", "wikispeedia", "planted"]) {
      const { newNearNew, newNearOld, f1, seconds } = await addTenth(data, name, { method });
      row(method, name, pair(newNearNew, 2), pair(newNearOld, 2), pair(f1), pair(seconds, 2));
    }
  }

  report.heading("Twenty updates of an unchanged graph");
  report.paragraph("The graph is cora, and the updates have `freeze: false`.");
  row = report.table("Method", "Ten nearest kept", "Change in micro-F1", "Change in mean norm");
  for (const method of METHODS) {
    const { kept, f1, growth } = await repeatUnchanged(data, { method });
    row(method, kept, pair([f1[0] - f1[1]]), `${(100 * (growth - 1)).toFixed(2)}%`);
  }

  report.heading("Wikispeedia over 30 days");
  report.paragraph(
    "Each day 0.5% of the pages appear, 0.2% go, and 0.5% replace their outgoing links. A page is untouched if it has the same neighbours as the day before.",
  );
  row = report.table(
    "Method",
    "Micro-F1",
    "Ten nearest with its label",
    "Untouched pages' nearest kept per day: mean, worst",
  );
  for (const [method, withText] of [
    ["node2vec", false],
    ["cleora", false],
    ["cleora", true],
  ] as const) {
    const { f1, alike, kept, leastKept } = await replay(data, { method }, withText);
    row(
      withText ? `${method} with text` : method,
      pair(f1),
      pair(alike),
      `${kept.toFixed(2)}, ${leastKept.toFixed(2)}`,
    );
  }
}

export const updates: Section = {
  title: "Updating vectors",
  method:
    "Single runs on one thread. Each pair of figures is that of `updateEmbedding`, then that of training afresh on the whole graph.",
  run,
};
