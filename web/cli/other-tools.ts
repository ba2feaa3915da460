/** Lets scripts that were written for the reference node2vec, SNAP's or PecanPy run as they are. */
import { type Command, Option } from "commander";
import { type Flags, invalidFlags } from "./flags.js";

/** The flags of the Python tools, whose parser also takes any start of a flag that fits only one. */
const PYTHON_FLAGS = [
  ..."input output dimensions walk-length num-walks window-size workers weighted directed".split(" "),
  ..."iter unweighted undirected".split(" "),
  ..."epochs verbose extend gamma random_state delimiter mode task implicit_ids".split(" "),
].map((name) => `--${name}`);

/** SNAP writes a value straight after the colon. */
const SNAP_FLAGS = new Map([
  ["-i:", "--input="],
  ["-o:", "--output="],
  ["-d:", "--dimensions="],
  ["-l:", "--walk-length="],
  ["-r:", "--walks-per-node="],
  ["-k:", "--window-size="],
  ["-e:", "--epochs="],
  ["-p:", "--p="],
  ["-q:", "--q="],
  ["-v", "--verbose"],
  ["-dr", "--directed"],
  ["-w", "--weighted"],
]);

/** The words of an embedding command line, with other tools' flags spelt as `program` knows them. */
export function translateFlags(program: Command, words: readonly string[]): string[] {
  const completed = (start: string) => {
    const fitting = PYTHON_FLAGS.filter((flag) => flag.startsWith(start));
    return fitting.length === 1 && !program.options.some(({ long }) => long === start) ? fitting[0] : start;
  };
  if (words.includes("-ow")) program.error("error: SNAP's -ow is a command of its own here. Use node2vec walks.");
  return words.map((word) =>
    word.replace(/^--[\w-]+/, completed).replace(/^-[a-z]+(:|$)/, (flag) => SNAP_FLAGS.get(flag) ?? flag),
  );
}

/** PecanPy's choice of walker, and its ids for .npz graphs, have no bearing here. */
export function addPecanpyFlags(program: Command): Command {
  for (const flag of ["--mode <name>", "--implicit_ids", "--task <name>"])
    program.addOption(new Option(flag).hideHelp());
  return program;
}

export function checkPecanpyTask({ task = "pecanpy" }: Flags): void {
  if (task !== "pecanpy") throw invalidFlags(`PecanPy's --task ${task} is not supported. Embed the edge list itself.`);
}
