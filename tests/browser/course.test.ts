/** Each lesson's exercises, done in order. tests/acceptance/course.test.ts repeats their claims with other seeds. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS } from "../../examples/demo/pages.js";
import { samplesOf } from "../node/docs-support.js";
import { figure, serveSite } from "./site-support.js";
import { visit } from "./view-support.js";

const PHONE = { viewport: { width: 380, height: 700 }, colorScheme: "dark" };
const [framing] = samplesOf("docs/course.md", "html").filter((sample) => sample.includes("<iframe"));
const { server, browser, site, assertSound } = await serveSite("build/course", {
  "/framing": `<!doctype html><link rel="icon" href="data:,">${framing.replace("site/", "/build/course/")}`,
});

const numbersIn = (text) => (text.replaceAll("−", "-").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
const near = (actual, expected, tolerance = 0.002) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
const above = (high, low) => assert.ok(high > low, `${high} is not above ${low}`);

/** What a student can do on `page`. Each action waits for the lesson's work. */
function student(page) {
  const done = async (action?) => {
    await action;
    const isIdle = () => [...document.querySelectorAll(".lab")].every(({ ariaBusy }) => ariaBusy === "false");
    await page.waitForFunction(isIdle, null, { polling: 20, timeout: 90_000 });
  };
  return {
    page,
    done,
    press: (name) => done(page.getByRole("button", { name }).dispatchEvent("click")),
    choose: (name) => done(page.getByRole("radio", { name, exact: true }).check()),
    slide: (name, value) => done(page.getByRole("slider", { name }).fill(String(value))),
    shown: async (name, index = 0) =>
      numbersIn(await page.locator(`dt:has-text("${name}") + dd`).nth(index).textContent()),
    described: (name) => page.getByRole("img", { name }).getAttribute("aria-label"),
    read: async (text) => (await page.getByText(text).allTextContents()).map(numbersIn),
  };
}

const EXERCISES = {
  async embedding({ page, done, press, slide, shown }) {
    await page.locator(".controls").scrollIntoViewIfNeeded();
    await done();
    above((await shown("own side"))[0], 31);
    const before = await shown("member 1");
    await press("Another random start");
    assert.notDeepEqual(await shown("member 1"), before);
    above((await shown("own side"))[0], 31);
    await slide("Walks", 0);
    above(28, (await shown("own side"))[0]);
  },

  async walks({ page, press, slide, described, read }) {
    const chances = async () => {
      const steps = (await described(/^Next step/)).split(",").map(numbersIn);
      const all = new Map(steps.map(([id, weight, total]) => [id, weight / total]));
      near(
        [...all.values()].reduce((sum, chance) => sum + chance),
        1,
        1e-12,
      );
      return all;
    };
    // From 14 to 3 at q = 1/2: one way back, three near and six out.
    await page.getByText("1 × 1 + 3 × 1 + 6 × 2 = 16").waitFor();
    assert.deepEqual([(await chances()).get(14), (await chances()).get(33)], [1 / 16, 2 / 16]);
    await press("Take a step");
    await page.getByText("having come from 3").waitFor();
    await slide("In-out q", 0);
    assert.equal(new Set((await chances()).values()).size, 1);
    await slide("Return p", -3);
    await slide("In-out q", 3);
    const bouncing = await chances();
    assert.equal(bouncing.get(3), Math.max(...bouncing.values()));
    above(Math.min(...bouncing.values()), 0);
    const [breadth, yours, depth] = (await read("After 12 steps")).map(([, reach]) => reach);
    above(breadth, yours);
    above(depth, 1.5 * breadth);
  },

  async "skip-gram"({ page, press, slide, read, described }) {
    // Update 1 by the lesson's four rules, from the printed vectors alone.
    const [[u], contexts, [printed]] = [await read("is u ="), await read("whose v ="), await read("The new u")];
    const moves = contexts.map((v, index) => {
      const step = 0.2 * (Number(index === 0) - 1 / (1 + Math.exp(-u[0] * v[0] - u[1] * v[1])));
      return v.map((value) => step * value);
    });
    for (const axis of [0, 1])
      near(
        printed[axis],
        moves.reduce((sum, move) => sum + move[axis], u[axis]),
      );
    assert.deepEqual(numbersIn(await described(/moves from/)), [...u, ...printed]);

    // The arrows are those moves, at one scale on both axes. A screen's y runs down.
    const paths = await page
      .getByRole("img", { name: /with an arrow/ })
      .locator("path[d*='L']")
      .evaluateAll((all) => all.map((path) => path.getAttribute("d")).filter((path) => path.split("M").length === 3));
    const drawn = paths.map(numbersIn).map(([x1, y1, x2, y2]) => [x2 - x1, y1 - y2]);
    const scale = Math.hypot(...drawn[0]) / Math.hypot(...moves[0]);
    for (const [index, move] of moves.entries())
      for (const axis of [0, 1]) near(drawn[index][axis] / scale, move[axis]);

    await press("One update");
    await press("1,000 updates");
    above(await figure(page, "Cosine within a group"), 0.7);
    above(0.4, await figure(page, "Cosine between groups"));
    above(0.3, await figure(page, "Belief in pairs that never occur"));
    await slide("Negatives", 0);
    above(0.05, await figure(page, "Mean loss, last 100"));
    above(await figure(page, "Belief in pairs that never occur"), 0.6);
  },

  async roles({ page, done, slide, read }) {
    const scores = (name) => Promise.all([0, 1, 2].map((index) => figure(page, `Follows ${name}`, index)));
    const [communities, roles] = [await scores("communities"), await scores("roles")];
    above(Math.min(communities[0], communities[1]), communities[2] + 0.2);
    above(roles[2], Math.max(roles[0], roles[1]) + 0.4);
    const medianDegrees = async () => (await read(/^Most like/)).map(([, ...five]) => five.sort((a, b) => a - b)[2]);
    const [low, , structural] = await medianDegrees();
    assert.ok(low <= 4 && structural >= 15);
    await done(page.getByLabel("Character").selectOption("Napoleon"));
    assert.deepEqual(await medianDegrees(), [1, 1, 1]);
    await slide("Second picture's q", 5);
    above((await scores("communities"))[1], 0.65);
    const before = (await scores("roles"))[1];
    await slide("window", 3);
    const [, after, reference] = await scores("roles");
    assert.ok(before < after && after < reference);

    await done(page.locator("circle", { hasText: "Cosette" }).last().dispatchEvent("click"));
    assert.equal(await page.getByLabel("Character").inputValue(), "Cosette");
  },

  async classification({ choose, described }) {
    const curves = async (name) =>
      (await described(name))
        .split(": ")
        .slice(1)
        .map((curve) => curve.match(/\d\.\d\d/g).map(Number));
    const [labelled, removed] = [await curves(/Share of labels/), await curves(/Edges removed/)];
    for (const curve of labelled) near(curve[1], 0.75, 0.07);
    await choose("Add edges");
    const added = await curves(/False edges added/);
    for (const [whole, light, ...heavier] of [...removed, ...added]) {
      near(light, whole - 0.03, 0.04);
      above(whole, Math.max(...heavier));
    }
    const [deepwalk, line, node2vec] = added.map((curve) => curve.at(-1));
    above(line, removed[1].at(-1) + 0.15);
    above(line, Math.max(deepwalk, node2vec));
    await choose("Neural network");
    for (const [method, curve] of (await curves(/Share of labels/)).entries())
      near(curve[3], labelled[method][3], 0.03);
  },

  async links({ page, choose, read }) {
    const row = async (name) => {
      const cells = await page.locator(`tr:has(th:text-is("${name}")) td`).allTextContents();
      return { auc: Number(cells[0]), hits: Number(cells[1]) };
    };
    above((await row("Hadamard")).auc, (await row("Common neighbours")).auc);
    await choose("Average");
    above(0.55, (await row("Average")).auc);
    await choose("Les Misérables");
    for (const name of ["Average", "Degree product"]) above((await row(name)).auc, 0.7);
    above((await row("Common neighbours")).auc, (await row("Hadamard")).auc);
    await choose("Towns");
    await choose("Hadamard");
    const [vectors, model] = [await row("Hadamard"), await row("Link model")];
    near(vectors.auc, 0.97, 0.015);
    near(model.auc, vectors.auc, 0.035);
    assert.ok(vectors.hits < 5 && model.hits > 5);
    assert.deepEqual(await read("top ten:"), [[vectors.hits]]);
  },

  async graphs({ page, choose, slide }) {
    /** The gallery's scores are the distances between the dots that are drawn, at one scale. */
    async function assertMapAgrees() {
      const dots = await page
        .getByRole("img", { name: /Each graph as a point/ })
        .locator("circle")
        .evaluateAll((all) =>
          all.map((dot) => ({
            x: dot.cx.baseVal.value,
            y: dot.cy.baseVal.value,
            place: parseInt(dot.textContent, 10),
          })),
        );
      const gaps = dots
        .sort((a, b) => a.place - b.place)
        .map((a) => {
          const [, first, second, third] = dots.map((b) => Math.hypot(a.x - b.x, a.y - b.y)).sort((a, b) => a - b);
          return first + second + third;
        });
      const scores = (await page.locator(".gallery li").allTextContents()).map((text) => numbersIn(text).at(-1));
      assert.equal(scores.length, 25);
      for (const [place, score] of scores.entries()) near((gaps[place] / gaps[0]) * scores[0], score, 0.011);
    }
    await page.getByText("the wheel is number 1 of 25").waitFor();
    await assertMapAgrees();
    await choose("Star");
    await assertMapAgrees();
    await choose("Wheel");
    await slide("Nodes", 10);
    await assertMapAgrees();
    await choose("Mean");
    await page.getByText("the wheel is number 1 of 25").waitFor();
  },

  async averaging({ press, choose, slide, shown, read }) {
    const [members, [printed]] = [await read(/^Member \d+ is at/), await read("Their mean is")];
    for (const axis of [0, 1])
      near(
        printed[axis],
        members.reduce((sum, [, ...at]) => sum + at[axis] / 3, 0),
      );
    await press("Next round");
    assert.deepEqual(await read("Member 17 is at"), [[17, ...printed]]);
    await slide("Rounds", 30);
    above(0.02, (await shown("Typical distance"))[0]);
    await choose("Average, then whiten");
    above((await shown("Typical distance"))[0], 0.7);
    above((await shown("own side"))[0], 31);

    const scores = async () => (await Promise.all([0, 1, 2].map((index) => shown("guessed right", index)))).flat();
    const [features, edges, both] = await scores();
    above(both, Math.max(features, edges) + 5);
    await slide("Citations", 0.35);
    near((await scores())[1], 33, 7);
    above(10, (await shown("Taken from neighbours"))[0]);
    await slide("Citations", 0.9);
    await slide("Noise", 2);
    const [noisy, cited, mixed] = await scores();
    above(cited, noisy + 30);
    near(mixed, cited, 3);
  },
};

for (const [index, { source, file, title }] of LESSONS.entries()) {
  test(`lesson ${index + 1}, ${title}`, async (t) => {
    const visited = await site(t, file, index % 2 ? PHONE : {});
    const actions = student(visited.page);
    await actions.done();
    await EXERCISES[source.replace("course/", "")](actions);
    await assertSound(visited);
  });
}

test("on a phone, lesson 1 trains again when its picture comes on screen", async (t) => {
  const { page } = await site(t, "1-embedding.html?theme=light", PHONE);
  await student(page).done();
  const view = page.locator("graph-embedding");
  const trained = view.evaluate((element) => new Promise((resolve) => element.on("ready", () => resolve(scrollY))));
  await view.evaluate((element) => element.scrollIntoView({ block: "end" }));
  above(await trained, 0);
  assert.equal(await view.getAttribute("theme"), "light");
});

// Playwright turns the page cache off, so the page is loaded anew.
test("going back brings back a lesson's controls together with their results", async (t) => {
  const { page } = await site(t, "5-classification.html");
  const { done, slide, described } = student(page);
  await page.getByRole("radio", { name: "Karate" }).check();
  await page.getByRole("radio", { name: "Add edges" }).check();
  await slide("Labels shown", 0.3);
  const before = await described(/False edges added/);
  await page.waitForFunction(() => history.state?.lab.trainFraction === 0.3);
  await page.getByRole("link", { name: "Walks" }).click();
  await page.waitForURL(/2-walks/);
  await done(page.goBack());
  assert.equal(await described(/False edges added/), before);
  assert.equal(await page.getByRole("slider").inputValue(), "0.3");
  const checked = await page.locator("label:has(:checked)").allTextContents();
  assert.deepEqual(checked, ["Karate", "Logistic regression", "Add edges"]);
});

test("every lesson says so when the engine cannot start, or its own script does not arrive", async (t) => {
  const { page } = await site(t, "2-walks.html");
  const go = (file) => page.goto(`${server.url}/build/course/${file}`);
  await page.addInitScript("delete globalThis.Worker");
  for (const { file } of LESSONS) {
    await student(page).done(go(file));
    await page.getByText("This experiment could not run").waitFor();
    await page.getByRole("button", { name: "Reload the page" }).waitFor();
  }
  await page.route("**/skip-gram.js", (route) => route.abort());
  await go("3-skip-gram.html");
  await page.getByText("This experiment could not be loaded").waitFor();
});

test("the documented frame fits its lesson's height, keeps its theme and has no navigation", async (t) => {
  const { page } = await visit(t, browser, `${server.url}/framing`, { colorScheme: "dark" });
  const lesson = page.frames()[1];
  await student(lesson).done();
  assert.equal(await lesson.locator("nav:visible").count(), 0);
  assert.equal(await lesson.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(243, 244, 247)");
  for (const width of [400, 1200]) {
    await page.setViewportSize({ width, height: 800 });
    await lesson.waitForFunction(
      (width) =>
        Math.abs(innerWidth - width) < 40 && Math.abs(document.documentElement.offsetHeight - innerHeight) <= 1,
      width,
    );
  }
});
