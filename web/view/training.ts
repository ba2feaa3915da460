/** What the element adds to a run of `embed`, and says of it afterwards. */
import { describeOptions, type Embedding, type EmbedOptions, type Graph, type Node2vecOptions } from "../index.js";
import { kebabOf } from "../options/text.js";
import type { Viewer } from "./ui/viewer.js";

const MAX_SNAPSHOTS = 40;
/** Snapshots cross to the page whole, so a run may send this many numbers in all. */
const SNAPSHOT_NUMBERS = 40e6;

/** The options that let `viewer` watch the training, if the method learns step by step. */
export function snapshotOptions(graph: Graph, options: EmbedOptions, viewer: Viewer): object {
  const described = new Map(describeOptions(options).map((option) => [option.name, option]));
  if (!described.has("onSnapshot")) return {};
  const { snapshots, onSnapshot, dimensions = described.get("dimensions")!.default } = options as Node2vecOptions;
  const affordable = Math.floor(SNAPSHOT_NUMBERS / (graph.ids.length * Number(dimensions))) || 1;
  return {
    snapshots: snapshots ?? Math.max(1, Math.min(MAX_SNAPSHOTS, affordable)),
    onSnapshot(snapshot, progress) {
      viewer.showSnapshot(snapshot, progress.fraction);
      onSnapshot?.(snapshot, progress);
    },
  } satisfies Node2vecOptions;
}

/** `unused` are the options that its method does not take. */
export function summaryOf({ training }: Embedding, unused: readonly string[]): string {
  if (!training) return "";
  const { method, seconds, warnings } = training;
  const time = seconds < 1 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`;
  const passedOver = unused.length > 0 ? [`${method} does not use ${unused.map(kebabOf).join(", ")}`] : [];
  return [method, time, ...passedOver, ...warnings].join(" · ");
}

/** Whether two sets of options train alike. Callbacks are ignored; files and typed arrays are compared by identity. */
export function trainAlike(a: unknown, b: unknown): boolean {
  const isData = (value: unknown): value is object => Array.isArray(value) || value?.constructor === Object;
  if (a === b || !isData(a) || !isData(b)) return Object.is(a, b);
  const [first, second] = [a, b].map(
    (value) => new Map(Object.entries(value).filter(([, item]) => item !== undefined && typeof item !== "function")),
  );
  return first.size === second.size && [...first].every(([key, item]) => trainAlike(item, second.get(key)));
}
