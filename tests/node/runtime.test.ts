import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Graph, node2vec } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";
import { range } from "./analysis-support.js";
import { hashOf, runScript } from "./support.js";

const ENDLESS = { epochs: 100_000, threads: 2 };
const expected = hashOf(await node2vec(karate));
let newestWorker = null;
process.on("worker", (worker) => {
  newestWorker = worker;
});

/** Starts a job that would run for hours, and resolves once it is under way. */
function startEndless(options = {}) {
  return new Promise((resolve) => {
    const job = node2vec(karate, { ...ENDLESS, ...options, onProgress: () => resolve({ job }) });
  });
}

for (const build of ["threaded", "single-threaded"]) {
  test(`the ${build} build gives the same bytes, stops on abort and lets the process exit`, () => {
    const result = runScript(`
      import { createHash } from "node:crypto";
      import { node2vec } from "node2vec-wasm";
      import { karate } from "node2vec-wasm/datasets";
      ${build === "threaded" ? "" : "delete globalThis.SharedArrayBuffer;"}
      const controller = new AbortController();
      const options = { epochs: 100000, threads: 2, signal: controller.signal, onProgress: () => controller.abort() };
      const { name } = await node2vec(karate, options).catch((error) => error);
      const { vectors, training } = await node2vec(karate, { threads: 3 });
      console.log(JSON.stringify([name, createHash("sha256").update(vectors).digest("hex"), training.build]));`);
    assert.deepEqual(result, ["AbortError", expected, build]);
  });
}

test("a short job starts no thread, but uses those that are running", () => {
  const script = `import { node2vec } from "node2vec-wasm"; import { karate } from "node2vec-wasm/datasets";
    const used = async (options) => (await node2vec(karate, { walksPerNode: 50, ...options })).training.threads;
    console.log(JSON.stringify([await used(), await used({ threads: 2 }), await used(), await used({ threads: 1 })]));`;
  assert.deepEqual(runScript(script), [1, 2, Math.min(2, availableParallelism()), 1]);
});

test("importing starts no worker", () => {
  const script = `let workers = 0; process.on("worker", () => workers++);
    await import("node2vec-wasm"); setTimeout(() => console.log(workers), 50);`;
  assert.equal(runScript(script), 0);
});

test("a script that has trained can still be piped to a reader that stops early", () => {
  const script = `import { node2vec, Graph } from "node2vec-wasm"; await node2vec(Graph.fromEdges([[1, 2]]));
    for (let line = 0; line < 100000; line++) console.log(line);`;
  const pipeline = ["-c", '"$@" | head -n 1', "sh", process.execPath, "--input-type=module", "-e", script];
  const { stdout, stderr } = spawnSync("sh", pipeline, { encoding: "utf8" });
  assert.deepEqual([stdout, stderr], ["0\n", ""]);
});

test("without WebAssembly, the error says so", () => {
  const script = `import { node2vec, Graph } from "node2vec-wasm"; delete globalThis.WebAssembly;
    console.log(JSON.stringify(await node2vec(Graph.fromEdges([[1, 2]])).catch((e) => [e.code, e.message])));`;
  assert.deepEqual(runScript(script), ["UNSUPPORTED_ENVIRONMENT", "WebAssembly is missing or turned off here."]);
});

test("a worker that ends before it is first called is blamed by its cause", () => {
  const script = `import { node2vec, Graph } from "node2vec-wasm";
    const { compile } = WebAssembly;
    WebAssembly.compile = async (bytes) => {
      await (await newest).terminate();
      return compile(bytes);
    };
    const newest = new Promise((resolve) => process.once("worker", resolve));
    delete globalThis.SharedArrayBuffer;
    console.log(JSON.stringify(await node2vec(Graph.fromEdges([[1, 2]])).catch((e) => e.message)));`;
  assert.match(runScript(script), /No worker could start.*it exited/);
});

/** Runs `script` with `prelude` put before each worker's own code. `clock.offset` moves the caller's clock. */
function withWorkerPrelude(prelude, script) {
  return runScript(`
    import threads from "node:worker_threads";
    const { Worker } = threads;
    let workers = 0;
    threads.Worker = function (code, options) {
      return new Worker(\`{ const nth = \${workers++}; (${prelude})(nth); }\${code}\`, options);
    };
    const clock = { offset: 0, now: performance.now.bind(performance) };
    performance.now = () => clock.now() + clock.offset;
    const { createHash } = await import("node:crypto");
    const { node2vec } = await import("node2vec-wasm");
    const { karate } = await import("node2vec-wasm/datasets");
    const fractions = [];
    const train = async () => {
      fractions.length = 0;
      const onProgress = ({ fraction }) => fractions.push(fraction);
      const { vectors, training } = await node2vec(karate, { threads: 2, onProgress });
      const steady = fractions.every((fraction, i) => i === 0 || fraction >= fractions[i - 1]);
      return [createHash("sha256").update(vectors).digest("hex"), steady, training.build, ...training.warnings];
    };
    ${script}`);
}

const THREE_JOBS = `const results = [await train(), await train()];
  clock.offset = 60_000;
  console.log(JSON.stringify([...results, await train()]));`;

for (const [failure, reason, prelude] of [
  [
    "a trap",
    "the threaded build crashed (unreachable)",
    `(nth) => {
      const { load } = Atomics;
      let reports = 0;
      Atomics.load = (array, at) => {
        if (nth === 0 && array.length === 1 && ++reports === 50) throw new WebAssembly.RuntimeError("unreachable");
        return load(array, at);
      };
    }`,
  ],
  [
    "a failed start",
    "threads could not start (shared memory could not be reserved)",
    "(nth) => { if (nth === 0) WebAssembly.Memory = null; }",
  ],
]) {
  test(`after ${failure}, jobs run on one thread and say why, and threads are tried again later`, () => {
    const warning = `It ran on one thread, because ${reason}. Later jobs try threads again.`;
    const alone = [expected, true, "single-threaded", warning];
    assert.deepEqual(withWorkerPrelude(prelude, THREE_JOBS), [alone, alone, [expected, true, "threaded"]]);
  });
}

test("shared memory starts at its full size only where another thread's growth goes unseen", () => {
  const prelude = (growthIsSeen) => `() => {
    if (!${growthIsSeen}) WebAssembly.Memory.prototype.grow = () => 0;
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct(Memory, [size]) {
        if (size.maximum > 2 && (size.initial < size.maximum) !== ${growthIsSeen}) throw new Error("wrong size");
        return new Memory(size);
      },
    });
  }`;
  for (const growthIsSeen of [true, false]) {
    const result = withWorkerPrelude(prelude(growthIsSeen), "console.log(JSON.stringify(await train()));");
    assert.deepEqual(result, [expected, true, "threaded"]);
  }
});

test("under a limit on address space, the error names the flag that makes it work", () => {
  const script = `import { node2vec } from "node2vec-wasm"; import { karate } from "node2vec-wasm/datasets";
    console.log(await node2vec(karate).then(({ ids }) => ids.length, ({ message }) => message));`;
  const limited = (NODE_OPTIONS) => {
    const command = ["-c", 'ulimit -v 8000000 && exec "$@"', "sh", process.execPath, "--input-type=module"];
    return spawnSync("sh", command, { input: script, env: { ...process.env, NODE_OPTIONS }, encoding: "utf8" }).stdout;
  };
  const [, flag] = /NODE_OPTIONS=([\w-]+)/.exec(limited(""));
  assert.equal(limited(flag), "34\n");
});

test("jobs started together each get their own result, and the graph is untouched", async () => {
  const before = structuredClone(karate.sources);
  const together = await Promise.all(range(6).map((seed) => node2vec(karate, { seed, threads: 1 + (seed % 3) })));
  for (const seed of range(6)) assert.equal(hashOf(together[seed]), hashOf(await node2vec(karate, { seed })));
  assert.deepEqual(karate.sources, before);
});

describe("the next job is right after", () => {
  const cases = {
    async "an abort before the start"() {
      await assert.rejects(node2vec(karate, { signal: AbortSignal.abort("enough") }), (reason) => reason === "enough");
    },
    async "an abort while waiting behind another job"() {
      const [first, second] = [new AbortController(), new AbortController()];
      const { job } = await startEndless({ signal: first.signal });
      const waiting = node2vec(karate, { ...ENDLESS, signal: second.signal });
      second.abort();
      await assert.rejects(waiting, { name: "AbortError" });
      first.abort();
      await assert.rejects(job, { name: "AbortError" });
    },
    async "a callback that throws"() {
      await assert.rejects(node2vec(karate, { ...ENDLESS, onProgress: () => assert.fail("mine") }), /mine/);
    },
    async "a dead worker"() {
      const { job } = await startEndless({ threads: 4 });
      const behind = node2vec(karate);
      newestWorker.terminate();
      await assert.rejects(job, { code: "WORKER_FAILED" });
      assert.equal(hashOf(await behind), expected);
    },
    async "a job that cannot fit"() {
      const huge = Graph.fromEdges([[0, 1]], { nodes: range(600_000) });
      const message = /needs about \d+ MB.*Lower dimensions/;
      await assert.rejects(node2vec(huge, { dimensions: 1024 }), { code: "OUT_OF_MEMORY", message });
    },
    async "the idle worker has stopped"() {
      while (newestWorker.threadId !== -1) await setTimeout(100);
    },
  };
  for (const [name, provoke] of Object.entries(cases)) {
    test(name, { timeout: 30_000 }, async () => {
      await provoke();
      assert.equal(hashOf(await node2vec(karate)), expected);
    });
  }
});
