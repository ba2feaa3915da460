/** The command line that `npm run bench` and `npm run reproduce` share. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { fail } from "../../scripts/toolchain.js";
import { RESULTS, thisCommit, thisMachine, writePage } from "./page.js";
import { newestNode, nodeName } from "./programs.js";
import { Report } from "./report.js";
import type { Section, Settings } from "./section.js";

const USUAL = {
  graphs: ["blogcatalog", "ppi", "ca-astroph"],
  threads: [1, 2],
  runs: 3,
  peers: ["grape", "gensim"],
  only: /(?:)/,
  nodeOnly: false,
};

function readArguments() {
  const text = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      graphs: text,
      threads: text,
      runs: text,
      peers: text,
      only: text,
      "node-only": flag,
      baseline: text,
      save: flag,
    },
  });
  const { baseline, save, ...changes } = values;
  const { graphs, threads, runs, peers, only, "node-only": nodeOnly } = changes;
  const chosen: Partial<Settings> = {
    ...(graphs && { graphs: graphs.split(",") }),
    ...(threads && { threads: threads.split(",").map(Number) }),
    ...(runs && { runs: Number(runs) }),
    ...(peers && { peers: peers === "none" ? [] : peers.split(",") }),
    ...(only && { only: new RegExp(only) }),
    ...(nodeOnly && { nodeOnly }),
    baseline,
  };
  return { positionals, chosen, values, changes, saves: save || Object.keys(changes).length === 0 };
}

const flagsOf = (values: object) =>
  Object.entries(values).flatMap(([name, value]) => (value === true ? [`--${name}`] : [`--${name}`, value]));

/** Runs the sections that the command line names, or else `usual`. Only a full run, or `--save`, writes a page. */
export async function runSections(script: string, sections: Record<string, Section>, usual: string[]): Promise<void> {
  const { positionals, chosen, values, changes, saves } = readArguments();
  const [data, ...named] = positionals;
  if (!data || !existsSync(data) || !named.every((name) => Object.hasOwn(sections, name))) {
    fail(`usage: npm run ${script} -- DATA_DIR [${Object.keys(sections).join(" | ")}]...\nSee benchmarks/README.md.`);
  }

  for (const name of named.length > 0 ? named : usual) {
    const section = sections[name];
    if (section.onNewestNode && nodeName(newestNode()) !== nodeName()) {
      const args = ["--import", "tsx", process.argv[1], data, name, ...flagsOf(values)];
      if (spawnSync(newestNode(), args, { stdio: "inherit" }).status !== 0) fail(`The section ${name} failed.`);
      continue;
    }
    console.log(`\n# ${section.title}`);
    const [report, commit] = [new Report(), thisCommit()];
    report.programs.add(nodeName());
    await section.run(report, { data, ...USUAL, ...section.defaults, ...chosen });
    if (saves) {
      const command = [`npm run ${script} -- DATA_DIR`, name, ...flagsOf(changes)].join(" ");
      const { lines, programs } = report;
      writePage(name, { ...section, command, machine: thisMachine(), programs: [...programs], commit, lines });
    }
    console.log(saves ? `\nWrote ${RESULTS}/${name}.md.` : "\nThis was a partial run. --save would write its page.");
  }
}
