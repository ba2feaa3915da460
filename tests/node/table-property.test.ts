/** Random graphs, written as tables in random ways, come back as they were or are refused. TABLE_RUNS sets how many. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { randomLcg } from "d3-random";
import { EmbeddingError, Graph, parseGraph } from "node2vec-wasm";
import Papa from "papaparse";
import { edgesOf } from "./graph-files.js";

const RUNS = Number(process.env.TABLE_RUNS ?? 400);
const ENDS = [
  "source target",
  "Source Target",
  "from to",
  "src dst",
  "node1 node2",
  "source_id target_id",
  "FromNodeId ToNodeId",
  "gene_a gene_b",
];
const TRICKY_IDS = [
  "source",
  "target",
  "from",
  "to",
  "weight",
  "id",
  "NA",
  "Total",
  "007",
  "7.0",
  "1e3",
  "-",
  "a,b",
  'x"y',
  "Le Havre",
  "Up: Two",
  "x#1",
  "서울",
  "a;b",
  "p|q",
  "it's",
];

function generator(seed: number) {
  const random = randomLcg(seed * 7919 + 1);
  const below = (count: number) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const word = () => Array.from({ length: 3 + below(6) }, () => pick("abcdefghijklmnopqrstuvwxyz")).join("");
  const IDS = [
    (node) => String(node),
    () => String(1000 + below(90_000)),
    (node) => `n${node}`,
    word,
    () => `${word()} ${word()}`,
    () => pick([word(), String(below(99)), pick(TRICKY_IDS), pick(TRICKY_IDS)]),
  ];
  const EXTRAS = {
    year: () => String(1990 + below(30)),
    date: () => `2031-0${1 + below(9)}-1${below(9)}`,
    note: () => pick(["", word(), `${word()}, ${word()}`]),
    relation: () => pick(["knows", "likes"]),
    timestamp: () => String(1_500_000_000 + below(1e8)),
    port: () => pick(["0", "80", "443"]),
    length: () => (random() * 9).toFixed(2),
  };

  /** `header` is "ordinary", "arbitrary" or "none". Nothing can tell a source from a target but their names or order. */
  return (header: string) => {
    const size = pick([5, 12, 40, 300]);
    const idOf = pick(IDS);
    const ids = [...new Set(Array.from({ length: size }, (_, node) => idOf(node)))];
    const isWeighted = random() < 0.5;
    const weightOf = pick([() => 1 + below(5), () => 1 + below(500), () => (1 + below(999)) / 100]);
    const edges = Array.from({ length: size * pick([2, 5]) }, () => [
      pick(ids),
      pick(ids),
      ...(isWeighted ? [weightOf()] : []),
    ]);
    if (random() < 0.3) edges.sort(([a], [b]) => ids.indexOf(a) - ids.indexOf(b));

    const names = header === "ordinary" ? pick(ENDS).split(" ") : [word(), word()];
    const [source, target] = names.map((name, end) => ({ name, cell: (edge) => edge[end] }));
    const weight = isWeighted ? [{ name: pick(["weight", "Weight", "value"]), cell: (edge) => String(edge[2]) }] : [];
    // Without a header, a third column of numbers is the weight by definition.
    const kinds = header === "none" && !isWeighted ? ["date", "relation", "timestamp"] : Object.keys(EXTRAS);
    const extras = shuffled(kinds)
      .slice(0, pick([0, 0, 1, 2]))
      .map((kind) => ({ name: header === "ordinary" || random() < 0.5 ? kind : word(), cell: EXTRAS[kind] }));
    let columns = [source, target, ...weight, ...extras];
    if (header !== "none") columns = shuffled(columns);
    if (header === "arbitrary" && columns.indexOf(source) > columns.indexOf(target))
      columns = columns.map((column) => (column === source ? target : column === target ? source : column));

    const rows = edges.map((edge) => columns.map(({ cell }) => cell(edge)));
    if (header !== "none") rows.unshift(columns.map(({ name }) => name));
    const [delimiter, quotesAll] = [pick([",", ",", "\t", ";", " ", "|"]), random() < 0.2];
    const quotes = (cell) => quotesAll || (delimiter === " " && cell === "");
    const text = Papa.unparse(rows, { delimiter, newline: pick(["\n", "\r\n"]), quotes });
    return {
      text: pick(["", "", "\ufeff", "# made by a test\n"]) + text + pick(["", "\n"]),
      expected: edgesOf(Graph.fromEdges(edges)),
    };
  };
}

for (const [header, mostRefused] of [
  ["ordinary", 0],
  ["arbitrary", 0.35],
  ["none", 0.35],
] as const) {
  test(`with ${header} for a header, a table is its graph or is refused`, async (t) => {
    let refused = 0;
    for (let seed = 0; seed < RUNS; seed++) {
      const { text, expected } = generator(seed)(header);
      const result = await parseGraph(text).catch((error) => error);
      const isRefused = result instanceof EmbeddingError && result.code === "PARSE_ERROR" && mostRefused > 0;
      const isRight = isRefused || (result instanceof Graph && edgesOf(result) === expected);
      assert.ok(isRight, `seed ${seed}: ${result.stack ?? JSON.stringify(result.origin)}\n${text.slice(0, 400)}`);
      refused += Number(isRefused);
    }
    t.diagnostic(`${refused} of ${RUNS} were refused`);
    assert.ok(refused <= mostRefused * RUNS);
  });
}
