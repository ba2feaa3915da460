/** A link model as a file. The format's code is loaded when it is first needed. */
import { checkLinkModel, type LinkModelData } from "../model/link-model-data.js";
import type { Input } from "../options/files.js";
import { type RunOptions, runSchema } from "../options/run.js";
import { parseOptions } from "../options/schema.js";
import { LinkModel } from "./link-model.js";

/** The model as an `.n2l` file, with its graph's ids, types and edges. Node attributes are left out. */
export async function exportLinkModel(model: LinkModelData, options?: RunOptions): Promise<Blob> {
  const call = "exportLinkModel";
  const run = parseOptions(call, runSchema, options);
  const data = model instanceof LinkModel ? model : checkLinkModel(call, model);
  return (await import("../formats/link-model.js")).writeLinkModel(data, run);
}

/** Reads what `exportLinkModel` wrote, gzipped or not. */
export async function readLinkModel(input: Input, options?: RunOptions): Promise<LinkModel> {
  const call = "readLinkModel";
  const run = parseOptions(call, runSchema, options);
  return new LinkModel(await (await import("../formats/link-model.js")).readLinkModel(call, input, run));
}
