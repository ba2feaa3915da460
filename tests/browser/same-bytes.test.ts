import assert from "node:assert/strict";
import { test } from "node:test";
import * as library from "node2vec-wasm";
import { randomEdges } from "../node/support.js";
import { everything } from "./everything.js";
import { ISOLATED, launch, open, serve } from "./harness.js";

test("every method and analysis gives Node's bytes on both builds", async (t) => {
  const edges = randomEdges(40).map(([a, b], i) => [a, b, 1 + (i % 7) / 3]);
  const expected = await everything(library, edges);
  const browser = await launch();
  t.after(() => browser.close());
  for (const headers of [ISOLATED, {}]) {
    const server = await serve({ headers });
    t.after(server.close);
    const { page } = await open(browser, server.url);
    const call = `import("node2vec-wasm").then((library) => (${everything})(library, ${JSON.stringify(edges)}))`;
    assert.deepEqual(await page.evaluate(call), expected);
  }
});
