import type { Command } from "commander";
import { classify, evaluateClassification } from "../../api/classify.js";
import { classifySchema, evaluateClassificationSchema } from "../../api/options/classification.js";
import { robustnessSchema } from "../../api/options/experiments.js";
import { evaluateRobustness } from "../../api/robustness.js";
import { matchGraphLabels } from "../../api/with-method.js";
import type { Graph } from "../../model/graph.js";
import type { Labels } from "../../model/labels.js";
import { addFlags, type Flags, invalidFlags, parseFlags, parseList, pickFlags, refuseFlags } from "../flags.js";
import { addLabelFlags, labelsOf } from "../labels.js";
import { withProgress } from "../progress.js";
import { checkResultOutput, type Row, reportLeftOut, reportWarnings, tableOf, writeResult } from "../results.js";
import { embedOptionsOf } from "../training.js";
import { addVectorFlags, openVectors, savedPathOf } from "../vectors.js";

const F1_COLUMNS = ["microF1", "microF1Std", "macroF1", "macroF1Std"] as const;

async function robustness(graph: Graph, labels: Labels, flags: Flags): Promise<void> {
  const options = { ...(await embedOptionsOf(flags, graph)), ...pickFlags(flags, robustnessSchema) };
  const result = await withProgress((onProgress) => evaluateRobustness(graph, labels, { ...options, onProgress }));
  reportWarnings(result);
  reportLeftOut(result.points[0]);
  return writeResult(flags, result, tableOf(["fraction", "edges", ...F1_COLUMNS], result.points));
}

async function run(flags: Flags): Promise<void> {
  const evaluation = parseFlags("classify", flags, evaluateClassificationSchema);
  if (flags.predict)
    refuseFlags(flags, ["trainFraction", "repeats", "countUntrained", "change", "fractions"], "with --predict");
  if (savedPathOf(flags)) refuseFlags(flags, ["change", "fractions"], "on saved vectors");
  const { graph, load } = await openVectors(flags);
  const labels = await labelsOf(flags, graph);
  if (!labels) throw invalidFlags("Name the labels with --labels FILE, or a node attribute with --label-column NAME.");
  checkResultOutput(flags);
  if (graph && (flags.change ?? flags.fractions)) return robustness(graph, labels, flags);
  if (graph && !savedPathOf(flags)) await matchGraphLabels("classify", graph, labels);
  const embedding = await load();

  if (!flags.predict) {
    const result = await withProgress((onProgress) =>
      evaluateClassification(embedding, labels, { ...evaluation, onProgress }),
    );
    reportLeftOut(result, evaluation.countUntrained ? "counted as missed" : undefined);
    const rows: Row[] = F1_COLUMNS.map((name) => [name, result[name]]);
    const { microF1, macroF1 } = result.predicted;
    if (result.multiLabel) {
      rows.push(["predictedMicroF1", microF1], ["predictedMacroF1", macroF1]);
      console.error(
        "As in the papers, F1 is told each node's number of labels. The predicted F1 is that of --predict.",
      );
    }
    return writeResult(flags, result, [["measure", "value"], ...rows]);
  }
  const options = parseFlags("classify", flags, classifySchema);
  const result = await withProgress((onProgress) => classify(embedding, labels, { ...options, onProgress }));
  reportLeftOut(result);
  if (result.predictions.length === 0) console.error("Every trained node already has a label.");
  const rows = result.predictions.flatMap(({ id, labels, probabilities }) =>
    labels.map((label) => [id, label, probabilities[result.classes.indexOf(label)]]),
  );
  return writeResult(flags, result, [["id", "label", "probability"], ...rows]);
}

export function addClassifyCommand(program: Command): void {
  const command = program
    .command("classify")
    .description("Measure how well the vectors predict labels, or label the unlabelled nodes.");
  addLabelFlags(command).option("--predict", "Label the nodes that have no label, instead of measuring F1.");
  addFlags(command, evaluateClassificationSchema)
    .option("--change <remove|add>", "Measure F1 again and again, as edges are removed or added.")
    .option("--fractions <list>", "The shares of edges to change, such as 0,0.2,0.4.", parseList);
  addVectorFlags(command).action(run);
}
