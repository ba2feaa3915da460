/** Every embedding method by name. Nothing else in the library knows a method by its name. */
import * as v from "valibot";
import { choice, parseOptions } from "../../options/schema.js";
import { cleora } from "./cleora.js";
import { hope, spectral } from "./factorization.js";
import { fastrp } from "./fastrp.js";
import { harp } from "./harp.js";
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
};

/** What `training.method` holds after `embedGraphs` and `embedSubgraphs`, whose rows are not nodes. */
const GRAPH_METHODS: Record<string, Traits> = { graphs: { structural: true }, subgraphs: { structural: true } };

export type MethodName = keyof typeof METHODS;
type OptionsOf<Name extends MethodName> = NonNullable<(typeof METHODS)[Name]["options"]>;

/** A method's name beside its own options, or any name beside the options that all share. */
export type EmbedOptions =
  | ({ method?: undefined } & OptionsOf<"node2vec">)
  | ({ method: MethodName } & OptionsOf<"spectral">)
  | { [Name in MethodName]: { method: Name } & OptionsOf<Name> }[MethodName];

export const methodSchema = v.strictObject({
  method: v.optional(choice(Object.keys(METHODS) as MethodName[], { help: "How vectors are learned." }), "node2vec"),
});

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
