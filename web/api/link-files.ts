/** A link model as a file. The format's code is loaded when it is first needed. */
import { checkLinkModel, type LinkModelData } from "../model/link-model-data.js";
import type { Input } from "../options/files.js";
import { type ProgressOptions, progressSchema } from "../options/run.js";
import { parseOptions } from "../options/schema.js";
import { LinkModel } from "./link-model.js";

/**
 * Writes a link model to a `Blob` in the `.n2l` format. The file holds the graph's ids, types and edges, but not its
 * node attributes.
 */
export async function exportLinkModel(model: LinkModelData, options?: ProgressOptions): Promise<Blob> {
  const call = "exportLinkModel";
  const run = parseOptions(call, progressSchema, options);
  const data = model instanceof LinkModel ? model : checkLinkModel(call, model);
  return (await import("../formats/link-model.js")).writeLinkModel(data, run);
}

/** Reads a link model that `exportLinkModel` wrote, gzipped or not. */
export async function readLinkModel(input: Input, options?: ProgressOptions): Promise<LinkModel> {
  const call = "readLinkModel";
  const run = parseOptions(call, progressSchema, options);
  return new LinkModel(await (await import("../formats/link-model.js")).readLinkModel(call, input, run));
}
