import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { apiPage } from "../../scripts/api-page.js";
import { anchorOf } from "../../scripts/markdown.js";
import { optionsPage } from "../../scripts/options-page.js";
import { CLI, workspace } from "./cli-support.js";
import { FILES, GIVEN, PAGES, programOf, samplesOf, sitePages, textOf } from "./docs-support.js";

const SOURCE_FOLDERS = ["src", "bindings", "web", "scripts", "benchmarks", "examples", "tests"];

const anchorsOf = (page) => [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) => anchorOf(title));

/** Runs `script` among the samples' files, with the package installed, and gives what it printed. */
function outputOf(t, script, files = {}) {
  const { cwd, path } = workspace(t, { ...FILES, ...files });
  mkdirSync(path("node_modules"));
  symlinkSync(process.cwd(), path("node_modules/node2vec-wasm"));
  for (const name of ["cytoscape", "graphology"])
    symlinkSync(resolve("node_modules", name), path(`node_modules/${name}`));
  const functions = `node() { "${process.execPath}" "$@"; }; node2vec() { node "${CLI}" "$@"; }; npx() { "$@"; }`;
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", `${functions}\n${script}`], { cwd, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return stdout;
}

const runSample = (t, code) => outputOf(t, "node sample.mjs", { "given.mjs": GIVEN, "sample.mjs": programOf(code) });

test("the generated pages are what `npm run docs` would write", async () => {
  assert.ok(textOf("docs/options.md") === (await optionsPage()), "docs/options.md is stale: run npm run docs");
  assert.ok(textOf("docs/api.md") === (await apiPage()), "docs/api.md is stale: run npm run docs");
});

test("the written pages come to at most 10,000 words, samples included", () => {
  const written = PAGES.filter((page) => !["CHANGELOG.md", "docs/api.md", "docs/options.md"].includes(page));
  const words = written.flatMap((page) => textOf(page).split(/\s+/)).filter((token) => /[\p{L}\p{N}]/u.test(token));
  assert.ok(words.length <= 10_000, `They have ${words.length} words`);
});

test("every page that the source names exists", () => {
  const { stdout } = spawnSync("grep", ["-rhoE", "docs/[a-z0-9-]+\\.md", ...SOURCE_FOLDERS], { encoding: "utf8" });
  for (const page of new Set(stdout.trim().split("\n"))) assert.ok(PAGES.includes(page), page);
});

test("every link leads to something in the package, and every CDN address names this version", () => {
  const { version, files } = JSON.parse(textOf("package.json"));
  const isPacked = (path) => ["README.md", ...files].some((entry) => `${path}/`.startsWith(`${entry}/`));
  const results = readdirSync("benchmarks/results").map((name) => `benchmarks/results/${name}`);
  for (const page of new Set([...PAGES, ...files, ...results].filter((path) => path.endsWith(".md")))) {
    for (const [link, path, anchor] of textOf(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)), `${page}: ${link}`);
      assert.ok(isPacked(target), `${page}: ${link} is not among the package's files`);
    }
    for (const [, named] of textOf(page).matchAll(/\/npm\/node2vec-wasm([^/]*)/g))
      assert.equal(named, `@${version}`, page);
  }
});

test("the guide's recipes recommend movies, and give each unlabelled protein its group's term", (t) => {
  const [ratings, proteins] = samplesOf("docs/guide.md", "js").map((code) => runSample(t, code));
  assert.equal(ratings.match(/^Film \d+, because you rated Film \d+/gm).length, 5);
  assert.equal(ratings.match(/'Film \d+'/g).length, 5);
  const predictions = [...proteins.matchAll(/^GENE(\d+) GO:(\d)/gm)];
  assert.equal(predictions.filter(([, gene, term]) => gene % 2 === Number(term)).length, 20);
});

test("the guide's site relates pages of one topic, also after pages have come and gone", (t) => {
  const code = samplesOf("docs/guide.md", "js").find((sample) => sample.includes("pages.json"));
  const tomorrow = JSON.stringify(sitePages([...Array(50).keys(), 100, 200]));
  const script = "node sample.mjs > first.txt; mv tomorrow.json pages.json; node sample.mjs";
  const output = outputOf(t, script, { "sample.mjs": code, "tomorrow.json": tomorrow });
  assert.equal(output.match(/^([abc])\d+ ->( \1\d+){3}$/gm).length, 52);
  assert.doesNotMatch(output, /[abc]5\d/);
});

for (const page of PAGES.filter((page) => page !== "docs/guide.md")) {
  for (const [index, code] of samplesOf(page, "js").entries()) {
    test(`${page}: sample ${index + 1} runs`, (t) => void runSample(t, code));
  }
  const commands = samplesOf(page, "sh").flatMap(
    (code) => code.replaceAll("\\\n", "").match(/^(npx )?node2vec .*/gm) ?? [],
  );
  if (commands.length > 0) test(`${page}: its commands run`, (t) => void outputOf(t, commands.join("\n")));
}
