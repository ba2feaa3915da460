import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Command } from "commander";
import { displaySchema } from "../../options/view.js";
import { addFlags, type Flags, invalidFlags, parseFlags } from "../flags.js";
import { addLabelFlags, labelsOf } from "../labels.js";
import { checkOutput, writeAtomically } from "../output.js";
import { withProgress } from "../progress.js";
import { reportLeftOut } from "../results.js";
import { addVectorFlags, openVectors } from "../vectors.js";

async function run(flags: Flags): Promise<void> {
  const display = parseFlags("plot", flags, displaySchema);
  const output = String(flags.output);
  const kind = output === "-" ? "html" : /\.(html?|svg)(\.gz)?$/i.exec(output)?.[1].toLowerCase();
  if (!kind || flags.json) throw invalidFlags("Name the picture with --output FILE.html or --output FILE.svg.");

  const { checkDisplay, htmlPlot, svgPlot } = await import("../../picture/index.js");
  const { graph, load } = await openVectors(flags);
  const labels = await labelsOf(flags, graph);
  if (graph) checkDisplay(graph, labels, display);
  checkOutput(output);
  const plot = { graph, labels, display, embedding: await load() };
  reportLeftOut(plot.embedding);
  if (kind === "svg")
    return writeAtomically(output, [await withProgress((onProgress) => svgPlot(plot, { onProgress }))]);
  const script = await readFile(join(__dirname, "plot-page.js"), "utf8");
  return writeAtomically(output, [await htmlPlot(plot, basename(String(flags.input ?? flags.embedding)), script)]);
}

export function addPlotCommand(program: Command): void {
  const command = program.command("plot").description("Draw the graph beside its embedding, as a page or an SVG.");
  addVectorFlags(addFlags(addLabelFlags(command), displaySchema)).action(run);
  const optionOf = (flag: string) => command.options.find(({ long }) => long === flag)!;
  optionOf("--output").description = "The picture: .html, which needs no other file, or .svg. - is standard output.";
  optionOf("--json").hideHelp();
}
