import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const SCRATCH = mkdtempSync(join(tmpdir(), "node2vec-bench-"));
process.once("exit", () => rmSync(SCRATCH, { recursive: true }));

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
export const median = (values: number[]) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Prints a Markdown table's header, and returns a function that prints one row. */
export function table(...columns: string[]): (...cells: (string | number)[]) => void {
  const row = (...cells: (string | number)[]) =>
    console.log(`| ${cells.map((cell) => (typeof cell === "number" ? cell.toFixed(2) : cell)).join(" | ")} |`);
  console.log();
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}

/** Each node starts `edges / nodes` edges, to uniformly random nodes. Self-contained, so that a page can run it. */
export function randomArrays(nodes: number, edges: number): { sources: Uint32Array; targets: Uint32Array } {
  let state = 1;
  const sources = new Uint32Array(edges).map((_, edge) => edge % nodes);
  const targets = sources.map(() => {
    state = (state * 48_271) % 2_147_483_647;
    return state % nodes;
  });
  return { sources, targets };
}

export function writeEdges(name: string, lines: string[]): string {
  const path = join(SCRATCH, name);
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

export function randomEdgeFile(nodes: number, edges: number): string {
  const { sources, targets } = randomArrays(nodes, edges);
  return writeEdges(
    `random-${nodes}.tsv`,
    Array.from(sources, (source, edge) => `${source}\t${targets[edge]}`),
  );
}
