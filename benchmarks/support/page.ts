/** The pages in benchmarks/results. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, type } from "node:os";

export const RESULTS = "benchmarks/results";

export interface Page {
  title: string;
  method: string;
  command: string;
  machine: string;
  programs: string[];
  commit: string;
  /** The tables, after a blank line. */
  lines: string[];
}

/** The trainer's speed depends on VNNI, and a virtual processor's name does not tell whether it has it. */
function vnniInWords(): string {
  if (process.platform !== "linux" || process.arch !== "x64") return "";
  return readFileSync("/proc/cpuinfo", "utf8").includes("vnni") ? " with VNNI" : " without VNNI";
}

export const thisMachine = () =>
  `${availableParallelism()} cores of ${cpus()[0].model.trim()}${vnniInWords()}, ${type()}`;

export const thisCommit = () =>
  spawnSync("git", ["rev-parse", "--short", "HEAD"], { encoding: "utf8" }).stdout?.trim() || "unknown";

export function writePage(name: string, { title, method, command, machine, programs, commit, lines }: Page): void {
  const top = [
    `# ${title}`,
    method,
    `\`\`\`sh\n${command}\n\`\`\``,
    `- Machine: ${machine}\n- Programs: ${programs.join(", ")}\n- Commit: ${commit}`,
  ];
  writeFileSync(`${RESULTS}/${name}.md`, `${[top.join("\n\n"), ...lines].join("\n")}\n`);
}
