/**
 * Decides how a table is read. Options come first, then a format's own signature, then the general rules, which
 * docs/tables.md states in order. Every reader of tables follows the plan, and makes no guess of its own.
 */
import type { PreviewOptions } from "../../options/files.js";
import type { Advice } from "../advice.js";
import { Fault, overLimit } from "../fault.js";
import type { Sides } from "../graph-builder.js";
import { LIMITS } from "../limits.js";
import { BY_OPTION, Column } from "./column.js";
import { splitText } from "./dialect.js";
import { planEdges } from "./edge-roles.js";
import { findHeader } from "./header.js";
import { isAdjacencyList, layoutOf } from "./layout.js";
import { planLabels, planNodes, planVectors } from "./node-roles.js";
import type { Sample, SampleRow, TextSample } from "./sample.js";
import { type Signature, signatureOf } from "./signatures.js";

/** The options of any reader of tables. */
export type PlanOptions = Omit<PreviewOptions, "kind" | "rows"> & {
  kind: NonNullable<PreviewOptions["kind"]>;
  /** Whether a table of vectors has its ids in another file. */
  hasIds?: boolean;
  /** Sees the plan before it is followed. */
  onPlan?(plan: Plan): void;
};

export type Layout = "edgelist" | "adjlist" | "sif" | "matrix" | "nodes" | "labels" | "vectors";

export interface Plan {
  /** The caller's options, over those that the format's signature implies. */
  options: PlanOptions;
  signature?: Signature;
  sample: Sample;
  layout: Layout;
  hasHeader: boolean;
  /** The rows that are a title, and then the header's. */
  above: SampleRow[];
  headerRow?: SampleRow;
  /** The sampled rows that hold data. */
  body: SampleRow[];
  columns: Column[];
  sides?: Sides;
  reasons: { delimiter?: string; header?: string; format?: string };
  notes: Advice[];
  /** Why the table cannot be read as it is. The rest of the plan then says how far the rules got. */
  question?: Fault;
}

const ROLES = { edgelist: planEdges, nodes: planNodes, labels: planLabels, vectors: planVectors };

function decide(plan: Plan, input: TextSample | Sample, given: PlanOptions): void {
  const { options, signature, reasons } = plan;
  const why = (option: keyof PlanOptions, otherwise: string) =>
    given[option] !== undefined ? BY_OPTION : options[option] !== undefined ? `it is ${signature!.name}` : otherwise;
  if ("text" in input) plan.sample = { ...splitText(input, options), names: signature?.names };
  if ("text" in input) reasons.delimiter = why("delimiter", "it splits the rows best");
  const { rows } = plan.sample;
  const namesColumns = (given.source ?? given.target ?? given.weight) !== undefined;
  let format = options.kind === "graph" ? (given.format ?? (namesColumns ? "edgelist" : options.format)) : options.kind;
  if (!format && !plan.sample.names && isAdjacencyList(rows)) format = "adjlist";

  const isRagged = format === "adjlist" || format === "sif";
  const names = findHeader(plan, isRagged);
  plan.hasHeader = names !== undefined;
  plan.body = rows.slice(plan.above.length);
  const width = Math.min(
    names?.length ?? signature?.width ?? plan.body[0]?.width ?? (plan.sample.isWhole ? 0 : 2),
    isRagged ? 100 : Infinity,
  );
  if (width > LIMITS.columns) throw overLimit("the number of columns", LIMITS.columns, 0);
  plan.columns = Array.from({ length: width }, (_, at) => new Column(at, names?.[at], plan.body));

  // A table of edges with a header is sometimes named .sif.
  if (format === "sif" && names && !given.format) format = "edgelist";
  plan.layout = options.kind === "graph" ? layoutOf(plan, format as Layout | undefined) : options.kind;
  reasons.format = options.kind === "graph" ? why("format", "its names and values fit that kind of table") : BY_OPTION;
  if (plan.layout in ROLES) ROLES[plan.layout as keyof typeof ROLES](plan);
}

export function planTable(input: TextSample | Sample, given: PlanOptions): Plan {
  const signature = "text" in input ? signatureOf(input, given) : undefined;
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const plan: Plan = {
    options: { ...signature?.options, ...Object.fromEntries(defined), kind: given.kind },
    signature,
    sample: "text" in input ? { rows: [], isWhole: input.isWhole } : input,
    layout: given.kind === "graph" ? "edgelist" : given.kind,
    hasHeader: false,
    above: [],
    body: [],
    columns: [],
    reasons: {},
    notes: [],
  };
  try {
    decide(plan, input, given);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    plan.question = error;
  }
  return plan;
}

export const columnsOf = ({ columns }: Plan, role: Column["role"]) => columns.filter((column) => column.role === role);
