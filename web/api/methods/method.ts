import type { InferInput, InferOutput } from "valibot";
import type { TrainedEmbedding } from "../../model/embedding.js";
import type { MethodName } from "../../model/embedding-data.js";
import type { Graph } from "../../model/graph.js";
import type { OptionsSchema } from "../../options/schema.js";

/** What other calls need to know of a method's vectors. Each is false unless it is given. */
export interface Traits {
  /** Whether the vectors describe structural roles or whole graphs, so that adjacent nodes need not be similar. */
  structural?: boolean;
  /** Whether training from `initial` vectors is fast. An update then runs it, and uses the result as features. */
  warmStart?: boolean;
}

export type GivenOptions = Readonly<Record<string, unknown>>;

/** All that there is to declare of an embedding method. Types, flags, attributes, forms and docs come from this. */
export interface Method<Schema extends OptionsSchema = OptionsSchema, Options = unknown> extends Traits {
  schema: Schema;
  /** Never set. Its type is that of the options that callers may pass. */
  options?: Options;
  /** The methods that its option `base` chooses among. It also takes the chosen one's options. */
  bases?: Readonly<Record<string, Method>>;
  /** What `tune` searches by default. */
  grid?: Readonly<Record<string, readonly unknown[]>>;
  /**
   * `name` is its name in the registry, and `options` are checked and have their defaults. `given` are as the
   * caller wrote them, for defaults that follow the graph unless a related option is set.
   */
  train(name: MethodName, graph: Graph, options: InferOutput<Schema>, given: GivenOptions): Promise<TrainedEmbedding>;
}

export function defineMethod<Schema extends OptionsSchema, Options = InferInput<Schema>>(
  method: Method<Schema, Options>,
): Method<Schema, Options> {
  return method;
}
