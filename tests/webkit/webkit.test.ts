import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import * as library from "node2vec-wasm";
import { everything } from "../browser/everything.js";
import { ISOLATED, serve } from "../browser/harness.js";
import { randomEdges } from "../node/support.js";
import { launchWebKit } from "./driver.js";

const webkit = await launchWebKit();
after(webkit.close);

async function inPage(t, headers, run, ...args) {
  const server = await serve({ headers });
  t.after(server.close);
  return webkit.evaluate(server.url, run, ...args);
}

/** Needs several times the memory that a worker starts with. */
async function trainLarge({ Graph, node2vec }, edges) {
  const { vectors, training } = await node2vec(Graph.fromEdges(edges), { walksPerNode: 1, threads: 2 });
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", vectors));
  return { digest: digest.join(), build: training.build, warnings: training.warnings };
}

async function abortThenTrain({ Graph, node2vec }) {
  const graph = Graph.fromEdges([[1, 2]]);
  const controller = new AbortController();
  const endless = { epochs: 100_000, threads: 2, signal: controller.signal, onProgress: () => controller.abort() };
  const { name } = await node2vec(graph, endless).catch((error) => error);
  return [name, (await node2vec(graph)).training.build];
}

const failureOf = ({ Graph, node2vec }) =>
  node2vec(Graph.fromEdges([[1, 2]])).catch(({ code, message }) => ({ code, message }));

const [SMALL, LARGE] = [randomEdges(40).map(([a, b], i) => [a, b, 1 + (i % 7) / 3]), randomEdges(14_000)];
const expected = JSON.parse(JSON.stringify(await everything(library, SMALL)));
const { digest } = await trainLarge(library, LARGE);

for (const [build, headers] of [
  ["threaded", ISOLATED],
  ["single-threaded", {}],
]) {
  describe(`the ${build} build in WebKit`, { timeout: 180_000 }, () => {
    test("gives Node's bytes for every method and analysis", async (t) => {
      assert.deepEqual(await inPage(t, headers, everything, SMALL), expected);
    });

    test("gives Node's bytes as its memory grows", async (t) => {
      assert.deepEqual(await inPage(t, headers, trainLarge, LARGE), { digest, build, warnings: [] });
    });

    test("stops on abort, and runs the next job", async (t) => {
      assert.deepEqual(await inPage(t, headers, abortThenTrain), ["AbortError", build]);
    });

    test("names the directive that a policy lacks", async (t) => {
      const scripts = "script-src 'self' 'unsafe-inline'";
      for (const [policy, advice] of [
        [scripts, /'wasm-unsafe-eval' to its script-src/],
        [`${scripts}; worker-src blob:`, /'wasm-unsafe-eval' to its script-src/],
        [`${scripts} 'wasm-unsafe-eval'; worker-src 'none'`, /blob: to its worker-src/],
      ]) {
        const { code, message } = await inPage(t, { ...headers, "Content-Security-Policy": policy }, failureOf);
        assert.equal(code, "UNSUPPORTED_ENVIRONMENT", policy);
        assert.match(message, advice);
      }
    });
  });
}
