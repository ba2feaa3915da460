/** The native programs that the command is timed against. Each reports the time of its training alone. */
import { execFileSync } from "node:child_process";
import { fail, referee } from "../../scripts/toolchain.js";
import type { Cost } from "./command.js";
import { addPackages, PYTHON_ENVIRONMENT, pythonOf } from "./programs.js";
import type { Report } from "./report.js";

export interface Training {
  input: string;
  /** Where to write the vectors, as word2vec text. */
  output: string;
  p: number;
  q: number;
  threads: number;
}

export interface Trainer {
  name: string;
  train(training: Training): Cost;
}

/** The flags of the command, which gensim_node2vec.py shares. */
export const trainingFlags = ({ p, q, threads }: Training) => `--p ${p} --q ${q} --threads ${threads}`.split(" ");

function timeScript(python: string, script: string, args: string[], variables = {}): Cost {
  const env = { ...PYTHON_ENVIRONMENT, ...variables };
  const printed = execFileSync(python, [`benchmarks/referee/${script}`, ...args], {
    env,
    encoding: "utf8",
    stdio: "pipe",
  });
  return { seconds: JSON.parse(printed).train_s };
}

export const timeGensim = (args: string[]) => timeScript(referee(), "gensim_node2vec.py", args);

const TRAINERS: Record<string, (report: Report) => Trainer> = {
  grape(report) {
    const python = pythonOf("grape");
    addPackages(report, python, "grape", "ensmallen");
    return {
      name: "GRAPE",
      train: ({ input, output, p, q, threads }) =>
        timeScript(python, "grape_node2vec.py", [input, output, `${p}`, `${q}`], { RAYON_NUM_THREADS: `${threads}` }),
    };
  },
  gensim(report) {
    addPackages(report, referee(), "gensim");
    return {
      name: "gensim",
      train: (training) => timeGensim([training.input, training.output, ...trainingFlags(training)]),
    };
  },
};

/** Installs the peer if need be, and lists it among the report's programs. */
export function nativeTrainer(report: Report, peer: string): Trainer {
  if (!Object.hasOwn(TRAINERS, peer)) fail(`There is no peer "${peer}". Choose from ${Object.keys(TRAINERS)} or none.`);
  return TRAINERS[peer](report);
}
