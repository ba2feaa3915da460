import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { buildSync } from "esbuild";
import * as library from "node2vec-wasm";
import { publint } from "publint";
import { environment } from "../../scripts/toolchain.js";
import { ISOLATED, launch, open, serve } from "../browser/harness.js";
import { train } from "./consumer/src/train.js";
import { inFirefox } from "./firefox.js";
import { pack, temporaryProject } from "./project.js";

const THREADED = await train(library);
const SINGLE = THREADED.replace("threaded", "single-threaded");
const BUILDS = [
  [SINGLE, {}],
  [THREADED, ISOLATED],
];

const { cwd, run, start } = temporaryProject("tests/package/consumer");
run("npm", "install", "--prefer-offline", pack());
const installed = join(cwd, "node_modules/node2vec-wasm");
const browser = await launch();
after(() => browser.close());

async function served(t, options) {
  const server = await serve({ root: cwd, pages: {}, ...options });
  t.after(server.close);
  return server.url;
}

/** What the page at `url`, or the frame in it, made of its training. */
async function resultAt(url) {
  const { page } = await open(browser, url);
  const title = await page
    .frames()
    .at(-1)
    .waitForFunction(() => document.title, null, { polling: 100, timeout: 90_000 });
  return title.jsonValue().finally(() => page.close());
}

async function expectBothBuilds(t, folder, script?) {
  const pages = script ? { "/": `<!doctype html><script src="${script}"></script>` } : {};
  for (const [expected, headers] of BUILDS) {
    assert.equal(await resultAt(await served(t, { root: join(cwd, folder), pages, headers })), expected);
  }
}

const newestNode = join(environment("node", "scripts/environments/newest-node.yml"), "bin/node");
for (const node of [process.execPath, newestNode]) {
  test(`Node ${run(node, "--version")}: import, require and a worker thread, each ending by itself`, () => {
    for (const args of [["script.js"], ["script.cjs"], ["script.js", "--in-worker"]]) {
      assert.equal(run(node, ...args), THREADED);
    }
  });
}

test("npx node2vec, and the command on the newest Node", async () => {
  writeFileSync(join(cwd, "g.txt"), "a b\nb c\n");
  const embedding = await library.node2vec(await library.parseGraph("a b\nb c\n"));
  const expected = (await (await library.exportEmbedding(embedding)).text()).trim();
  const flags = ["--input", "g.txt", "--output", "-"];
  assert.equal(run("npx", "--no", "node2vec", "--", ...flags), expected);
  assert.equal(run(newestNode, "node_modules/.bin/node2vec", ...flags), expected);
});

describe("with default settings", () => {
  test("Vite's dev server", async (t) => {
    assert.equal(await resultAt(await start(t, "vite", "--host", "127.0.0.1")), SINGLE);
  });

  test("Vite's build", async (t) => {
    run("npx", "vite", "build", "--outDir", "vite");
    await expectBothBuilds(t, "vite");
  });

  test("webpack", async (t) => {
    run("npx", "webpack");
    await expectBothBuilds(t, "dist", "main.js");
  });

  test("esbuild, for a page and for Node", async (t) => {
    run("npx", "esbuild", "src/index.js", "--bundle", "--outdir=esbuild");
    await expectBothBuilds(t, "esbuild", "index.js");
    run("npx", "esbuild", "script.js", "--bundle", "--platform=node", "--outfile=esbuild/script.cjs");
    assert.equal(run(process.execPath, "esbuild/script.cjs"), THREADED);
  });

  test("Next.js, imported on the server and run on the client", async (t) => {
    run("npx", "next", "build");
    const url = await start(t, "next", "start", "--port", "0", "--hostname", "127.0.0.1");
    assert.match(await (await fetch(url)).text(), /node2vec is a (<!-- -->)?function/);
    assert.equal(await resultAt(url), SINGLE);
  });
});

describe("with no bundler", () => {
  /** Pages that load the package from `origin`, and send their result to `report`. */
  const pagesFor = (origin, report = () => {}) => ({
    "/": '<!doctype html><script type="module" src="/main.js"></script>',
    "/main.js": `import * as library from "${origin}/node_modules/node2vec-wasm/dist/browser/index.js";
      import { trainInPage } from "/src/train.js";
      trainInPage(library).then(() => import("/report.js?" + document.title));`,
    "/report.js": (request, response) => {
      report(decodeURIComponent(request.url.split("?")[1]));
      response.writeHead(200, { "Content-Type": "text/javascript" }).end();
    },
  });
  const CDN = { "Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin" };

  /** Each way of serving such a page, with the result that it should give. */
  async function* sites(t, report?) {
    const cdn = await served(t, { headers: CDN });
    const policies = [
      [cdn, undefined],
      [cdn, `default-src 'none'; script-src 'self' ${cdn} 'wasm-unsafe-eval'; worker-src blob:`],
      ["", "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'"],
    ];
    for (const [origin, policy] of policies) {
      for (const [expected, isolation] of BUILDS) {
        const headers = { ...isolation, ...(policy && { "Content-Security-Policy": policy }) };
        yield [await served(t, { headers, pages: pagesFor(origin, report) }), expected];
      }
    }
    const inner = await served(t, { headers: CDN, pages: pagesFor(cdn, report) });
    for (const sandbox of ["", 'sandbox="allow-scripts"']) {
      yield [await served(t, { pages: { "/": `<iframe ${sandbox} src="${inner}"></iframe>` } }), SINGLE];
    }
  }

  test("Chromium: from another origin, under strict policies, and in frames", async (t) => {
    for await (const [url, expected] of sites(t)) assert.equal(await resultAt(url), expected);
  });

  // Firefox hangs now and then on nested workers when a driver is attached, so its pages report for themselves.
  test("Firefox: the same", { timeout: 300_000 }, async (t) => {
    const reports = new EventTarget();
    const report = (detail) => reports.dispatchEvent(new CustomEvent("report", { detail }));
    for await (const [url, expected] of sites(t, report)) {
      const [{ detail }] = await inFirefox(t, url, once(reports, "report"));
      assert.equal(detail, expected);
    }
  });
});

describe("the tarball", () => {
  test("has types for node16, both ways, and for bundlers", () => {
    writeFileSync(join(cwd, "types.cts"), readFileSync(join(cwd, "types.ts")));
    const tsc = ["tsc", "--ignoreConfig", "--noEmit", "--strict", "types.ts", "view-types.ts"];
    assert.equal(run("npx", ...tsc, "types.cts", "--module", "node16"), "");
    assert.equal(run("npx", ...tsc, "--module", "esnext", "--moduleResolution", "bundler"), "");
  });

  test("is clean by publint and runs no script when installed", async () => {
    assert.deepEqual((await publint({ pkgDir: installed, pack: false })).messages, []);
    const { packages } = JSON.parse(readFileSync(join(cwd, "package-lock.json"), "utf8"));
    assert.equal(packages["node_modules/node2vec-wasm"].hasInstallScript, undefined);
  });

  test("has no bare imports in its browser files", () => {
    const folder = join(installed, "dist/browser");
    const entryPoints = readdirSync(folder)
      .filter((name) => name.endsWith(".js"))
      .map((name) => join(folder, name));
    const { metafile } = buildSync({
      entryPoints,
      bundle: true,
      external: ["*"],
      format: "esm",
      outdir: "unused",
      write: false,
      metafile: true,
    });
    const imports = Object.values(metafile.inputs).flatMap((input) => input.imports.map(({ path }) => path));
    assert.ok(imports.length > 0);
    assert.deepEqual(
      imports.filter((path) => !path.startsWith("./")),
      [],
    );
  });
});

test("an install from a git URL builds and runs", () => {
  const project = temporaryProject("tests/package/consumer");
  writeFileSync(join(project.cwd, "package.json"), '{ "type": "module" }');
  project.run("npm", "install", "--prefer-offline", `git+file://${process.cwd()}`);
  assert.equal(project.run(process.execPath, "script.js"), THREADED);
});
