import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS } from "../../examples/demo/pages.js";
import { figure, serveSite } from "./site-support.js";
import { settled, visit } from "./view-support.js";

const framing = `<!doctype html><link rel="icon" href="data:,"><iframe width="900" src="/build/course/2-walks.html"></iframe>`;
const { server, browser, site, assertSound } = await serveSite("build/course", { "/framing": framing });

/** For each lesson, something to move and a claim of its text. `done` waits for the lesson's work. */
const CHECKS = [
  async (page, done) => {
    const [agreeing] = (await page.locator("dd").last().textContent()).split(" ");
    assert.ok(agreeing >= 30);
    const before = await page.locator("dd").first().textContent();
    await done(page.getByRole("button", { name: "Another random start" }).click());
    assert.notEqual(await page.locator("dd").first().textContent(), before);
  },
  async (page, done) => {
    // From 14 to 3 at q = 1/2: one way back, three near and six out, so the weights add up to 16.
    assert.match(await page.getByRole("img", { name: /^Next step/ }).getAttribute("aria-label"), /\b14: 6%.*\b33: 13%/);
    const [breadth, , depth] = (await page.getByText("After 12 steps").allTextContents()).map((text) =>
      Number(/\d\.\d/.exec(text)),
    );
    assert.ok(depth > 1.5 * breadth);
    await done(page.getByRole("button", { name: "Take a step" }).click());
    await page.getByText("having come from 3").waitFor();
  },
  async (page, done) => {
    await page.getByLabel("Negatives").fill("0");
    for (const name of ["Start over", "500 updates", "500 updates"])
      await done(page.getByRole("button", { name }).click());
    assert.ok((await figure(page, "Updates")) === 1001 && (await figure(page, "Loss, last 100")) < 0.1);
  },
  async (page, done) => {
    const scores = (name) => Promise.all([0, 1, 2].map((index) => figure(page, name, index)));
    const [communities, roles] = [await scores("Follows communities"), await scores("Follows roles")];
    assert.ok(Math.min(communities[0], communities[1]) > communities[2] && Math.max(roles[0], roles[1]) < roles[2]);
    await done(page.getByLabel("Middle picture's q").fill("3"));
    await page.getByText("node2vec, q = 8").waitFor();
    assert.deepEqual(await settled(page), ["ready", "ready", "ready"]);
  },
  async (page, done) => {
    const said = await page.getByRole("img", { name: /Share of labels/ }).getAttribute("aria-label");
    const deepwalk = said
      .match(/\d\.\d\d/g)
      .slice(0, 7)
      .map(Number);
    assert.ok(deepwalk[6] > 0.8 && deepwalk[0] < deepwalk[6]);
    for (const name of ["Karate", "MLP"]) await page.getByLabel(name).check();
    await done(page.getByLabel("Add edges").check());
    await page.getByRole("img", { name: /False edges added/ }).waitFor();
  },
  async (page, done) => {
    const right = async () =>
      Number.parseInt(await page.getByRole("heading", { name: /best guesses/ }).textContent(), 10);
    const byHadamard = await right();
    await done(page.getByRole("radio", { name: "Average" }).check());
    assert.ok(byHadamard > 10 + (await right()));
  },
  async (page, done) => {
    await done(page.getByLabel("Mean", { exact: true }).check());
    await done(page.getByRole("radio", { name: "Star" }).check());
    await page.getByText("the star is number 1 of 25").waitFor();
  },
];

for (const [index, { file, title }] of LESSONS.entries()) {
  test(`lesson ${index + 1}, ${title}`, async (t) => {
    const visited = await site(
      t,
      file,
      index % 2 ? { viewport: { width: 380, height: 700 }, colorScheme: "dark" } : {},
    );
    const done = async (action?) => {
      await action;
      await visited.page.locator("#lab[aria-busy=false]").waitFor({ timeout: 90_000 });
    };
    await done();
    await CHECKS[index](visited.page, done);
    await assertSound(visited);
  });
}

test("in a frame, a lesson leaves out the site's navigation", async (t) => {
  const lesson = (await visit(t, browser, `${server.url}/framing`)).page.frameLocator("iframe");
  await lesson.getByText("The next step from").waitFor();
  assert.equal(await lesson.locator("nav:visible").count(), 0);
});
