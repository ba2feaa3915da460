/** The flags that choose a method and set its options. */
import type { Command } from "commander";
import * as v from "valibot";
import { chooseMethod, type EmbedOptions, METHODS, methodSchema } from "../api/methods/registry.js";
import { type OptionsSchema, parseOptions } from "../options/schema.js";
import { addFlags, type Flags, flagOf, pickFlags, refuseFlags } from "./flags.js";
import { addGraphFlags } from "./input.js";

const ENTRIES = [methodSchema, ...Object.values(METHODS).map(({ schema }) => schema)].map(({ entries }) => entries);
/** The options of all the methods. Where several have one name, the first is described. */
export const trainingSchema: OptionsSchema = v.strictObject(Object.assign({}, ...ENTRIES, ...ENTRIES.toReversed()));

/** `--method`, and the flags of every method. Call it after adding the command's own flags, which keep their names. */
export function addTrainingFlags(command: Command): Command {
  addGraphFlags(command.optionsGroup("Reading the graph:"));
  return addFlags(command.optionsGroup("Training:"), trainingSchema, ["snapshots"]);
}

/** The given flags as `embed`'s options, checked. A flag of another method is refused. */
export function embedOptionsOf(flags: Flags): EmbedOptions {
  const training = pickFlags(flags, trainingSchema);
  const { schema, choices } = chooseMethod("embed", training);
  const others = Object.keys(training).filter((name) => !(name in schema.entries));
  const chosen = Object.entries(choices).map(([name, value]) => `${flagOf(name)} ${value}`);
  refuseFlags(flags, others, `with ${chosen.join(" ")}`);
  parseOptions("embed", schema, training);
  return training as EmbedOptions;
}
