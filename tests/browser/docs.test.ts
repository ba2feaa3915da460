import assert from "node:assert/strict";
import { after, test } from "node:test";
import { FILES, PAGES, samplesOf } from "../node/docs-support.js";
import { launch, serve } from "./harness.js";
import { settled, visit } from "./view-support.js";

const browser = await launch();
after(() => browser.close());

/** Opens `html` in a subfolder of a site with no special headers, and with the checkout in place of the CDN. */
async function pageOf(t, html) {
  const local = html.replaceAll(/https:\/\/cdn\.jsdelivr\.net\/npm\/node2vec-wasm[^/]*/g, "");
  const server = await serve({
    pages: {
      "/course/": `<!doctype html><link rel="icon" href="data:,">${local}`,
      "/course/edges.csv": FILES["edges.csv"],
      "/course/labels.csv": FILES["labels.csv"],
    },
  });
  t.after(server.close);
  return visit(t, browser, `${server.url}/course/`);
}

// course.test.ts runs the sample that frames a lesson.
for (const name of PAGES) {
  for (const html of samplesOf(name, "html").filter((code) => code.includes("<script") && !code.includes("<iframe"))) {
    test(`${name}: its page runs`, async (t) => {
      const { page, errors } = await pageOf(
        t,
        html.replace(/^ *const embedding = .*$/m, "$& self.trained = embedding;"),
      );
      if (!html.includes("<graph-embedding")) await page.waitForFunction(() => self.trained?.ids.length === 77);
      else assert.deepEqual(await settled(page), ["ready"]);
      if (html.includes('id="q"')) {
        await page.locator("#q").fill("2");
        await page.keyboard.press("Tab");
        await page.waitForFunction(() => document.querySelector("graph-embedding").embedding?.training.options.q === 2);
      }
      assert.deepEqual(errors, []);
    });
  }
}
