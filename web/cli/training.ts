/** The flags that choose a method and set its options. */
import type { Command } from "commander";
import * as v from "valibot";
import { chooseMethod, type EmbedOptions, METHODS, methodSchema } from "../api/methods/registry.js";
import { withVectorFiles } from "../api/vector-files.js";
import type { Graph } from "../model/graph.js";
import { listOptions, type OptionsSchema, parseValues } from "../options/schema.js";
import { addFlags, type Flags, flagOf, pickFlags, refuseFlags } from "./flags.js";
import { addEmbeddingFlags, addGraphFlags, loadEmbedding } from "./input.js";
import { protectEmbedding } from "./save.js";

const ENTRIES = [methodSchema, ...Object.values(METHODS).map(({ schema }) => schema)].map(({ entries }) => entries);
/** The options of all the methods. Where several have one name, the first is described. */
export const trainingSchema: OptionsSchema = v.strictObject(Object.assign({}, ...ENTRIES, ...ENTRIES.toReversed()));

/** `--method`, and the flags of every method. Call it after adding the command's own flags, which keep their names. */
export function addTrainingFlags(command: Command): Command {
  addGraphFlags(command.optionsGroup("Reading the graph:"));
  for (const name of FILE_OPTIONS) addEmbeddingFlags(command, name);
  addFlags(command.optionsGroup("Training:"), trainingSchema, ["snapshots"]);
  // A flag that few methods take names them.
  for (const option of command.options.filter(({ helpGroupHeading }) => helpGroupHeading === "Training:")) {
    const methods = Object.entries(METHODS).filter(([, { schema }]) => option.attributeName() in schema.entries);
    if (methods.length === 1 || methods.length === 2) {
      option.description = `(${methods.map(([name]) => name).join(", ")}) ${option.description}`;
    }
  }
  return command;
}

const FILE_OPTIONS = listOptions(trainingSchema).flatMap(({ name, kind }) => (kind === "vectors" ? [name] : []));

/** Refuses a bad training flag, or one of another method, so that no input is read in vain. */
export function checkTrainingFlags(flags: Flags): void {
  const training = pickFlags(flags, trainingSchema);
  const { schema, choices } = chooseMethod("embed", training);
  const others = Object.keys(training).filter((name) => !(name in schema.entries));
  const chosen = Object.entries(choices).map(([name, value]) => `${flagOf(name)} ${value}`);
  refuseFlags(flags, others, `with ${chosen.join(" ")}`);
  parseValues(
    "embed",
    schema,
    Object.fromEntries(Object.entries(training).filter(([name]) => !FILE_OPTIONS.includes(name))),
  );
}

/** The given flags as `embed`'s options, with the files that they name read. */
export function embedOptionsOf(flags: Flags, graph: Graph): Promise<EmbedOptions> {
  return withVectorFiles(pickFlags(flags, trainingSchema), graph, vectorReader(flags));
}

/** Reads the file that the flag `name` gives. Only `--initial` may be written over. */
export function vectorReader(flags: Flags) {
  return (path: unknown, name: string) => {
    if (name !== "initial") protectEmbedding(String(path));
    return loadEmbedding(String(path), flags, name);
  };
}
