import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { NODE_ENVIRONMENT } from "./programs.js";

/** CommonJS, since importing a module would add Node's module loader to the time. */
const REPORT_PEAK = resolve("benchmarks/support/report-peak.cjs");

export interface Cost {
  seconds: number;
  peakMegabytes?: number;
}

/** Runs the `node2vec` command of the build in `dist`, from its start to its exit. */
export function timeCommand(args: string[], node = process.execPath, dist = "dist"): Cost {
  const started = performance.now();
  const { status, stderr } = spawnSync(node, ["--require", REPORT_PEAK, join(dist, "node/cli.cjs"), ...args], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
    env: NODE_ENVIRONMENT,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(stderr);
  return { seconds, peakMegabytes: Number(stderr.trim().split("\n").at(-1)) / 1000 };
}
