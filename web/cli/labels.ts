/** The labels that a command is given: a table of them, or a node attribute of the graph. */
import type { Command } from "commander";
import { listNames, show } from "../base/messages.js";
import { isMissingAttribute } from "../base/missing.js";
import type { Graph } from "../model/graph.js";
import type { Labels } from "../model/labels.js";
import { addFlag, type Flags, invalidFlags } from "./flags.js";
import { addTableFlags, loadLabels } from "./input.js";

export function addLabelFlags(command: Command): Command {
  addTableFlags(command, "labels");
  return addFlag(command.option("--labels <file>", "A table of nodes and their labels."), {
    name: "labelColumn",
    spellings: ["label-column", "column"],
    value: "name",
    help: "The column of --labels to use or, without that file, the graph's node attribute.",
  });
}

export async function labelsOf(flags: Flags, graph: Graph | undefined): Promise<Labels | undefined> {
  const column = flags.labelColumn as string | undefined;
  if (typeof flags.labels === "string") return loadLabels(flags.labels, flags);
  if (column === undefined) return undefined;
  const names = Object.keys(graph?.attributes ?? {});
  if (graph && names.includes(column)) {
    const missing = flags.missing as string[] | undefined;
    const labelled = graph.ids
      .map((id, row) => [id, graph.attributes[column][row]] as const)
      .filter(([, value]) => !isMissingAttribute(value, missing));
    const unlabelled = graph.ids.length - labelled.length;
    if (unlabelled > 0) console.error(`Nodes whose ${show(column)} is missing, which are unlabelled: ${unlabelled}.`);
    return new Map(labelled);
  }
  const fix = names.length > 0 ? `Choose from ${listNames(names)}` : "Name a table with --labels FILE";
  throw invalidFlags(`The nodes have no attribute ${show(column)}. ${fix}.`);
}
