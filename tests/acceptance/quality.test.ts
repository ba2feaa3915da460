/** node2vec's F1 under the defaults, scored by scikit-learn, against gensim 4.4's at the same settings. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { GENSIM_F1 } from "../../benchmarks/sections/quality.js";
import { F1_MEASURES } from "../../benchmarks/support/f1.js";
import { biasOf } from "../../benchmarks/support/graphs.js";
import { score } from "./referee.js";

for (const [name, { figures: expected, seeds }] of Object.entries(GENSIM_F1)) {
  const slack = ["football", "karate"].includes(name) ? 0.02 : 0.005;
  test(`${name}: no figure is more than ${slack} under gensim's`, async (t) => {
    const means = await score(t, name, biasOf(name), seeds);
    for (const [i, figure] of F1_MEASURES.entries())
      assert.ok(means[i] >= expected[i] - slack, `${figure} ${means[i]}`);
  });
}

test("karate's clubs separate in two dimensions", async (t) => {
  const [micro] = await score(t, "karate", { dimensions: 2, walkLength: 8, windowSize: 2, epochs: 10 }, 10);
  assert.ok(micro >= 0.85);
});
