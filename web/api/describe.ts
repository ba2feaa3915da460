import { readGraphSchema } from "../options/files.js";
import { listOptions, type OptionInfo } from "../options/schema.js";
import { chooseMethod, type EmbedOptions } from "./methods/registry.js";

export type OptionDescription = OptionInfo & { name: string; default: unknown };

/**
 * The options that `embed` takes with the method that `options` name, each with its kind, range, default and help:
 * enough to build a form. The first is `method`, whose choices are all the methods.
 */
export function describeOptions(options?: EmbedOptions): OptionDescription[] {
  return listOptions(chooseMethod("describeOptions", options).schema);
}

/** As `describeOptions`, for `readGraph`. */
export function describeReadOptions(): OptionDescription[] {
  return listOptions(readGraphSchema);
}
