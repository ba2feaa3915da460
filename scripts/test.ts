/**
 * `npm test`: the C++ tests in WebAssembly, then the Node and Chromium tests.
 * `npm run test:package`: the packed tarball in other people's projects.
 * `npm run test:full -- DATA_DIR`: both, then WebKit, the pages in each browser, sanitizers, long fuzzing and the acceptance tests.
 * Suites can also be named: `npm test -- cpp node`.
 */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { findChromium, requireWebKit } from "./browsers.js";
import { cmake, fail, referee, run, toolchain } from "./toolchain.js";

const env = { ...process.env };

function test(program: string, args: string[]): void {
  if (spawnSync(program, args, { env, stdio: "inherit" }).status !== 0) fail("Tests failed.");
}

function nodeTests(folder: string, matching = /./, concurrency = 1): void {
  const files = readdirSync(folder).filter((file) => file.endsWith(".test.ts") && matching.test(file));
  const flags = ["--import", "tsx", "--test", "--test-reporter=spec", `--test-concurrency=${concurrency}`];
  test(process.execPath, [...flags, ...files.map((file) => `${folder}/${file}`)]);
}

function sanitized(sanitizers: string, filter: string): void {
  const folder = `build/${sanitizers.replace(",", "-")}`;
  const flags = `-O1 -g1 -fsanitize=${sanitizers} -fno-sanitize-recover=all`;
  cmake(
    folder,
    ["tests"],
    ["-DWITH_TESTS=ON", `-DCMAKE_CXX_FLAGS_RELEASE=${flags}`, `-DSIMDE_ROOT=${toolchain().prefix}`],
    true,
  );
  test(`${folder}/tests/cpp/tests`, ["--gtest_brief=1", `--gtest_filter=${filter}`]);
}

function withChromium(folder: string): void {
  env.CHROMIUM = findChromium();
  nodeTests(folder);
}

const suites: Record<string, () => void> = {
  cpp() {
    cmake("build/wasm", ["tests"], ["-DWITH_TESTS=ON"]);
    // The toolchain's Node has relaxed SIMD, so both forms of each kernel run.
    test(`${toolchain().prefix}/bin/node`, ["build/wasm/tests/cpp/tests.cjs", "--gtest_brief=1"]);
  },
  node: () => nodeTests("tests/node", /./, availableParallelism()),
  browser: () => withChromium("tests/browser"),
  package: () => withChromium("tests/package"),
  webkit() {
    requireWebKit();
    nodeTests("tests/webkit");
  },
  pages() {
    requireWebKit();
    withChromium("tests/pages");
  },
  sanitizers() {
    sanitized("address,undefined", "*");
    sanitized("thread", "*Thread*");
  },
  fuzz() {
    env.FUZZ_RUNS ??= "12000";
    nodeTests("tests/node", /fuzz/);
  },
  acceptance() {
    env.PYTHON = referee();
    withChromium("tests/acceptance");
  },
};

const words = process.argv.slice(2);
const named = words.filter((word) => word in suites);
const dataDir = words.find((word) => !(word in suites) && word !== "full");
const chosen = named.length > 0 ? named : words.includes("full") ? Object.keys(suites) : ["cpp", "node", "browser"];
if (chosen.includes("acceptance")) {
  env.DATA_DIR = resolve(dataDir ?? env.DATA_DIR ?? fail("Name the folder of graphs: npm run test:full -- DATA_DIR"));
} else if (dataDir) fail(`There is no suite "${dataDir}". Choose from ${Object.keys(suites).join(", ")}.`);

run("tsx", ["scripts/build.ts"]);
for (const name of chosen) suites[name]();
