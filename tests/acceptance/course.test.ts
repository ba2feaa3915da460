/** The lessons' claims hold for every seed that a student is likely to reach, not only for the first. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluateSplit, node2vec, splitEdges } from "node2vec-wasm";
import { football, karate } from "node2vec-wasm/datasets";
import { afterRounds, spreadOf, withFeatures } from "../../examples/demo/course/experiments/averaging.js";
import { byDamage, byLabels } from "../../examples/demo/course/experiments/classification.js";
import { centroid, distance, mean, onOwnSide, range } from "../../examples/demo/course/experiments/common.js";
import { pointsOf, TRAINING, WALK_COUNTS } from "../../examples/demo/course/experiments/embedding.js";
import { rankedGraphs } from "../../examples/demo/course/experiments/graphs.js";
import { hitsOf, rankings } from "../../examples/demo/course/experiments/links.js";
import { clustered, GRAPH } from "../../examples/demo/course/experiments/roles.js";
import { nextUpdate } from "../../examples/demo/course/experiments/skip-gram.js";
import { gridWalks, nextSteps } from "../../examples/demo/course/experiments/walks.js";

/** Runs `check` with the seeds from 1 to `count`, and reports each `claim` that fails with its seed. */
function forSeeds(name, count, check) {
  test(name, async () => {
    const failed = [];
    for (let seed = 1; seed <= count; seed++) {
      await check(seed, (words, value, low, high = Infinity) => {
        if (!(low <= value && value <= high))
          failed.push(`seed ${seed}, ${words}: ${value} is not in [${low}, ${high}]`);
      });
    }
    assert.deepEqual(failed, []);
  });
}

forSeeds("lesson 1: the sides part with many walks, and not with one", 30, async (seed, claim) => {
  const train = (walksPerNode) => node2vec(karate, { ...TRAINING, walksPerNode, seed });
  const embedding = await train(WALK_COUNTS.at(-1));
  claim("many walks", onOwnSide(pointsOf(embedding)), 32);
  claim("one walk", onOwnSide(pointsOf(await train(1))), 0, 27);
  const alike = karate.ids.flatMap((id) =>
    embedding.mostSimilar(id, { k: 5 }).map((other) => Number(karate.labels.get(other.id) === karate.labels.get(id))),
  );
  claim("nearest five on the same side", mean(alike), 0.85);
});

forSeeds(
  "lesson 2: the printed weights give the engine's chances, and p and q set the reach",
  3,
  async (seed, claim) => {
    for (const previous of karate.ids) {
      for (const current of karate.neighbors(previous)) {
        const { steps, total } = await nextSteps([previous, current], { p: 2 ** -seed, q: 2 ** seed });
        for (const { weight, probability } of steps) claim("chance", weight / total - probability, -1e-6, 1e-6);
      }
    }
    const reach = async (p) => (await gridWalks({ p, q: 1 / p, seed })).reach;
    claim("depth over breadth", (await reach(4)) / (await reach(1 / 4)), 1.5);
    claim("bouncing over breadth", (await reach(1 / 8)) / (await reach(1 / 4)), 0, 0.9);
  },
);

forSeeds("lesson 3: the groups part, and without negatives the loss vanishes", 30, async (seed, claim) => {
  const after = async (negatives) => (await nextUpdate({ done: 1001, negatives, rate: 0.2, seed })).progress;
  const [usual, without] = [await after(2), await after(0)];
  claim("within", usual.within, 0.6);
  claim("between", usual.between, -1, 0.4);
  claim("doubt", usual.falseBelief, 0, 0.3);
  claim("loss without negatives", without.loss, 0, 0.05);
});

test("lesson 3: without negatives, most starts end up believing pairs that never occur", async () => {
  const runs = await Promise.all(range(30).map((seed) => nextUpdate({ done: 1001, negatives: 0, rate: 0.2, seed })));
  assert.ok(runs.filter(({ progress }) => progress.falseBelief > 0.5).length >= 20);
});

forSeeds("lesson 4: node2vec follows communities at any q, and struc2vec roles", 12, async (seed, claim) => {
  const walk = (q, windowSize = 10) => clustered({ q, windowSize, seed }, 6);
  const [low, high, highest, short] = [await walk(0.5), await walk(2), await walk(32), await walk(32, 2)];
  const structural = await clustered({ method: "struc2vec", seed }, 6);
  for (const run of [low, high, highest]) claim("communities", run.communities - structural.communities, 0.15);
  for (const run of [low, high]) claim("roles", structural.roles - run.roles, 0.2);
  claim("a short window", short.roles, highest.roles, structural.roles);
  const count = ({ embedding }, id, accept) =>
    embedding.mostSimilar(id, { k: 5 }).filter((other) => accept(other.id)).length;
  const isMinorFriend = (id) => GRAPH.degree(id) <= 4 && GRAPH.neighbors("Valjean").includes(id);
  claim("Valjean's minor friends", count(low, "Valjean", isMinorFriend) + count(high, "Valjean", isMinorFriend), 1);
  claim(
    "Valjean's hubs",
    count(structural, "Valjean", (id) => GRAPH.degree(id) >= 15),
    4,
  );
  for (const run of [low, high, structural])
    claim(
      "Napoleon's like",
      count(run, "Napoleon", (id) => String(GRAPH.neighbors(id)) === "Myriel"),
      3,
    );
});

forSeeds("lesson 5: few labels go far, damage does not help, and LINE bears false edges", 4, async (seed, claim) => {
  const settings = { data: "football", classifier: "logistic", seed };
  const scores = async (curves) => (await curves).map((curve) => curve.map(({ microF1 }) => microF1));
  const damaged = (data, change) => scores(byDamage({ ...settings, data, change, trainFraction: 0.5 }));
  const [removed, added] = [await damaged("football", "remove"), await damaged("football", "add")];
  const [straight, bent] = [
    await scores(byLabels(settings)),
    await scores(byLabels({ ...settings, classifier: "mlp" })),
  ];
  for (const method of range(3)) {
    claim("20% of labels", straight[method][1], 2 / 3, 5 / 6);
    claim("the network's gain", mean(bent[method]) - mean(straight[method]), -0.03, 0.02);
    claim("heavy removal", removed[method][0] - removed[method][3], 0.15);
  }
  claim("LINE, false against missing", added[1][3] - removed[1][3], 0.15);
  claim("LINE's lead", added[1][3] - Math.max(added[0][3], added[2][3]), 0.01);
  for (const [whole, light] of [...removed, ...added]) claim("light damage", whole - light, -0.01, 0.07);
  for (const curve of [
    ...removed,
    ...added,
    ...(await damaged("karate", "remove")),
    ...(await damaged("karate", "add")),
  ]) {
    claim("any damage", curve[0] - Math.max(...curve), -0.01);
    claim("most damage", curve[0] - curve[3], 0.01);
  }
});

forSeeds("lesson 6: the baselines win on one graph, and a high AUC hides a poor top ten", 10, async (seed, claim) => {
  const on = async (data) => (await rankings({ data, testFraction: 0.2, seed })).scorers;
  const [games, novel, towns] = [await on("football"), await on("lesMiserables"), await on("towns")];
  claim("football, Hadamard's lead", games.hadamard.auc - games.commonNeighbors.auc, 0, 0.1);
  for (const { auc } of [games.average, games.degreeProduct]) claim("football, popularity", auc, 0, 0.52);
  for (const { auc } of [novel.average, novel.degreeProduct]) claim("novel, popularity", auc, 0.7);
  claim("novel, the baseline's lead", novel.commonNeighbors.auc - novel.hadamard.auc, 0.01);
  claim("towns, AUC", towns.hadamard.auc, 0.96, 0.98);
  claim("towns, the model's lead", towns.linkModel.auc - towns.hadamard.auc, 0, 0.03);
  claim("towns, top ten", hitsOf(towns.hadamard), 0, 4);
  claim("towns, the model's top ten", hitsOf(towns.linkModel), 6);

  // The library's AUC is from a sample of the wrong pairs.
  const { embedding } = await rankings({ data: "football", testFraction: 0.2, seed });
  const { auc } = await evaluateSplit(await splitEdges(football, { seed }), embedding);
  claim("against evaluateSplit", games.hadamard.auc - auc, -0.04, 0.04);
});

forSeeds("lesson 7: families gather, the wheel stands out, and sums stretch with size", 12, async (seed, claim) => {
  const ranked = (settings) => rankedGraphs({ pooling: "sum", odd: "Wheel", spread: 0, seed, ...settings });
  const [wheel, star] = [await ranked({}), await ranked({ odd: "Star" })];
  const [sums, means] = [await ranked({ spread: 10 }), await ranked({ spread: 10, pooling: "mean" })];
  const isOdd = ({ kind }) => kind === "Wheel" || kind === "Star";
  const lead = (items) => items.find(isOdd).score / items.find((item) => !isOdd(item)).score;
  claim("the wheel's lead", lead(wheel), Math.max(1, lead(star)));
  claim("the wheel's lead by means", lead(means), 1);
  const looseness = (items) => {
    const middle = (kind) => centroid(items.filter((item) => item.kind === kind).map(({ point }) => point));
    return (
      mean(items.map(({ kind, point }) => distance(point, middle(kind)))) / distance(middle("Tree"), middle("Band"))
    );
  };
  claim("families", looseness(wheel), 0, 0.12);
  claim("sums against means", looseness(sums) / looseness(means), 1.4);
});

forSeeds("lesson 8: averaging shrinks, whitening keeps the split, and features help", 20, async (seed, claim) => {
  const [plain, whitened] = [false, true].map((whiten) => afterRounds({ rounds: 30, whiten, seed }));
  claim("plain spread", spreadOf(plain), 0, 0.02);
  claim("whitened spread", spreadOf(whitened), 0.7, 0.71);
  for (const points of [plain, whitened]) claim("split", onOwnSide(points), 32);
  const run = (onTopic, noise) => withFeatures({ onTopic, noise, seed });
  const [usual, chance, noisy] = [await run(0.7, 0.75), await run(0.35, 0.75), await run(0.9, 2)];
  claim("both", usual.both.microF1 - Math.max(usual.features.microF1, usual.edges.microF1), 0.05);
  claim("edges at chance", chance.edges.microF1, 0.26, 0.41);
  claim("smoothing at chance", chance.smoothing, 0, 0.25);
  claim("noisy features", noisy.both.microF1 - noisy.edges.microF1, -0.03, 0.02);
});
