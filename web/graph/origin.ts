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
  /** The columns that were not used. */
  unusedColumns?: string[];
  /** The number of rows of data. */
  rows?: number;
  /** The number of other lines, by kind. A header counts each time that it is repeated. */
  skippedLines?: { title: number; header: number; comment: number; blank: number };
}

/** How a table of nodes or of labels was read. */
export interface NodeTableOrigin extends TableOrigin {
  /** The type of node that it lists, if the graph has that type: "movie" for a column `movieId`. */
  type?: string;
}

/** How many listed edges were merged with others. */
export interface MergeCounts {
  /** The number of listed edges that repeated an earlier one, in either direction if the graph is undirected. */
  mergedRepeats: number;
  /** How many of `mergedRepeats` repeated a self-loop. */
  mergedSelfLoops: number;
  /**
   * The number of undirected edges that were listed in both directions with different weights. The larger weight is
   * kept.
   */
  unequalDirections: number;
}

/** How a graph's input was read, and what was merged or assumed. */
export interface GraphOrigin extends MergeCounts, TableOrigin {
  /** The number of edges that were dropped because their weight was 0. */
  droppedZeroWeights: number;
  /** The option `duplicates`, if it was set. */
  duplicates?: Duplicates;
  /** How the table of nodes was read, if there was one. */
  nodeTable?: TableOrigin;
}
