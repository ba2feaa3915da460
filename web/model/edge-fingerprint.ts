/** A fingerprint of the edges that an embedding was trained on. It holds no ids. */
import type { EdgeArrays, GraphData } from "../graph/data.js";

export interface EdgeFingerprint {
  count: number;
  /** Hashes of a few of them, evenly spread, with spaces between. */
  sample: string;
}

const SAMPLE_SIZE = 32;

/** FNV-1a. */
function hashOf(id: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x01000193);
  return hash;
}

/** 53 bits from two ids' hashes, the same either way round. */
const pairHash = (a: number, b: number) => ((a + b) >>> 0) * 2 ** 21 + (Math.imul(a | 1, b | 1) >>> 11);

export function fingerprintEdges({ ids, sources, targets }: GraphData): EdgeFingerprint {
  const size = Math.min(SAMPLE_SIZE, sources.length);
  const hashes = Array.from({ length: size }, (_, i) => {
    const edge = Math.floor(((i + 0.5) * sources.length) / size);
    return pairHash(hashOf(ids[sources[edge]]), hashOf(ids[targets[edge]])).toString(36);
  });
  return { count: sources.length, sample: hashes.join(" ") };
}

/** Whether `fingerprint` shows a training on some of the edges that were `held` out of `train`. */
export function sawAnyOf(fingerprint: EdgeFingerprint | undefined, train: GraphData, held: EdgeArrays): boolean {
  if (typeof fingerprint?.sample !== "string" || held.sources.length === 0) return false;
  const sample = new Set(fingerprint.sample.split(" ").map((word) => Number.parseInt(word, 36)));
  const hashes = Int32Array.from(train.ids, hashOf);
  const isSampled = ({ sources, targets }: EdgeArrays) =>
    sources.some((source, edge) => sample.has(pairHash(hashes[source], hashes[targets[edge]])));
  // A sample can miss a small test set, but a count of all the edges of this very graph cannot.
  return isSampled(held) || (fingerprint.count === train.sources.length + held.sources.length && isSampled(train));
}
