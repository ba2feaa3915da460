/** What every embedding method does around its job. */

import { invalidValue } from "../../base/errors.js";
import { Embedding, type TrainedEmbedding } from "../../model/embedding.js";
import type { Training } from "../../model/embedding-data.js";
import type { ResolvedRunOptions } from "../../options/run.js";
import type { JobName, JobResult, Matrix } from "../../runtime/protocol.js";
import { type Job, runJob } from "../../runtime/run-job.js";
import type { ResolvedEmbeddingOptions } from "../options/training.js";

type Trained = { vectors: Matrix; context?: Matrix; loss?: number };
type TrainingJob = { [Name in JobName]: JobResult<Name> extends Trained ? Name : never }[JobName];

export interface TrainingRun<Name extends TrainingJob> {
  method: Training["method"];
  nodes: { ids: readonly string[]; types?: readonly string[]; sides?: Training["sides"] };
  job: Job<Name>;
  warnings?(result: JobResult<Name>): string[];
  /** Any results besides the vectors, for the training record. */
  findings?(result: JobResult<Name>): Pick<Training, "attention" | "beta" | "smoothing" | "moved" | "loss">;
}

/** Runs a training job. `options` include the method's own, with their defaults, and are recorded in `training`. */
export async function train<Name extends TrainingJob>(
  { method, nodes: { ids, types, sides }, job, warnings, findings }: TrainingRun<Name>,
  options: ResolvedRunOptions & Partial<ResolvedEmbeddingOptions>,
): Promise<TrainedEmbedding> {
  const { seed, threads, signal, onProgress, onSnapshot, snapshots: count = 0, ...settings } = options;
  const dataOf = ({ dimensions, values }: Matrix) => ({ ids, types, dimensions, vectors: values });
  const snapshots = onSnapshot && {
    count,
    receive: (fraction: number, vectors: Matrix) => onSnapshot(new Embedding(dataOf(vectors)), { fraction }),
  };

  const started = performance.now();
  const { result, ...ran } = await runJob({ ...job, snapshots }, { seed, threads, signal, onProgress });
  const seconds = (performance.now() - started) / 1000;
  const { vectors, context, loss } = result as Trained;
  return new Embedding({
    ...dataOf(vectors),
    context: context?.dimensions ? context.values : undefined,
    training: {
      method,
      options: settings,
      seed,
      ...ran,
      loss,
      ...(sides && { sides }),
      ...findings?.(result),
      seconds,
      warnings: [...(warnings?.(result) ?? []), ...ran.warnings],
    },
  }) as TrainedEmbedding;
}

/** Throws unless the vectors have room for two parts, which `halves` names in the error. */
export function requireTwoDimensions(method: string, dimensions: number, halves: string): void {
  if (dimensions >= 2) return;
  throw invalidValue(method, "dimensions", `must be 2 or more, to hold ${halves}`);
}
