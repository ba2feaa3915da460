import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder that is removed when the process ends. */
export const SCRATCH = mkdtempSync(join(tmpdir(), "node2vec-bench-"));
process.once("exit", () => rmSync(SCRATCH, { recursive: true }));

/** Writes a file with tabs between its columns, and returns its path. */
export function writeRows(name: string, rows: unknown[][]): string {
  const path = join(SCRATCH, name);
  writeFileSync(path, rows.map((row) => `${row.join("\t")}\n`).join(""));
  return path;
}
