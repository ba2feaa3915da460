/**
 * `npm run reproduce -- DATA_DIR [SECTION...]` prints our figure beside each published one, as Markdown, and draws
 * into docs/figures. DATA_DIR has a folder for each graph, with edges.tsv and labels.tsv.
 */
import { existsSync } from "node:fs";
import { methods } from "./methods.js";
import { classification, links } from "./paper.js";
import { lesMiserablesClusters, robustness } from "./pictures.js";
import { gowalla } from "./ranking.js";
import { talk } from "./talk.js";

const SECTIONS: Record<string, (dataDir: string) => Promise<void>> = {
  blogcatalog: (dataDir) => classification(dataDir, "blogcatalog"),
  ppi: (dataDir) => classification(dataDir, "ppi"),
  wikipedia: (dataDir) => classification(dataDir, "wikipedia"),
  links,
  gowalla,
  methods,
  talk,
  robustness,
  lesmis: lesMiserablesClusters,
};

const [dataDir, ...named] = process.argv.slice(2);
if (!dataDir || !existsSync(dataDir) || !named.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.error(`Usage: npm run reproduce -- DATA_DIR [${Object.keys(SECTIONS).join(" | ")} ...]`);
  process.exit(1);
}
for (const name of named.length > 0 ? named : Object.keys(SECTIONS)) await SECTIONS[name](dataDir);
