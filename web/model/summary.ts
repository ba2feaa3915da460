/** One account of what was read, for the API, the command and pages alike. */
import { type Diagnostic, diagnostic, notesOf, remedy } from "../base/diagnostics.js";
import { counted, show } from "../base/messages.js";
import type { TableOrigin } from "../graph/origin.js";
import { UNWEIGHTED } from "../graph/weights.js";
import { type Graph, requireGraph } from "./graph.js";
import type { LabelTable } from "./labels.js";

const titled = (title: string) => (/^column \d+/.test(title) ? title : show(title));
const ROLES = { source: "sources", target: "targets", id: "ids", label: "labels" };

function tableLines({ columns = {}, unusedColumns = [], skippedLines }: TableOrigin, prefix = ""): Diagnostic[] {
  const used = Object.entries(ROLES).flatMap(([role, noun]) => {
    const title = columns[role as keyof typeof ROLES];
    return title === undefined ? [] : `${noun} from ${titled(title)}`;
  });
  const unused = unusedColumns.slice(0, 8).map(titled).join(", ") + (unusedColumns.length > 8 ? ", …" : "");
  const skipped = Object.entries(skippedLines ?? {}).flatMap(([kind, count]) =>
    count > 0 ? counted(count, `${kind} line`) : [],
  );
  const sentences = [
    used.length > 0 && `Took ${used.join(" and ")}.`,
    unused && `Did not use ${unused}.`,
    skipped.length > 0 && `Skipped ${skipped.join(", ")}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? [diagnostic(prefix + sentences.join(" "))] : [];
}

function graphLines({ ids, sources, weights, directed, origin }: Graph): Diagnostic[] {
  const { columns, mergedRepeats, unequalDirections, droppedZeroWeights, nodeTable, duplicates } = origin;
  const by =
    duplicates === "count" ? ", by the number of repeats" : columns?.weight ? `, by ${titled(columns.weight)}` : "";
  const size = `${counted(ids.length, "node")} and ${counted(sources.length, "edge")}`;
  const merged = `Merged ${counted(mergedRepeats, "repeated edge")}.`;
  const unequal = `Edges listed both ways with different weights, of which the larger was kept: ${unequalDirections}.`;
  return [
    weights ? diagnostic(`Read as weighted${by}.`, UNWEIGHTED) : diagnostic("Read as unweighted."),
    diagnostic(`Found ${size}, ${directed ? "directed" : "undirected"}.`),
    ...tableLines(origin),
    ...(nodeTable ? tableLines(nodeTable, `The table of nodes has ${counted(nodeTable.rows!, "row")}. `) : []),
    mergedRepeats > 0 &&
      (weights
        ? diagnostic(merged)
        : diagnostic(merged, remedy("To count them as the weight", { duplicates: "count" }))),
    unequalDirections > 0 && diagnostic(unequal, remedy("To keep both", { directed: true })),
    droppedZeroWeights > 0 && diagnostic(`Edges of weight 0, which were dropped: ${droppedZeroWeights}.`),
  ].filter((line) => line !== false);
}

function labelLines({ size, origin }: LabelTable): Diagnostic[] {
  const unlabelled = origin.unlabelled > 0 ? ` Left ${counted(origin.unlabelled, "node")} unlabelled.` : "";
  return [diagnostic(`Found labels for ${counted(size, "node")}.${unlabelled}`), ...tableLines(origin)];
}

/**
 * Describes what was read from the file of a graph or of labels: the columns, direction and weights, what was merged or
 * skipped, and what was assumed. Use `explain` to turn each item into text.
 */
export function summarize(read: Graph | LabelTable): Diagnostic[] {
  const lines = read instanceof Map && read.origin ? labelLines(read) : graphLines(requireGraph("summarize", read));
  return [...lines, ...notesOf(read.origin)];
}
