/** The other programs that benchmarks run, and their names with their versions. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { findChromium } from "../../scripts/browsers.js";
import { environment } from "../../scripts/toolchain.js";
import { launch } from "../../tests/browser/harness.js";
import type { Report } from "./report.js";

/** Each of these variables lengthens the start of every Node program. */
export const NODE_ENVIRONMENT = { ...process.env, NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined };
/** Each of these variables holds OpenBLAS to an older, slower kernel. */
export const PYTHON_ENVIRONMENT = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

export const newestNode = () => join(environment("node", "scripts/environments/newest-node.yml"), "bin", "node");

export const nodeName = (node = process.execPath) =>
  `Node ${execFileSync(node, ["--print", "process.versions.node"], { encoding: "utf8" }).trim()}`;

/** The Python of scripts/environments/NAME.yml. */
export const pythonOf = (name: string) => join(environment(name, `scripts/environments/${name}.yml`), "bin", "python");

/** Lists Python packages among the report's programs. */
export function addPackages(report: Report, python: string, ...packages: string[]): void {
  const script = "import importlib.metadata as m, sys; print(*map(m.version, sys.argv[1:]))";
  const versions = execFileSync(python, ["-c", script, ...packages], { encoding: "utf8" }).split(/\s/);
  for (const [at, name] of packages.entries()) report.programs.add(`${name} ${versions[at]}`);
}

/** Starts Chromium, and lists it among the report's programs. */
export async function launchChromium(report: Report): Promise<Browser> {
  process.env.CHROMIUM = findChromium();
  const browser = await launch();
  report.programs.add(`Chromium ${browser.version()}`);
  return browser;
}

/** The result of a JavaScript expression, which may be a promise, in a new process. `input` is its standard input. */
export function evaluateInNode<T>(
  expression: string,
  { node = process.execPath, input = "", threaded = true } = {},
): T {
  const script = [
    // tsx wraps named functions in this helper.
    "const __name = (value) => value;",
    // Node itself needs shared memory in order to load its workers.
    threaded ? "" : "require('worker_threads'); delete globalThis.SharedArrayBuffer;",
    `Promise.resolve(${expression}).then((result) => console.log(JSON.stringify(result)))`,
  ];
  return JSON.parse(execFileSync(node, ["-e", script.join("\n")], { input, encoding: "utf8", env: NODE_ENVIRONMENT }));
}
