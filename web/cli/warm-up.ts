import { statSync } from "node:fs";
import type { Command } from "commander";
import { is } from "valibot";
import { runEntries } from "../options/run.js";
import { secondsFor } from "../runtime/cost.js";
import { expectJob } from "../runtime/run-job.js";

/** Starts the worker while the input is read, for any command that takes `--threads`. */
export function warmUp(_program: Command, command: Command): void {
  const { input, threads } = command.opts();
  if (!command.options.some(({ long }) => long === "--threads") || !is(runEntries.threads, threads)) return;
  try {
    expectJob(secondsFor.trainingOnFile(statSync(input).size), threads);
  } catch {
    // The command reports an input that is missing.
  }
}
