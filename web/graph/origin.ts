/** The record of how an input was read. */
import type { HasNotes } from "../base/diagnostics.js";
import type { Duplicates } from "../options/files.js";

/** How a table was read. */
export interface TableOrigin extends HasNotes {
  /** The format that it was read as. */
  format?: string;
  /** What held the table, if it was not delimited text: "xlsx", "parquet", "jsonl", "json" or "rows". */
  container?: string;
  /** What separated the columns. A space stands for any run of spaces and tabs. */
  delimiter?: string;
  /** The columns or edge attributes that were used: by name, or as "column 3" where there is no header. */
  columns?: { source?: string; target?: string; weight?: string; id?: string; label?: string };
  unusedColumns?: string[];
  /** The rows of data. */
  rows?: number;
  /** Every other line, by what it held. A header counts each time that it is repeated. */
  skippedLines?: { title: number; header: number; comment: number; blank: number };
}

/** How a table of nodes or of labels was read. */
export interface NodeTableOrigin extends TableOrigin {
  /** The type of node that it lists, if the graph has that type: "movie" for a column `movieId`. */
  type?: string;
}

export interface MergeCounts {
  /** Records that repeated an earlier edge, in either direction if the graph is undirected. */
  mergedRepeats: number;
  /** Those of `mergedRepeats` that repeated a self-loop. */
  mergedSelfLoops: number;
  /** Undirected edges whose two directions had different weights. The larger is kept. */
  unequalDirections: number;
}

/** What was done to the input on its way to becoming a graph. */
export interface GraphOrigin extends MergeCounts, TableOrigin {
  droppedZeroWeights: number;
  /** How repeated edges were weighed, if not in the usual way. */
  duplicates?: Duplicates;
  /** How the table of nodes was read, if there was one. */
  nodeTable?: TableOrigin;
}
