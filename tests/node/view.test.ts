import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { describeOptions } from "node2vec-wasm";
import { SaxesParser } from "saxes";
import { isotropicPoints, normalized, procrustesAligned, projectToward } from "../../web/picture/geometry.js";
import { workspace } from "./cli-support.js";

const gap = (a, b) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));

/** The tooltips of an SVG file's nodes. The parser throws unless the file is well-formed XML. */
function namesIn(path) {
  const [parser, open, names] = [new SaxesParser(), [], []];
  parser.on("opentag", ({ name }) => open.push(name));
  parser.on("closetag", () => open.pop());
  parser.on("text", (text) => open.slice(-2).join() === "path,title" && names.push(text));
  parser.write(readFileSync(path, "utf8")).close();
  return names.sort();
}

test("a server can import the element", async () => {
  assert.equal(typeof (await import("node2vec-wasm/view")).GraphEmbeddingElement, "function");
});

test("describeOptions gives each method's own options", () => {
  const [method, ...others] = describeOptions();
  assert.ok(method.choices.includes("deepwalk"));
  assert.equal(others.find(({ name }) => name === "walkLength").default, 80);
  assert.ok(!describeOptions({ method: "deepwalk" }).some(({ name }) => name === "q"));
});

test("aligning undoes any turn, mirror, shift and scale", () => {
  const guide = normalized(isotropicPoints(20));
  const undoes = (degrees, mirror) => {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => 3 * of((degrees * Math.PI) / 180));
    const moved = guide.map(
      (value, at) => 5 + (at % 2 ? mirror * (sin * guide[at - 1] + cos * value) : cos * value - sin * guide[at + 1]),
    );
    return gap(procrustesAligned(moved, guide), guide) < 1e-4;
  };
  fc.assert(fc.property(fc.nat(359), fc.constantFrom(1, -1), undoes), { seed: 1 });
});

test("a snapshot that lies in a plane is seen face on, without its untrained rows", () => {
  const guide = normalized(isotropicPoints(20));
  const rows = Array.from({ length: 20 }, (_, row) => [
    0.6 * guide[2 * row],
    -guide[2 * row + 1],
    0.8 * guide[2 * row],
    1,
  ]);
  const vectors = Float32Array.from([...rows.flat(), 0, 0, 0, 0]);
  const seen = projectToward({ ids: Array(21).fill(""), vectors, dimensions: 4 }, Float32Array.of(...guide, 0, 0));
  assert.ok(gap(seen.subarray(0, 40), guide) < 1e-4);
  assert.deepEqual([...seen.subarray(40)], [Number.NaN, Number.NaN]);
});

test("plot writes an SVG of both panes in which names stay text, or of saved vectors alone", (t) => {
  const files = { "g.csv": "source,target\n<b>x</b>,a&b\na&b,c\n", "v.emb": "3 2\nc 1 0\nzero 0 0\nnew 0 1\n" };
  const { run, path } = workspace(t, files);
  assert.equal(run("plot --input g.csv --clusters 5 --output g.svg").status, 0);
  assert.deepEqual(namesIn(path("g.svg")), ["<b>x</b>", "<b>x</b>", "a&b", "a&b", "c", "c"]);
  assert.equal(run("plot --input v.emb --output v.svg").status, 0);
  assert.deepEqual(namesIn(path("v.svg")), ["c", "new"]);
  assert.equal(run("plot --input g.csv --embedding v.emb --panes embedding --output both.svg").status, 0);
  assert.deepEqual(namesIn(path("both.svg")), ["c", "new"]);
});

test("plot refuses an unknown kind of file or colouring, and writes nothing", (t) => {
  const { run, path } = workspace(t, { "g.txt": "a b\n" });
  assert.match(run("plot --input g.txt --output g.png").stderr, /FILE\.html or --output FILE\.svg/);
  assert.match(run("plot --input g.txt --output g.html --color-by age").stderr, /no "age" to colour by/);
  assert.ok(!existsSync(path("g.png")) && !existsSync(path("g.html")));
});
