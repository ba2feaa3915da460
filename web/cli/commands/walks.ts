import type { Command } from "commander";
import { randomWalksSchema } from "../../api/options/walks.js";
import { walksInParts } from "../../api/walks.js";
import { EmbeddingError } from "../../base/errors.js";
import { show } from "../../base/messages.js";
import type { Walks } from "../../model/walks.js";
import { addFlags, type Flags, parseFlags } from "../flags.js";
import { addGraphFlags, loadGraph } from "../input.js";
import { writeAtomically } from "../output.js";
import { withProgress } from "../progress.js";

const CHUNK_BYTES = 1 << 20;

/** A line for each walk, made by copying each id's bytes, which is several times faster than joining strings. */
async function* linesOf(parts: AsyncIterable<Walks>, names: string[], [open, between, close]: string[]) {
  const encode = (text: string) => Buffer.from(text);
  const firsts = names.map((name) => encode(open + name));
  const others = names.map((name) => encode(between + name));
  const end = encode(`${close}\n`);
  const room = CHUNK_BYTES + others.reduce((most, { length }) => Math.max(most, length), 0) + end.length;

  let chunk = new Uint8Array(room);
  let length = 0;
  const append = (bytes: Uint8Array) => {
    for (let i = 0; i < bytes.length; i++) chunk[length++] = bytes[i];
  };
  for await (const { nodes, offsets } of parts) {
    for (let at = 0, walk = 0; at < nodes.length; at++) {
      append((at === offsets[walk] ? firsts : others)[nodes[at]]);
      if (at + 1 === offsets[walk + 1]) {
        append(end);
        walk++;
      }
      if (length < CHUNK_BYTES) continue;
      yield chunk.subarray(0, length);
      [chunk, length] = [new Uint8Array(room), 0];
    }
  }
  yield chunk.subarray(0, length);
}

async function writeWalks(flags: Flags): Promise<void> {
  const options = parseFlags("walks", flags, randomWalksSchema);
  const graph = await loadGraph(flags);
  const spaced = graph.ids.find((id) => /\s|^$/.test(id));
  if (spaced !== undefined && !flags.json) {
    throw new EmbeddingError(
      "INVALID_INPUT",
      `The id ${show(spaced)} cannot go in a list split by spaces. Pass --json.`,
    );
  }
  const names = graph.ids.map((id) => (flags.json ? JSON.stringify(id) : id));
  // Each part loads the graph again, so it must hold enough steps to pay for that.
  const stepsAtOnce = Math.max(1 << 22, 4 * graph.sources.length);
  const output = (flags.output as string | undefined) ?? "-";
  await withProgress((onProgress) => {
    const printing = output === "-" && process.stdout.isTTY;
    const parts = walksInParts(graph, { ...options, onProgress: printing ? undefined : onProgress }, stepsAtOnce);
    return writeAtomically(output, linesOf(parts, names, flags.json ? ["[", ",", "]"] : ["", " ", ""]));
  });
}

export function addWalksCommand(program: Command): void {
  const command = program.command("walks").description("Write node2vec's random walks, one per line.");
  addFlags(addGraphFlags(command), randomWalksSchema)
    .option("--output <file>", "Where to write. By default, standard output.")
    .option("--json", "Write each walk as a JSON array of ids.")
    .action(writeWalks);
}
