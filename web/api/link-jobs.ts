/** The jobs that query a fitted link model. */
import type { Graph } from "../model/graph.js";
import type { LinkModelData } from "../model/link-model-data.js";
import type { RunOptions } from "../options/run.js";
import { secondsFor } from "../runtime/cost.js";
import { edgeListOf, typeNumbersOf } from "../runtime/inputs.js";
import type { JobName, JobResult } from "../runtime/protocol.js";
import { type Job, runJob } from "../runtime/run-job.js";

/** The job that sends each model to the worker. Its `keeps` is a token, so the engine never holds the model. */
const loadJobs = new WeakMap<LinkModelData, Job<"loadLinks">>();

export function loadJobOf(model: LinkModelData, keeps = {}): Job<"loadLinks"> {
  const { graph, parameters } = model;
  if (!loadJobs.has(model)) {
    const args: Job<"loadLinks">["args"] = [edgeListOf(graph), typeNumbersOf(graph), parameters];
    loadJobs.set(model, { name: "loadLinks", args, seconds: 0, keeps });
  }
  return loadJobs.get(model)!;
}

/** Runs a job that reads `model` in the worker, and sends the model there first if it has to. */
export async function runWithModel<Name extends JobName>(
  model: LinkModelData,
  job: Job<Name>,
  run: RunOptions,
): Promise<JobResult<Name>> {
  return (await runJob({ ...job, full: true, needs: loadJobOf(model) }, run)).result;
}

/** `k` links from each of `sources` or, without them, `k` in all from any of `among`. */
export function predictJob(
  graph: Graph,
  sources: Uint32Array | undefined,
  k: number,
  filter: Uint8Array,
  among?: Uint32Array,
): Job<"rankLinks"> {
  const rows = sources ?? among ?? Uint32Array.from(graph.ids.keys());
  return { name: "rankLinks", args: [rows, !sources, k, filter], seconds: secondsFor.rankLinks(rows.length) };
}
