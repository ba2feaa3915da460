/** How a table is to be read. planner.ts decides it; every reader follows it, and makes no guess of its own. */

import type { Diagnostic } from "../base/diagnostics.js";
import type { InputError } from "../base/input-error.js";
import type { Sides } from "../graph/data.js";
import type { PreviewOptions } from "../options/files.js";
import type { Column } from "./column.js";
import type { Sample, SampleRow } from "./sample.js";

/** The options of any reader of tables. */
export type PlanOptions = Omit<PreviewOptions, "kind" | "rows"> & {
  kind: NonNullable<PreviewOptions["kind"]>;
  /** Whether a table of vectors has its ids in another file. */
  hasIds?: boolean;
  /** Sees the plan before it is followed. */
  onPlan?(plan: TablePlan): void;
};

export type TableLayout = "edgelist" | "adjlist" | "sif" | "matrix" | "nodes" | "labels" | "vectors";

/** What a format that describes itself, such as ARFF, says of a table. */
export interface Signature {
  name: string;
  options: Partial<PlanOptions>;
  names?: string[];
  /** The number of columns and of rows, where the file states them. */
  width?: number;
  rows?: number;
  /** Whether the third column adds and removes edges. */
  isDynamic?: boolean;
}

export interface TablePlan {
  /** The caller's options, over those that the format's signature implies. */
  options: PlanOptions;
  signature?: Signature;
  sample: Sample;
  layout: TableLayout;
  hasHeader: boolean;
  /** The rows that are a title, and then the header's. */
  above: SampleRow[];
  headerRow?: SampleRow;
  /** The sampled rows that hold data. */
  body: SampleRow[];
  columns: Column[];
  sides?: Sides;
  reasons: { delimiter?: string; header?: string; format?: string };
  notes: Diagnostic[];
  /** Why the table cannot be read as it is. The rest of the plan then says how far the rules got. */
  question?: InputError;
}

export const columnsOf = ({ columns }: TablePlan, role: Column["role"]) =>
  columns.filter((column) => column.role === role);
