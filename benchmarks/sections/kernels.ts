/** The Google Benchmark cases in benchmarks/cpp. */
import { execFileSync } from "node:child_process";
import { benchmarkSource } from "../../scripts/benchmark-source.js";
import { cmake, toolchain } from "../../scripts/toolchain.js";
import type { Section } from "../support/section.js";

interface Case {
  name: string;
  items_per_second?: number;
  serial_percent?: number;
}

export const kernels: Section = {
  title: "Walks and kernels",
  method: `Google Benchmark, compiled to WebAssembly, on one thread of the Node that comes with the compiler, which has relaxed SIMD. The cases are in \`benchmarks/cpp\`.

- \`walk\` counts steps, on graphs grown by preferential attachment with ten edges per node. The number is the graph's nodes. Where p and q are both huge, a step must find a shared neighbour, of which these graphs have few.
- \`whole_batch\` counts the steps of a walk that are trained, and the other kernels count multiply-adds. The number is the dimensions. Training picks \`PortableBytes\` in engines without relaxed SIMD, \`PairedBytes\` on x86 without VNNI, and otherwise \`RelaxedBytes\`.
- \`serial_share\` is the share of a training that is outside its parallel loops, by the number of nodes. It leaves out reading and writing files, which use one thread.`,
  onNewestNode: true,
  run(report, { only }) {
    cmake("build/wasm", ["benchmarks"], ["-DWITH_BENCHMARKS=ON", ...benchmarkSource()]);
    const flags = ["--benchmark_format=json", `--benchmark_filter=${only.test("") ? "." : only.source}`];
    const printed = execFileSync(`${toolchain().prefix}/bin/node`, [
      "build/wasm/benchmarks/cpp/benchmarks.cjs",
      ...flags,
    ]);
    const row = report.table("Case", "Result");
    for (const { name, items_per_second: rate, serial_percent: serial } of JSON.parse(`${printed}`)
      .benchmarks as Case[]) {
      const millions = rate && (rate / 1e6).toLocaleString("en", { maximumSignificantDigits: 3 });
      row(
        name.replace(/\/(iterations:\d+|real_time)/g, ""),
        rate ? `${millions} million per second` : `${serial!.toFixed(1)}%`,
      );
    }
  },
};
