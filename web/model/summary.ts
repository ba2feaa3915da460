/** One account of what was read, for the API, the command and pages alike. */
import { type Advice, advice, notesOf, remedy } from "./advice.js";
import { show } from "./errors.js";
import { type Graph, requireGraph } from "./graph.js";
import { UNWEIGHTED } from "./graph-records.js";
import type { LabelTable } from "./labels.js";
import type { TableOrigin } from "./table/read.js";

const counted = (count: number, noun: string) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const titled = (title: string) => (/^column \d+/.test(title) ? title : show(title));
const ROLES = { source: "sources", target: "targets", id: "ids", label: "labels" };

function tableLines({ columns = {}, unusedColumns = [], skippedLines }: TableOrigin, prefix = ""): Advice[] {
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
  return sentences.length > 0 ? [advice(prefix + sentences.join(" "))] : [];
}

function graphLines({ ids, sources, weights, directed, origin }: Graph): Advice[] {
  const { columns, mergedRepeats, unequalDirections, droppedZeroWeights, nodeTable, duplicates } = origin;
  const by =
    duplicates === "count" ? ", by the number of repeats" : columns?.weight ? `, by ${titled(columns.weight)}` : "";
  const size = `${counted(ids.length, "node")} and ${counted(sources.length, "edge")}`;
  const merged = `Merged ${counted(mergedRepeats, "repeated edge")}.`;
  const unequal = `Edges listed both ways with different weights, of which the larger was kept: ${unequalDirections}.`;
  return [
    weights ? advice(`Read as weighted${by}.`, UNWEIGHTED) : advice("Read as unweighted."),
    advice(`Found ${size}, ${directed ? "directed" : "undirected"}.`),
    ...tableLines(origin),
    ...(nodeTable ? tableLines(nodeTable, `The table of nodes has ${counted(nodeTable.rows!, "row")}. `) : []),
    mergedRepeats > 0 &&
      (weights ? advice(merged) : advice(merged, remedy("To count them as the weight", { duplicates: "count" }))),
    unequalDirections > 0 && advice(unequal, remedy("To keep both", { directed: true })),
    droppedZeroWeights > 0 && advice(`Edges of weight 0, which were dropped: ${droppedZeroWeights}.`),
  ].filter((line) => line !== false);
}

function labelLines({ size, origin }: LabelTable): Advice[] {
  const unlabelled = origin.unlabelled > 0 ? ` Left ${counted(origin.unlabelled, "node")} unlabelled.` : "";
  return [advice(`Found labels for ${counted(size, "node")}.${unlabelled}`), ...tableLines(origin)];
}

/**
 * What was read from a graph's or labels' file: the columns, direction and weights, what was merged or skipped, and what
 * was assumed. `explain` makes text of each item.
 */
export function summarize(read: Graph | LabelTable): Advice[] {
  const lines = read instanceof Map && read.origin ? labelLines(read) : graphLines(requireGraph("summarize", read));
  return [...lines, ...notesOf(read.origin)];
}
