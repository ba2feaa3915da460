/** Where a feature or its peer can be timed. */
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { buildSync } from "esbuild";
import type { Browser } from "playwright-core";
import { run } from "../../scripts/toolchain.js";
import { BLANK_PAGE, open, serve } from "../../tests/browser/harness.js";
import { NODE_ENVIRONMENT, PYTHON_ENVIRONMENT, pythonOf } from "../support/programs.js";
import { fastest } from "./fastest.js";
import { type Input, loadInput } from "./input.js";
import { FEATURES, timeFeature } from "./list.js";

const PEERS = resolve("benchmarks/features/peers");

/** Milliseconds for a feature or peer, by its name, on the inputs in `folder`. */
export type Timer = (name: string, folder: string) => Promise<number>;
export type Place = { time: Timer; close?(): unknown };

export function memoized<Args extends string[], T>(compute: (...args: Args) => T): (...args: Args) => T {
  const known = new Map<string, T>();
  return (...args) => {
    if (!known.has(args.join())) known.set(args.join(), compute(...args));
    return known.get(args.join())!;
  };
}

export const inputIn = memoized((folder: string) => {
  const file = (name: string) => join(folder, name);
  return loadInput({ file, text: (name) => readFile(file(name), "utf8") });
});

export const node: Place = { time: async (name, folder) => timeFeature(name, await inputIn(folder)) };

/** Starts a program that answers each line of its input with a line, when it has done what that asks. */
function converse(program: string, args: string[], env: NodeJS.ProcessEnv) {
  const child = spawn(program, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (line = "") => {
    child.stdin.write(`${line}\n`);
    if ((await answers.next()).done) throw new Error(`${program} stopped at "${line}".`);
  };
  return { ask, close: () => child.stdin.end() };
}

/** Through a shell, since forking this large process takes longer than many a command. */
export function commandLine(): Place {
  const { ask, close } = converse("sh", ["-e"], NODE_ENVIRONMENT);
  const program = `"${process.execPath}" "${resolve("dist/node/cli.cjs")}"`;
  const line = (name: string, folder: string) =>
    `cd "${folder}"; ${program} ${FEATURES[name].command} </dev/null >/dev/null 2>log || { cat log >&2; exit; }; echo`;
  return { time: (name, folder) => fastest(() => ask(line(name, folder))), close };
}

export async function chromium(browser: Browser, headers: Record<string, string>, folders: string[]): Promise<Place> {
  const [script] = buildSync({
    entryPoints: ["benchmarks/features/page.ts"],
    bundle: true,
    format: "esm",
    external: ["node2vec-wasm"],
    write: false,
  }).outputFiles;
  const pages: Record<string, string | RequestListener> = { "/": BLANK_PAGE, "/page.js": script.text };
  for (const path of folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))) {
    pages[path] = (_, response) => response.end(readFileSync(path));
  }
  const server = await serve({ headers, pages });
  const { page } = await open(browser, server.url);
  const call = (name: string, ...args: unknown[]) =>
    page.evaluate<number>(`import("/page.js").then((page) => page.${name}(...${JSON.stringify(args)}))`);
  for (const folder of folders) await call("load", folder, readdirSync(folder));
  return { time: (name, folder) => call("time", name, folder), close: server.close };
}

export async function javascriptPeers(): Promise<Place> {
  if (!existsSync(join(PEERS, "node_modules"))) run("npm", ["ci", "--prefix", PEERS]);
  const peers: Record<string, (input: Input) => () => unknown> = (await import(join(PEERS, "javascript.js"))).PEERS;
  return { time: async (name, folder) => fastest(peers[name](await inputIn(folder))) };
}

export function nativePeers(): Place {
  const { ask, close } = converse(pythonOf("peers"), [join(PEERS, "native.py")], PYTHON_ENVIRONMENT);
  return { time: (name, folder) => ask(`${name}\t${folder}`).then(() => fastest(ask)), close };
}
