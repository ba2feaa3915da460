import { invalidInput } from "../base/errors.js";
import { show } from "../base/messages.js";
import { Graph } from "./graph.js";

/**
 * A ranker's numbers depend on how each of its features is computed. A release that changes one must raise this, and
 * open older models either with the old computation or by fitting their stored graph again.
 */
export const LINK_MODEL_VERSION = 1;
export const PARAMETER_NAMES = ["basis", "vectors", "ranker"] as const;

export type LinkParameters = Record<(typeof PARAMETER_NAMES)[number], { dimensions: number; values: Float32Array }>;

/** The fields of a `LinkModel` as plain data, which is what survives `structuredClone`. */
export interface LinkModelData {
  /** The version of the format of `parameters`. */
  version: number;
  /** The graph that the model was fitted to. */
  graph: Graph;
  /** The fitted numbers. */
  parameters: LinkParameters;
}

export const laterVersion = (version: number) =>
  `this link model (version ${version}) is from a later release. Update node2vec-wasm`;

/** A checked copy of `input`. Whether the sizes suit the graph is left to the worker. */
export function checkLinkModel(call: string, input: LinkModelData): LinkModelData {
  const version = input?.version;
  if (version > LINK_MODEL_VERSION) throw invalidInput(call, laterVersion(version));
  if (version !== LINK_MODEL_VERSION || !input.graph || !input.parameters) {
    throw invalidInput(call, `expected a LinkModel or a clone of one, not ${show(input)}`);
  }
  const matrices = PARAMETER_NAMES.map((name) => {
    const { dimensions, values } = input.parameters[name] ?? {};
    if (!ArrayBuffer.isView(values)) {
      throw invalidInput(call, "JSON does not keep a model's numbers. Store it with exportLinkModel, or in IndexedDB");
    }
    const copy = new Float32Array(values);
    // One sum finds any NaN or infinity, several times faster than a test of each.
    let sum = 0;
    for (let i = 0; i < copy.length; i++) sum += copy[i];
    const fits = Number.isInteger(dimensions) && (dimensions > 0 ? copy.length % dimensions : copy.length) === 0;
    if (!fits || !Number.isFinite(sum)) throw invalidInput(call, `the model's ${name} is damaged. Fit it again`);
    return [name, { dimensions, values: copy }];
  });
  return { version, graph: Graph.from(input.graph), parameters: Object.fromEntries(matrices) };
}
