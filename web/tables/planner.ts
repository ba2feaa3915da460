/**
 * Decides how a table is read. Options come first, then a format's own signature, then the general rules, which
 * docs/formats.md states in order.
 */
import { InputError, overLimit } from "../base/input-error.js";
import { LIMITS } from "../base/limits.js";
import { BY_OPTION, Column } from "./column.js";
import { splitText } from "./dialect.js";
import { planEdges } from "./edge-roles.js";
import { findHeader } from "./header.js";
import { isAdjacencyList, layoutOf } from "./layout.js";
import { planLabels, planNodes, planVectors } from "./node-roles.js";
import type { PlanOptions, TableLayout, TablePlan } from "./plan.js";
import type { Sample, TextSample } from "./sample.js";
import { signatureOf } from "./signatures.js";

const ROLES = { edgelist: planEdges, nodes: planNodes, labels: planLabels, vectors: planVectors };

function decide(plan: TablePlan, input: TextSample | Sample, given: PlanOptions): void {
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
  plan.layout = options.kind === "graph" ? layoutOf(plan, format as TableLayout | undefined) : options.kind;
  reasons.format = options.kind === "graph" ? why("format", "its names and values fit that kind of table") : BY_OPTION;
  if (plan.layout in ROLES) ROLES[plan.layout as keyof typeof ROLES](plan);
}

export function planTable(input: TextSample | Sample, given: PlanOptions): TablePlan {
  const signature = "text" in input ? signatureOf(input, given) : undefined;
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const plan: TablePlan = {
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
    if (!(error instanceof InputError)) throw error;
    plan.question = error;
  }
  return plan;
}
