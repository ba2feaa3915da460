/** What the readers refuse. docs/formats.md states each of these. */
export const LIMITS = {
  /** A `Map` holds at most 2^24 entries in V8. */
  nodes: 16_000_000,
  /** Node attributes times nodes. */
  attributeValues: 2 ** 27,
  /** Attributes with a default, in GraphML and GEXF. Every node or edge gets a copy of each. */
  defaults: 256,
  /** Of a table, but not of an adjacency list. */
  columns: 2 ** 17,
  dimensions: 2 ** 16,
  /** Of one input, after decompression. */
  bytes: 2 ** 33,
  /** Of a format that is held in memory while it is read: zip, xlsx, Parquet and binary embeddings. */
  heldBytes: 2 ** 31 - 1,
  /** Cells of a workbook, or values of a row group in Parquet, which are decoded together. */
  heldCells: 2 ** 25,
  /** Values in a JSON file, each of which takes far more memory than text. */
  jsonValues: 2 ** 25,
  /** Characters in a line, or in one tag or value of a format without lines. */
  lineLength: 2 ** 24,
  /** Characters in a row whose quoted fields run over several lines. */
  quotedRowLength: 2 ** 20,
  nesting: 100,
  /** Compressed data may expand by `expansion` times, once it has given `freeExpansionBytes`. */
  expansion: 200,
  freeExpansionBytes: 2 ** 26,
} as const;
