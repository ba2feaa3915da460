import type { NodeId } from "../base/ids.js";
import { runAsync } from "../base/scheduler.js";
import type { TrainedEmbedding } from "../model/embedding.js";
import { numberWalks, type Walks } from "../model/walks.js";
import { parseOptions } from "../options/schema.js";
import { secondsFor } from "../runtime/cost.js";
import { skipGramOptions, withSubsample } from "./methods/skip-gram.js";
import { train } from "./methods/training.js";
import { type TrainOnWalksOptions, trainOnWalksSchema } from "./options/training.js";

/** What `trainOnWalks` aims at by default: half of what node2vec's own walks give. */
const STEPS_PER_NODE = 400;
const MAX_EPOCHS = 100;

/**
 * Trains skip-gram on your own sequences of ids, such as visitors' page views, or on the result of `randomWalks`. With
 * your own sequences, the rows are in order of first appearance.
 */
export async function trainOnWalks(
  walks: Iterable<Iterable<NodeId>> | Walks,
  options?: TrainOnWalksOptions,
): Promise<TrainedEmbedding> {
  const given = parseOptions("trainOnWalks", trainOnWalksSchema, options);
  const { ids, nodes, offsets } = await runAsync(numberWalks(walks), given.signal);
  const enough = Math.min(MAX_EPOCHS, Math.ceil((STEPS_PER_NODE * ids.length) / nodes.length) || 1);
  const resolved = withSubsample({ ...given, epochs: given.epochs ?? enough }, ids.length);
  return train(
    {
      method: "skip-gram",
      nodes: { ids },
      job: {
        name: "trainOnWalks",
        args: [{ nodes, offsets }, ids.length, skipGramOptions(resolved)],
        seconds: secondsFor.skipGram(nodes.length, resolved),
      },
    },
    resolved,
  );
}
