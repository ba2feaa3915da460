import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { writeAtomically } from "../../web/cli/output.js";
import { CLI, workspace } from "./cli-support.js";
import { randomEdges } from "./support.js";

const EDGES = randomEdges(20).map((edge) => edge.join(" "));
const INPUTS = {
  g: EDGES.join("\n"),
  h: EDGES.slice(50).join("\n"),
  labels: EDGES.slice(0, 20)
    .map((_, node) => `${node} ${"xy"[node % 2]}`)
    .join("\n"),
  "v.emb": "3 2\n0 1 0\n1 0 1\n2 1 1\n",
};
const QUICKLY = "--input g --method fastrp";

/** Each way of writing, and the files that it replaces. */
const WRITERS = [
  [QUICKLY, "o.emb"],
  [QUICKLY, "o.npz.gz"],
  [QUICKLY, "o.npy", "o.ids.txt"],
  [QUICKLY, "o.projector.tsv", "o.projector.metadata.tsv"],
  ["walks --input g", "o.txt"],
  ["similar --input v.emb", "o.csv"],
  [`classify ${QUICKLY} --labels labels --repeats 1`, "o.json"],
  [`links ${QUICKLY}`, "o.tsv"],
  ["cluster --input v.emb --k 2", "o.csv"],
  ["project --input v.emb", "o.csv"],
  ["plot --input v.emb", "o.html"],
  [`tune ${QUICKLY} --grid dimensions=2,4`, "o.csv"],
  ["graphs --input g h --dimensions 4", "o.emb"],
  ["update --input g --embedding v.emb", "v.emb"],
];

for (const [line, ...outputs] of WRITERS) {
  test(`${line} --output ${outputs[0]}: Ctrl-C, a full disk or a kill leaves the earlier files whole`, (t) => {
    const before = { ...Object.fromEntries(outputs.map((name) => [name, "earlier"])), ...INPUTS };
    const { cwd, path } = workspace(t, before);
    const command = [CLI, ...line.split(" "), "--output", outputs[0]];
    const contents = (names) => Object.fromEntries(names.map((name) => [name, readFileSync(path(name), "utf8")]));
    const interrupt = (signal) => {
      const env = { ...process.env, INTERRUPT_SIGNAL: signal, INTERRUPT_FILE: String(outputs.length) };
      const preload = ["--require", resolve("tests/fixtures/interrupt-writing.cjs")];
      assert.equal(spawnSync(process.execPath, [...preload, ...command], { cwd, env }).signal, signal);
    };

    interrupt("SIGINT");
    assert.deepEqual(contents(readdirSync(cwd)), before);

    // One block has room for a file of ids, but not for its vectors.
    const limited = `ulimit -f ${outputs.length - 1} && exec "$@"`;
    const { status, stderr } = spawnSync("sh", ["-c", limited, "sh", process.execPath, ...command], { cwd });
    assert.match(String(stderr), /error: Cannot write .*: it is larger than a file may be here\.\n$/);
    assert.deepEqual([status, contents(readdirSync(cwd))], [1, before]);

    interrupt("SIGKILL");
    assert.deepEqual(contents(Object.keys(before)), before);
  });
}

test("standard output that is cut short is a failure", (t) => {
  const { cwd } = workspace(t, INPUTS);
  for (const [blocks, line] of ["info --input g", "walks --input g"].entries()) {
    const command = [process.execPath, CLI, ...line.split(" ")];
    const { status, stderr } = spawnSync("sh", ["-c", `ulimit -f ${blocks} && exec "$@" > o`, "sh", ...command], {
      cwd,
    });
    assert.match(String(stderr), /Cannot write to standard output/);
    assert.equal(status, 1);
  }
});

test("a failure in making the content leaves the earlier file whole", async (t) => {
  const { cwd, path } = workspace(t, { o: "earlier" });
  function* failing() {
    yield "half";
    throw new Error("broken");
  }
  await assert.rejects(writeAtomically(path("o"), failing()), /broken/);
  assert.deepEqual([readdirSync(cwd), readFileSync(path("o"), "utf8")], [["o"], "earlier"]);
});

test("a file that is replaced keeps its permissions, and the links to it", async (t) => {
  const { path } = workspace(t, { real: "earlier" });
  chmodSync(path("real"), 0o662);
  symlinkSync("real", path("link"));
  await writeAtomically(path("link"), new Blob(["new"]));
  assert.ok(lstatSync(path("link")).isSymbolicLink());
  assert.deepEqual([readFileSync(path("real"), "utf8"), statSync(path("real")).mode & 0o777], ["new", 0o662]);
});

test("a file that root replaces keeps its owner", { skip: process.getuid() !== 0 && "it needs root" }, async (t) => {
  const { path } = workspace(t, { o: "earlier" });
  chownSync(path("o"), 1234, 5678);
  await writeAtomically(path("o"), ["new"]);
  const { uid, gid } = statSync(path("o"));
  assert.deepEqual([readFileSync(path("o"), "utf8"), uid, gid], ["new", 1234, 5678]);
});

const inShell = (cwd, line) =>
  spawnSync("sh", ["-c", `"$@" ${line}`, "sh", process.execPath, CLI], { cwd, encoding: "utf8" });

test("every name for an open file appends to a log that was opened for appending", (t) => {
  const { cwd, path } = workspace(t, { ...INPUTS, log: "earlier\n" });
  symlinkSync("/dev/fd/1", path("link"));
  const outputs = ["/dev/fd/1 >>", "/dev/stdout >>", "link >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"];
  for (const output of outputs) inShell(cwd, `similar 0 --input v.emb --k 1 --output ${output} log`);
  assert.equal(readFileSync(path("log"), "utf8"), `earlier\n${"id\tscore\n2\t0.707107\n".repeat(outputs.length)}`);
});

test("no output replaces a file that the command reads without being told its name", (t) => {
  const { cwd, path, run } = workspace(t, { ...INPUTS, "c/c_A.txt": "1, 2\n", "c/c_graph_indicator.txt": "1\n1\n" });
  for (const output of ["k.npy", "k.projector.tsv"]) run(`${QUICKLY} --output ${output}`);
  const lines = {
    "k.ids.txt": "similar --input k.npy",
    "k.projector.metadata.tsv": "cluster --embedding k.projector.tsv",
    "c/c_A.txt": "graphs --input c",
    g: "walks --input - < g",
  };
  for (const [file, line] of Object.entries(lines)) {
    const before = readFileSync(path(file));
    assert.match(inShell(cwd, `${line} --output ${file}`).stderr, /it is the input file/, line);
    assert.deepEqual(readFileSync(path(file)), before);
  }
});
