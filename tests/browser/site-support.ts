/** The demo site, built and served for one test file. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { after } from "node:test";
import { launch, serve } from "./harness.js";
import { accessibilityFaults, visit } from "./view-support.js";

/**
 * Test files run side by side, so each needs a `folder` of its own. The site lies in that subfolder of the server and
 * has no special headers, as on GitHub Pages.
 */
export async function serveSite(folder, pages = {}) {
  rmSync(folder, { recursive: true, force: true });
  execFileSync(process.execPath, ["--import", "tsx", "scripts/demo.ts", "build", folder]);
  const server = await serve({ pages });
  const browser = await launch();
  after(async () => {
    await browser.close();
    server.close();
  });

  const site = (t, path, options?) => visit(t, browser, `${server.url}/${folder}/${path}`, options);
  async function assertSound({ page, errors, origins }) {
    assert.deepEqual([await accessibilityFaults(page), errors, [...origins]], [[], [], [server.url]]);
    assert.deepEqual(await page.locator(".error:visible").allTextContents(), []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page fits its width");
  }
  return { server, browser, site, assertSound };
}

export const figure = async (page, name, index = 0) =>
  Number(await page.locator(`dt:text-is("${name}") + dd`).nth(index).textContent());
