/** node2vec's F1 under the defaults, scored by scikit-learn, against gensim 4.4's at the same settings. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { FIGURES, score } from "./referee.js";

const GENSIM = [
  ["blogcatalog", { p: 0.25, q: 0.25 }, [0.392, 0.248, 0.388, 0.254], 2, 0.005],
  ["ppi", { p: 4, q: 1 }, [0.2, 0.173, 0.192, 0.169], 2, 0.005],
  ["wikipedia", { p: 4, q: 0.5 }, [0.51, 0.108, 0.5, 0.114], 2, 0.005],
  ["cora", {}, [0.812, 0.804, 0.81, 0.802], 2, 0.005],
  ["football", {}, [0.882, 0.806, 0.923, 0.852], 10, 0.02],
  ["karate", {}, [0.912, 0.911, 0.929, 0.928], 10, 0.02],
];

for (const [name, options, expected, seeds, slack] of GENSIM) {
  test(`${name}: no figure is more than ${slack} under gensim's`, async (t) => {
    const means = await score(t, name, options, seeds);
    for (const [i, figure] of FIGURES.entries()) assert.ok(means[i] >= expected[i] - slack, `${figure} ${means[i]}`);
  });
}

test("karate's clubs separate in two dimensions", async (t) => {
  const [micro] = await score(t, "karate", { dimensions: 2, walkLength: 8, windowSize: 2, epochs: 10 }, 10);
  assert.ok(micro >= 0.85);
});
