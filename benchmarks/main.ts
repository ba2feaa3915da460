/** `npm run bench -- DATA_DIR [SECTION...] [OPTION...]`. See docs/performance.md and docs/timings.md. */
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { benchmarkSource } from "../scripts/benchmark-source.js";
import { cmake, fail } from "../scripts/toolchain.js";
import { cleoraFeatures, cleoraSpeed, cleoraUses } from "./cleora.js";
import { features } from "./features/table.js";
import { atDefaults, awayFromDefaults } from "./gensim.js";
import { graphOperations } from "./graph-operations.js";
import { compareMethods, methodGrowth } from "./methods.js";
import { largeEdgeList, readingGrowth, readingInPage } from "./readers.js";
import { responsiveness } from "./responsiveness.js";
import { cleoraScale, scale, threads } from "./scale.js";
import { updates } from "./updates.js";
import { view } from "./view.js";

export interface Settings {
  /** Holds a folder for each graph, with its edges.tsv. */
  data: string;
  graphs: string[];
  threads: string[];
  runs: number;
  /** Walks a node, in the comparisons with gensim. */
  walks: string;
  /** Picks features by their names or their tables' titles. */
  only: RegExp;
  /** Times features in Node and their peers, and nowhere else. */
  nodeOnly: boolean;
}

function kernels(): void {
  cmake("build/wasm", ["benchmarks"], ["-DWITH_BENCHMARKS=ON", ...benchmarkSource()]);
  spawnSync(process.execPath, ["build/wasm/benchmarks/cpp/benchmarks.cjs"], { stdio: "inherit" });
}

const SECTIONS: Record<string, (settings: Settings) => unknown> = {
  gensim: atDefaults,
  features,
  settings: awayFromDefaults,
  responsiveness,
  scale,
  threads,
  view,
  methods: compareMethods,
  growth: methodGrowth,
  "cleora-speed": cleoraSpeed,
  "cleora-uses": cleoraUses,
  "cleora-features": cleoraFeatures,
  "cleora-scale": cleoraScale,
  updates,
  operations: graphOperations,
  reading: largeEdgeList,
  "reading-growth": readingGrowth,
  "reading-page": readingInPage,
  kernels,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    graphs: { type: "string", default: "blogcatalog,ppi,ca-astroph" },
    threads: { type: "string", default: "1,2" },
    runs: { type: "string", default: "3" },
    walks: { type: "string", default: "10" },
    only: { type: "string", default: "" },
    "node-only": { type: "boolean", default: false },
  },
});
const [data, ...named] = positionals;
if (!data || named.some((name) => !(name in SECTIONS))) {
  fail(`usage: npm run bench -- DATA_DIR [${Object.keys(SECTIONS).join(" | ")}]...`);
}
const settings = {
  data,
  graphs: values.graphs.split(","),
  threads: values.threads.split(","),
  runs: Number(values.runs),
  walks: values.walks,
  only: new RegExp(values.only),
  nodeOnly: values["node-only"],
};
for (const name of named.length > 0 ? named : ["gensim", "features"]) await SECTIONS[name](settings);
