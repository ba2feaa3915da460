import type { Command } from "commander";
import { tuneSchema } from "../../api/options/experiments.js";
import { tune } from "../../api/tune.js";
import { show } from "../../base/messages.js";
import { addFlags, type Flags, flagOf, invalidFlags, parseList, pickFlags } from "../flags.js";
import { loadGraph } from "../input.js";
import { addLabelFlags, labelsOf } from "../labels.js";
import { withProgress } from "../progress.js";
import { addResultFlags, checkResultOutput, reportLeftOut, reportWarnings, writeResult } from "../results.js";
import { addTrainingFlags, embedOptionsOf } from "../training.js";

/** Reads words such as `q=0.5,2` and `walk-length=20,80`. */
function gridOf(words: string[]) {
  const entries = words.map((word) => {
    const [, name, values] = word.match(/^([\w-]+)=(.+)$/) ?? [];
    if (!name) throw invalidFlags(`--grid takes words such as q=0.5,1,2, not ${show(word)}.`);
    return [name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()), parseList(values)];
  });
  return Object.fromEntries(entries);
}

async function run(flags: Flags): Promise<void> {
  const grid = flags.grid && gridOf(flags.grid as string[]);
  const graph = await loadGraph(flags);
  const labels = await labelsOf(flags, graph);
  const training = await embedOptionsOf(flags, graph);
  checkResultOutput(flags);
  const options = { ...training, ...pickFlags(flags, tuneSchema), grid, labels };
  const result = await withProgress((onProgress) => tune(graph, { ...options, onProgress }));

  const { best, objective, score, trials } = result;
  reportWarnings(result);
  reportLeftOut(result.test, "counted against the winner unless they have no edge");
  const asFlags = Object.entries(best)
    .filter(([, value]) => value !== false)
    .map(([name, value]) => (value === true ? flagOf(name) : `${flagOf(name)} ${value}`));
  console.error(
    `Best: ${asFlags.join(" ") || "the defaults"}. Its ${objective} on data that the search did not see: ${score.toFixed(4)}.`,
  );
  const rows = trials.map((trial) => [...Object.values(trial.options).map(String), trial.budget, trial.score]);
  return writeResult(flags, result, [[...Object.keys(best), "budget", objective], ...rows]);
}

export function addTuneCommand(program: Command): void {
  const command = program
    .command("tune")
    .description("Search for the options that best predict labels or, without labels, held-out edges.")
    .option(
      "--grid <name=values...>",
      "What to try, such as p=0.5,1,2 dimensions=32,128. By default the method's own grid.",
    );
  addTrainingFlags(addResultFlags(addFlags(addLabelFlags(command), tuneSchema))).action(run);
}
