import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

const outputOf = (name) => execFileSync(process.execPath, [`examples/node/${name}.js`], { encoding: "utf8" });

test("the recommender offers a lover of science fiction the two such films that they have not rated", () => {
  const output = outputOf("recommend");
  assert.deepEqual(output.match(/\w+(?=, because of (Alien|Solaris))/g).sort(), ["Arrival", "Metropolis"]);
  assert.match(output, /likes Amélie: (Notorious|Casablanca|Carol), (Notorious|Casablanca|Carol)/);
});

test("the classifier finds most teams' conferences", () => {
  assert.ok(Number(/micro-F1 ([\d.]+)/.exec(outputOf("classify"))[1]) > 0.8);
});
