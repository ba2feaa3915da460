import type { Command } from "commander";
import { projectSchema } from "../../api/options/analysis.js";
import { project } from "../../api/project.js";
import { toNumber } from "../../options/text.js";
import { addFlags, type Flags, parseFlags, refuseFlags } from "../flags.js";
import { withProgress } from "../progress.js";
import { checkResultOutput, reportLeftOut, writeResult } from "../results.js";
import { addVectorFlags, openVectors, savedPathOf } from "../vectors.js";

async function run(flags: Flags): Promise<void> {
  const options = parseFlags("project", flags, projectSchema);
  if (savedPathOf(flags)) refuseFlags(flags, ["embedMethod", "embedDimensions"], "on saved vectors");
  const { load } = await openVectors({ ...flags, method: flags.embedMethod, dimensions: flags.embedDimensions });
  checkResultOutput(flags);
  const embedding = await load();
  const result = await withProgress((onProgress) => project(embedding, { ...options, onProgress }));

  reportLeftOut(result);
  const { ids, dimensions, coordinates } = result;
  const untrained = new Set(result.untrained);
  const rows = ids.flatMap((id, row) =>
    untrained.has(id) ? [] : [[id, ...coordinates.subarray(row * dimensions, (row + 1) * dimensions)]],
  );
  return writeResult(flags, result, [["id", ..."xyz".slice(0, dimensions)], ...rows]);
}

export function addProjectCommand(program: Command): void {
  const command = program.command("project").description("Give each node two or three coordinates, by PCA or UMAP.");
  addFlags(command, projectSchema)
    .option("--embed-method <name>", "What other commands call --method: how vectors are learned.")
    .option("--embed-dimensions <value>", "What other commands call --dimensions: numbers in each vector.", toNumber);
  addVectorFlags(command).action(run);
}
