/** Rules that several parts of the library apply, and must apply alike. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, Graph, node2vec } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import { chooseColor, coloringOf } from "../../web/picture/coloring.js";
import { workspace } from "./cli-support.js";

const withAges = (ages) =>
  Graph.from({
    nodes: ages.map((age, id) => ({ id, age })),
    links: ages.map((_, id) => ({ source: id, target: (id + 1) % ages.length })),
  });

test("a numeric attribute can be missing in each spelling that a table's cell can, and in any case", async () => {
  const vectorsWith = async (age) =>
    (await embed(withAges([20, 35, age, 50]), { method: "fastrp", attributes: ["age"], dimensions: 4 })).vectors;
  const expected = await vectorsWith(undefined);
  for (const text of ["#N/A", "<NA>", "\\N", "na", " Null ", " "]) assert.deepEqual(await vectorsWith(text), expected);
  assert.notDeepEqual(await vectorsWith("0"), expected);
  await assert.rejects(vectorsWith("old"), /the "age" of "2" is "old"/);
});

test("NaN is not a class to colour", () => {
  const { groups } = coloringOf(withAges([1, 2, 3]), [7, NaN, 7]);
  assert.deepEqual(
    groups.map(({ name }) => name),
    ["7", "None"],
  );
});

test("a picture is coloured by the attribute that a table of labels would be read by", () => {
  const chosen = (...names) => chooseColor(new Map(names.map((name) => [name, []])), undefined);
  assert.equal(chosen("size", "Categories"), "Categories");
  assert.equal(chosen("type", "club", "class"), "class");
  assert.equal(chosen("label", "class"), "label");
  assert.equal(chosen("cluster", "type"), "type");
  assert.equal(chosen("y"), "cluster");
});

test("an error about an option holds it as data, from which the command names the right flag", async (t) => {
  const { option } = await node2vec(karate, { walkLength: 1 }).catch((error) => error);
  assert.deepEqual(option, { name: "walkLength", requirement: "must be a whole number from 2 to 100000, not 1" });
  const { run } = workspace(t, { "e.txt": "a b\nb c\n", "n.csv": "id,label\na,x\nb,y\n" });
  for (const [words, message] of [
    ["--output - --nodes n.csv --nodes-skip-lines x", /error: --nodes-skip-lines must be a whole number/],
    ["--output - --method watch-your-step --dimensions 1", /error: --dimensions must be 2 or more/],
  ]) {
    assert.match(run(`--input e.txt ${words}`).stderr, message);
  }
  assert.match(run("classify --input e.txt --labels n.csv --labels-decimal x").stderr, /--labels-decimal must be/);
});
