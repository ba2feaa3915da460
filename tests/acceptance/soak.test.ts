import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as library from "node2vec-wasm";
import { ISOLATED, launch, open, serve } from "../browser/harness.js";
import { soak } from "./soak.js";

const HALF = 500;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

test("1,000 jobs in Node end as they should, and the second half takes no more memory", async (t) => {
  let worker = null;
  process.on("worker", (started) => {
    worker = started;
  });
  const megabytes = [];
  while (megabytes.length < 2) {
    assert.deepEqual(await soak(library, HALF, () => worker.terminate()), []);
    while (worker.threadId !== -1) await setTimeout(100);
    collectGarbage();
    await setTimeout(300); // Buffers and workers' heaps are freed on other threads.
    megabytes.push(process.memoryUsage.rss() / 1e6);
  }
  t.diagnostic(`${megabytes.map(Math.round)} MB`);
  assert.ok(megabytes[1] < megabytes[0] + 100);
});

for (const [build, headers] of [
  ["threaded", ISOLATED],
  ["single-threaded", {}],
]) {
  test(`1,000 jobs on Chromium's ${build} build end as they should, and leave no worker`, async (t) => {
    const [server, browser] = [await serve({ headers }), await launch()];
    t.after(() => browser.close().then(server.close));
    const { page, errors } = await open(browser, server.url);
    const faults = await page.evaluate(`(async () => {
      let worker;
      self.Worker = new Proxy(Worker, { construct: (type, args) => (worker = new type(...args)) });
      return (${soak})(await import("node2vec-wasm"), ${2 * HALF}, () => worker.terminate());
    })()`);
    assert.deepEqual([faults, errors], [[], []]);
    while (page.workers().length > 0) await setTimeout(100);
  });
}
