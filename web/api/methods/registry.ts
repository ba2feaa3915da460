/** Every embedding method by name. Nothing else in the library knows a method by its name. */

import * as v from "valibot";
import type { MethodName } from "../../model/embedding-data.js";
import { choice, type OptionsOf, parseOptions } from "../../options/schema.js";
import { productEntries } from "../options/training.js";
import { cleora } from "./cleora.js";
import { hope, spectral } from "./factorization.js";
import { fastrp } from "./fastrp.js";
import { type BaseName, harp } from "./harp.js";
import { line } from "./line.js";
import { metapath2vec, metapath2vecPlusPlus } from "./metapath2vec.js";
import type { Method, Traits } from "./method.js";
import { deepwalk, node2vec } from "./node2vec.js";
import { struc2vec } from "./struc2vec.js";
import { watchYourStep } from "./watch-your-step.js";

export const METHODS = {
  node2vec,
  cleora,
  deepwalk,
  line,
  metapath2vec,
  "metapath2vec++": metapath2vecPlusPlus,
  struc2vec,
  harp,
  "watch-your-step": watchYourStep,
  spectral,
  hope,
  fastrp,
} satisfies Record<MethodName, unknown>;

/** What `training.method` holds after `embedGraphs` and `embedSubgraphs`, whose rows are not nodes. */
const GRAPH_METHODS: Record<string, Traits> = { graphs: { structural: true }, subgraphs: { structural: true } };

type OptionsOfMethod<Name extends MethodName> = NonNullable<(typeof METHODS)[Name]["options"]>;

/** Each method's name together with its own options. */
export type MethodOptions = {
  [Name in MethodName]: (Name extends "node2vec" ? { method?: Name } : { method: Name }) & OptionsOfMethod<Name>;
}[MethodName];

/**
 * The options of `embed` for one method, as in `EmbedOptions<"line">`, or by default for any method.
 *
 * @privateRemarks The first branch is never taken. It lets a call infer the method from its argument, so that errors and
 * completions come from that method's interface alone.
 */
export type EmbedOptions<
  Method extends MethodName = MethodName,
  // Only HARP has a base.
  Base extends BaseName = BaseName,
> = [Method] extends [never]
  ? { method?: Method; base?: Base }
  : Extract<MethodOptions, { method?: Method; base?: Base }> | (MethodName extends Method ? AnyMethodOptions : never);

export const methodSchema = v.strictObject({
  method: v.optional(choice(Object.keys(METHODS) as MethodName[], { help: "The embedding method." }), "node2vec"),
});

/** The options that every method takes, for a method that is chosen at run time. */
export const anyMethodSchema = v.strictObject({ ...methodSchema.entries, ...productEntries });
export type AnyMethodOptions = OptionsOf<typeof anyMethodSchema>;

/**
 * The method that `options` name, with the schema of all that `embed` then takes. `choices` holds the options that
 * chose it. `call` names the public function in errors.
 */
export function chooseMethod(call: string, options: { method?: unknown; base?: unknown } | undefined) {
  const { method: name } = parseOptions(call, methodSchema, { method: options?.method });
  const method: Method = METHODS[name];
  const variant: { base?: string } = method.bases ? parseOptions(call, method.schema, { base: options?.base }) : {};
  const base = method.bases?.[variant.base!];
  return {
    name,
    choices: { method: name, ...variant },
    schema: v.strictObject({ ...methodSchema.entries, ...method.schema.entries, ...base?.schema.entries }),
    grid: method.grid ?? base?.grid,
    train: method.train,
  };
}

/** The traits of the vectors whose `training.method` is `name`. Vectors of unknown origin have none. */
export function traitsOf(name: string | undefined): Traits {
  return new Map(Object.entries<Traits>({ ...METHODS, ...GRAPH_METHODS })).get(name ?? "") ?? {};
}
