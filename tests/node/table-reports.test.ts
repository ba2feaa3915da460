/** What a reader tells its user: previews, remedies, summaries and missing labels. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Embedding,
  evaluateClassification,
  explain,
  parseGraph,
  previewTable,
  readLabels,
  summarize,
} from "node2vec-wasm";
import { workspace } from "./cli-support.js";
import { assertReads, assertRefused, endless } from "./graph-files.js";

const blob = (text: string) => new Blob([text]);
const rolesOf = ({ columns }) => columns.map(({ role }) => role).join(" ");
const linesOf = (read) => summarize(read).map((line) => explain(line));
const EDGES = "Calls\n\nwhen;from;to;weight\n# May\n1;a;b;2\n2;b;a;3\nwhen;from;to;weight\n3;b;c;0\n";

test("a preview gives each column's role and reason, and follows the options", async () => {
  const preview = await previewTable(blob(EDGES), { rows: 1 });
  assert.deepEqual([rolesOf(preview), preview.delimiter, preview.header], ["unused source target weight", ";", true]);
  assert.deepEqual([preview.rows, preview.columns[1].reason], [[["1", "a", "b", "2"]], "its name says so"]);
  assert.equal(rolesOf(await previewTable(blob(EDGES), { weight: "when" })), "weight source target unused");
  assert.equal(rolesOf(await previewTable(blob("id,size,class\na,1,x\n"), { kind: "labels" })), "id unused label");
  assert.equal(rolesOf(await previewTable(blob("id,x,y\na,1,2\n"), { kind: "vectors" })), "id dimension dimension");
  assert.deepEqual((await previewTable([{ userId: 1n, movieId: 2n }])).sides, ["user", "movie"]);
  assert.deepEqual(await previewTable(blob("graph [ ]")).then(({ format, columns }) => [format, columns]), ["gml", []]);
});

test("a preview reads only the top, and returns a question where reading would throw", async () => {
  assert.equal((await previewTable(endless("", "1 2\n"))).rows.length, 10);
  const { question, rows } = await previewTable(blob("1 2 1082040961\n3 4 1082155839\n"));
  assert.deepEqual(
    [rows.length, question.remedies.map(({ options }) => options)],
    [2, [{ weighted: true }, { weighted: false }]],
  );
  assert.match((await previewTable(blob(EDGES), { source: "who" })).question.problem, /no column "who"/);
  await assertRefused(previewTable("no-such-file.csv"), /no such file/, "IO_ERROR");
});

test("the API words a remedy as options, and the command as flags", async (t) => {
  const error = await parseGraph("a b -1").catch((error) => error);
  assert.equal(error.message, `${error.problem} To ignore the weights, set { weighted: false }.`);
  assert.equal(
    explain(error, () => undefined),
    error.problem,
  );
  const { run } = workspace(t, { g: "a b -1\n", h: "a b\n", n: 'id,x\na,"1"2\n', l: "id,size,hue\na,1,red\n" });
  assert.match(run("info --input g").stderr, /To ignore the weights, pass --unweighted\.\n$/);
  assert.match(run("info --input h --nodes n").stderr, /n, line 2: .*pass --no-nodes-quotes\./);
  assert.equal(run("info --input h --nodes n --no-nodes-quotes").status, 0);
  assert.match(run("classify --input h --labels l").stderr, /pass --label-column size/);
});

test("the summary counts every line, and is the same in the API and the command", async (t) => {
  const graph = await parseGraph(EDGES);
  assert.deepEqual([graph.origin.rows, graph.origin.skippedLines], [3, { title: 1, header: 2, comment: 1, blank: 1 }]);
  const lines = linesOf(graph);
  assert.match(
    lines.join("\n"),
    /weighted, by "weight".*\n.*3 nodes and 1 edge, undirected.*\n.*"from".*Did not use "when"/,
  );
  const printed = workspace(t, { g: EDGES }).run("walks --input g").stderr.trim().split("\n");
  const problems = (texts) => texts.map((text) => text.replace(/, (set \{|pass --).*/, ""));
  assert.deepEqual(problems(printed), problems(lines));
});

test("columns that were not named get no role from their position", async () => {
  await assertReads("a b 5\nb c 7\n", "a-b b-c", { source: "1", target: "2" });
  await assertRefused(parseGraph("a b c\nd e f\n", { source: "1" }), /nothing shows which column is the target/);
  await assertRefused(parseGraph("a b 5\n", { source: "1", weight: "1" }), /both source and weight/, "INVALID_OPTION");
});

test("missing labels are unlabelled and counted, unless they are declared real", async (t) => {
  const text = "id,region\na,EU\nb,NA\nc,NaN\nd,null\ne,#N/A\nf,\ng,AS\nh,EU\ni,AS\n";
  const labels = await readLabels(blob(text));
  assert.deepEqual([[...labels.keys()].join(""), labels.origin.unlabelled], ["aghi", 5]);
  assert.match(linesOf(labels).join(" "), /Left 5 nodes unlabelled.*To keep them, set \{ missing: \[\] \}/);
  const kept = await readLabels(blob(text), { missing: ["NaN", "null", "#N/A"] });
  assert.deepEqual([kept.get("b"), kept.origin.unlabelled], [["NA"], 4]);

  const embedding = Embedding.from({ ids: [..."abcdefghi"], vectors: [1, 2, 3, 4, 5, 6, 7, 8, 9] });
  const given = { a: "EU", b: "NA", c: Number.NaN, d: null, e: "", f: [""], g: "NA", h: "EU" };
  const { classes, unlabelled } = await evaluateClassification(embedding, given, { repeats: 1 });
  assert.deepEqual([classes, unlabelled], [["EU", "NA"], 5]);

  const { run } = workspace(t, { g: [..."abcdefghi"].map((id) => `${id} a\n`).join(""), l: text });
  const classesWith = (flags) =>
    JSON.parse(run(`classify --input g --method fastrp --repeats 1 --json ${flags}`).stdout).classes;
  assert.deepEqual(classesWith("--nodes l --label-column region"), ["AS", "EU"]);
  assert.deepEqual(classesWith("--labels l --missing NaN,null,#N/A"), ["AS", "EU", "NA"]);
});

test("a table of movies is reported to lack movies, but not users", async () => {
  const notesWith = async (movies) => {
    const graph = await parseGraph("userId,movieId\n5,1\n6,2\n", { nodes: blob(`movieId,title\n${movies}`) });
    return summarize(graph).flatMap(({ problem }) => problem.match(/lacks .*/) ?? []);
  };
  assert.deepEqual(await notesWith("1,Heat\n2,Ran\n"), []);
  assert.deepEqual(await notesWith("1,Heat\n"), [`lacks 1 of the graph's, such as "2".`]);
});

test("a table of movies never describes the user with the same number", async () => {
  const ratings = "userId,movieId\n5,1\n6,2\n5,3\n7,4\n";
  const graph = await parseGraph(ratings, { nodes: blob("movieId,title\n1,Heat\n5,Ran\n") });
  assert.deepEqual(graph.ids.slice(0, 3), ["1", "movie:5", "5"]);
  assert.deepEqual([...graph.attributes.title].slice(0, 3), ["Heat", "Ran", undefined]);

  const { ids, types } = await parseGraph(ratings);
  const embedding = Embedding.from({ ids, types, vectors: ids.map((_, row) => row + 1) });
  const labels = await readLabels(blob("movieId,genre\n1,x\n2,y\n3,x\n4,y\n5,x\n"));
  const { nodes, unknown } = await evaluateClassification(embedding, labels, { repeats: 1 });
  assert.deepEqual([nodes, unknown], [4, ["movie:5"]]);

  const nodesOf = (nodeOptions) => parseGraph("1 1\n", { bipartite: true, nodes: blob("1,Heat\n"), nodeOptions });
  await assertRefused(nodesOf({}), /names none.*--nodes-type source.*--nodes-type target/);
  assert.deepEqual((await nodesOf({ type: "target" })).ids, ["target:1", "source:1"]);
});
