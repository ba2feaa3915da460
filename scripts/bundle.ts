/** Makes dist/ from web/ and the compiler's output. docs/architecture.md says why it has this shape. */
import { readFileSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { relaxedOffsets } from "./relaxed-offsets.js";

type Platform = "node" | "browser";

export const BUILDS = ["single", "threaded", "single-full", "threaded-full"];
export const ENTRIES = { index: "web/index.ts", datasets: "web/datasets/index.ts" };
/** Only for pages. A server that imports it gets the same file, which does nothing there. */
export const VIEW = { view: "web/view/index.ts" };

/** Large libraries that few runs need. Each gets a file of its own, which Node does not parse until then. */
const PARSERS = {
  zip: "@zip.js/zip.js/lib/zip-core-custom.js",
  xml: "saxes",
  xlsx: "read-excel-file/universal",
  parquet: "hyparquet",
  codecs: "hyparquet-compressors",
};

const shared = { bundle: true, minify: true, metafile: true, target: "es2022", legalComments: "none" } as const;

/** Resolves each import that matches `filter` to a module whose text `contentsOf` gives. */
function virtual(name: string, filter: RegExp, contentsOf: (path: string) => string): Plugin {
  return {
    name,
    setup(plugin) {
      plugin.onResolve({ filter }, ({ path }) => ({ path, namespace: name }));
      plugin.onLoad({ filter, namespace: name }, ({ path }) => ({ contents: contentsOf(path) }));
    },
  };
}

/** Emscripten's glue and the JSON parser name Node's modules, on paths that a browser never takes. */
const withoutNode = virtual(
  "absent",
  new RegExp(`^(node:.*|${builtinModules.join("|")})$`),
  (path) => `throw new Error("${path} is only in Node.")`,
);

/** Leaves each import that matches `filter` for run time, under the path that `pathOf` gives. */
function external(filter: RegExp, pathOf: (path: string) => string): Plugin {
  const setup: Plugin["setup"] = (plugin) =>
    plugin.onResolve({ filter }, ({ path }) => ({ path: pathOf(path), external: true }));
  return { name: "external", setup };
}

/** The worker and Emscripten's glue as one classic script, which needs no loader and also runs each thread. */
async function workerScript(platform: Platform, variant: string): Promise<string> {
  const glue = { "emscripten-glue": resolve(`build/wasm/${variant}.cjs`) };
  const forPlatform: Record<Platform, BuildOptions> = {
    node: { alias: { ...glue, worker_threads: resolve("web/runtime/worker/worker-threads.node.ts") } },
    browser: { alias: glue, plugins: [withoutNode] },
  };
  const { outputFiles } = await build({
    ...shared,
    ...forPlatform[platform],
    entryPoints: ["web/runtime/worker/main.ts"],
    format: "iife",
    platform,
    write: false,
  });
  return outputFiles![0].text;
}

const packedModules = new Map<string, string>();

/** The source of "embedded:<variant>", as web/runtime/embedded.d.ts declares it. */
function embedded(script: string, variant: string): string {
  if (!packedModules.has(variant)) {
    const wasm = readFileSync(`build/wasm/${variant}.wasm`);
    const packed = gzipSync(wasm, { level: 9 }).toString("base64");
    packedModules.set(variant, `wasm = "${packed}", relaxedOffsets = ${JSON.stringify(relaxedOffsets(wasm))}`);
  }
  return `export const script = ${JSON.stringify(script)}, ${packedModules.get(variant)};`;
}

const variantOf = (path: string) => path.split(":")[1];

async function bundleForBrowsers(): Promise<Metafile[]> {
  const scripts: Record<string, string> = {};
  for (const variant of BUILDS) scripts[variant] = await workerScript("browser", variant);
  // Bundlers copy a file named in this form, and would bundle it again if it stood inside `new Worker()`.
  const scriptFile = (variant: string) =>
    `export const scriptFile = () => new URL("./worker-${variant}.js", import.meta.url);`;
  const sourceOf = (variant: string) => embedded(scripts[variant], variant) + scriptFile(variant);

  const { metafile } = await build({
    ...shared,
    entryPoints: { ...ENTRIES, ...VIEW },
    outdir: "dist/browser",
    platform: "browser",
    format: "esm",
    splitting: true,
    plugins: [withoutNode, virtual("embedded", /^embedded:/, (path) => sourceOf(variantOf(path)))],
  });
  for (const variant of BUILDS) writeFileSync(`dist/browser/worker-${variant}.js`, scripts[variant]);

  // What `node2vec plot` puts in its page. A file on disk cannot have threads, so their build is left out.
  // The larger module, which suggests links, also does the smaller one's work.
  const inPage: Record<string, string> = {
    single: 'export * from "embedded:single-full";',
    "single-full": embedded(scripts["single-full"], "single-full"),
  };
  const page = await build({
    ...shared,
    entryPoints: ["web/view/page.ts"],
    outfile: "dist/node/plot-page.js",
    format: "iife",
    plugins: [
      withoutNode,
      virtual(
        "embedded",
        /^embedded:/,
        (path) => inPage[variantOf(path)] ?? 'throw new Error("It is not in this page.")',
      ),
    ],
  });
  return [metafile, page.metafile];
}

/** CommonJS with a thin module on top, so that `require` and `import` share one `Graph` class and one worker. */
async function bundleForNode(): Promise<Metafile[]> {
  const bundle = (name: string, options: BuildOptions) =>
    build({
      ...shared,
      outfile: `dist/node/${name}.cjs`,
      platform: "node",
      format: "cjs",
      minify: false,
      minifySyntax: true,
      supported: { "dynamic-import": false },
      ...options,
      plugins: [external(/^embedded:/, (path) => `./${variantOf(path)}.cjs`), ...(options.plugins ?? [])],
    });

  for (const variant of BUILDS) {
    await bundle(variant, { stdin: { contents: embedded(await workerScript("node", variant), variant) } });
  }
  const parsers = Object.entries(PARSERS);
  const lazy = parsers.map(([name, path]) => external(new RegExp(`^${path}$`), () => `./${name}.cjs`));
  const banner = { js: "#!/usr/bin/env node" };
  const results = [await bundle("cli", { entryPoints: ["web/cli/main.ts"], banner, plugins: lazy })];
  // In Node, the default import of a CommonJS file is all that it exports.
  const footer = { js: "module.exports = module.exports.default;" };
  for (const [name, path] of parsers)
    results.push(await bundle(name, { entryPoints: [path], ...(name === "xlsx" && { footer }) }));
  for (const [name, path] of Object.entries(ENTRIES)) {
    const plugins = name === "index" ? lazy : [external(/^\.\.\/index\.js$/, () => "./index.cjs")];
    results.push(await bundle(name, { entryPoints: [path], plugins }));
    writeFileSync(`dist/node/${name}.mjs`, `export * from "./${name}.cjs";\n`);
  }
  return results.map(({ metafile }) => metafile!);
}

/** Returns the paths of all the files that went in. */
export async function bundle(): Promise<string[]> {
  const metafiles = [...(await bundleForBrowsers()), ...(await bundleForNode())];
  return metafiles.flatMap(({ inputs }) => Object.keys(inputs));
}
