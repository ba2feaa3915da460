/** A graph as plain data, which the layers below the `Graph` class build and change. */
import type { NumberArray } from "../base/typed-arrays.js";
import type { GraphOrigin } from "./origin.js";

/** Edge `i` joins nodes `sources[i]` and `targets[i]`. */
export interface EdgeArrays {
  sources: Uint32Array;
  targets: Uint32Array;
  weights?: Float64Array;
}

export type TypedArray = NumberArray | Int8Array | Uint8ClampedArray | Int16Array | Uint16Array;

/** The value of a node attribute. */
export type AttributeValue = string | number | boolean | readonly (string | number | boolean)[] | TypedArray;

/** Columns by name: `attributes[name][i]` belongs to node `i`, and is undefined if that node has none. */
export type Attributes = Readonly<Record<string, readonly (AttributeValue | undefined)[]>>;

/** The names of the two kinds of node in two-mode data: that of the sources, then that of the targets. */
export type Sides = readonly [string, string];

export const UNNAMED_SIDES: Sides = ["source", "target"];

/** A graph as plain data: what survives `postMessage`. */
export interface GraphData extends EdgeArrays {
  ids: readonly string[];
  directed: boolean;
  /** Each node's type, where the graph has several kinds of node. */
  types?: readonly string[];
  /** The types of the sources and of the targets, in two-mode data. */
  sides?: Sides;
  attributes?: Attributes;
  origin: GraphOrigin;
}
