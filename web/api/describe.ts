import { readGraphSchema } from "../options/files.js";
import { listOptions, type OptionDescription } from "../options/schema.js";
import { chooseMethod, type EmbedOptions } from "./methods/registry.js";

/**
 * Lists the options that `embed` takes with the method named in `options`. Each has its kind, range, default and help
 * text, which is enough to build a form. The first is `method`, whose choices are all the methods.
 */
export function describeOptions(options?: EmbedOptions): OptionDescription[] {
  return listOptions(chooseMethod("describeOptions", options).schema);
}

/** Lists the options of `readGraph`, in the same form as `describeOptions`. */
export function describeReadOptions(): OptionDescription[] {
  return listOptions(readGraphSchema);
}
