/**
 * Estimates of each job's time on one thread, in seconds, and the thread count that follows from them. They only need
 * the right order of magnitude: a result never depends on its thread count.
 */

/** Each thread takes about this long to start, which makes the best count the square root of work over this. */
export const THREAD_START_SECONDS = 0.03;
/** The same, for a thread that an earlier job left running. */
export const THREAD_WAKE_SECONDS = 0.004;

export function worthwhileThreads(seconds: number, secondsPerThread: number): number {
  return Math.max(1, Math.floor(Math.sqrt(seconds / secondsPerThread)));
}

interface GraphSize {
  ids: ArrayLike<unknown>;
  sources: ArrayLike<unknown>;
}

interface SkipGramSize {
  epochs: number;
  windowSize: number;
  dimensions: number;
}

/** A product of the graph's matrix with its vectors. */
const sparseProduct = ({ ids, sources }: GraphSize, dimensions: number) =>
  (2 * sources.length + 20 * ids.length) * dimensions * 2e-10;

/** A product of the features, which have `featureValues` numbers in all, with a dense matrix. */
const denseProduct = (featureValues: number, dimensions: number) => featureValues * dimensions * 5e-10;

const skipGram = (steps: number, { epochs, windowSize, dimensions }: SkipGramSize) =>
  steps * epochs * (windowSize + 2) * (dimensions + 32) * 2e-10;

const linkClassifier = (edges: number, dimensions: number) => edges * dimensions * 5e-8;

export const secondsFor = {
  /** Before the graph is read. It is high for sparse graphs, since a worker with too few threads must start again. */
  trainingOnFile: (bytes: number) => bytes * 2e-5,
  walks: (steps: number) => steps * 3e-8,
  skipGram,
  struc2vec: (steps: number, size: SkipGramSize) => 2 * skipGram(steps, size),
  /** LINE and Watch Your Step. */
  pairTraining: (pairs: number, dimensions: number) => pairs * (dimensions + 64) * 5e-10,
  spectral: (graph: GraphSize, dimensions: number) => 150 * sparseProduct(graph, dimensions),
  hope: (graph: GraphSize, dimensions: number) => 200 * sparseProduct(graph, dimensions),
  fastrp: (graph: GraphSize, dimensions: number, steps: number) => steps * sparseProduct(graph, dimensions),
  cleora: (graph: GraphSize, dimensions: number, rounds: number, featureValues: number) =>
    (rounds + 9) * sparseProduct(graph, dimensions) + denseProduct(featureValues, dimensions),
  update: (graph: GraphSize, dimensions: number, featureValues: number) =>
    8 * sparseProduct(graph, dimensions) + denseProduct(featureValues, dimensions),

  nodeClassifier: (examples: number, dimensions: number, classes: number, hiddenUnits: number) =>
    (examples + 100) * dimensions * (classes + 3 * hiddenUnits) * 4e-9,
  /** `clusters` is summed over all the runs of k-means. */
  kMeans: (rows: number, dimensions: number, clusters: number) => rows * dimensions * clusters * 3e-9,
  nearestNeighbors: (rows: number, dimensions: number) => rows * (rows * dimensions * 1e-11 + 1e-5),
  pca: (rows: number, dimensions: number) => rows * dimensions * dimensions * 1e-10,
  umap: (rows: number, epochs: number) => rows * epochs * 4e-7,

  fitLinks: (edges: number) => Math.min(10, edges * 1e-4),
  rankLinks: (sources: number) => sources * 4e-4,
  linkClassifier,
  /** Training the classifier, and scoring every pair that starts at one of `sources` nodes. */
  rankLinksByVectors: ({ ids, sources: edges }: GraphSize, dimensions: number, sources = ids.length) =>
    linkClassifier(edges.length, dimensions) + sources * ids.length * dimensions * 2e-11,
};
