/** The text of docs/options.md, from the schemas. `npm run docs` writes it, and a test keeps it current. */
import { readdirSync } from "node:fs";
import { METHODS } from "../web/api/methods/registry.js";
import { runSchema } from "../web/options/run.js";
import { listOptions, type OptionsSchema } from "../web/options/schema.js";
import { tableOf } from "./markdown.js";

const RUN_TITLE = "Every asynchronous function";

/** Schemas that are not named after their function. */
const TITLES: Record<string, string> = {
  update: "updateEmbedding",
  transition: "transitionProbabilities",
  export: "exportEmbedding",
  from: "Graph.from",
  fromArrays: "Graph.fromArrays",
  fromEdges: "Graph.fromEdges",
  fromRows: "Graph.fromRows",
  nodeTable: "readGraph: nodeOptions",
  preview: "previewTable",
  neighbors: "Graph.neighbors",
  degree: "Graph.degree",
  graphFilter: "The command: graph filters",
  linkPrediction: "evaluateLinkPrediction",
  linkRanking: "evaluateLinkRanking",
  predict: "LinkModel.predict",
  predictFor: "LinkModel.predictFor",
  explain: "LinkModel.explain",
  display: "graph-embedding",
  image: "graph-embedding: toImage",
  outlier: "outlierScores",
  robustness: "evaluateRobustness",
};

const INTRODUCTION = `# Options

<!-- Written by \`npm run docs\` from the options' declarations. -->

On the command line, \`walkLength\` is \`--walk-length\`. An unknown option is an error. Each is described where it first appears. \`evaluateLinkPrediction\`, \`evaluateRobustness\` and \`tune\` also take \`method\` and that method's options, and HARP takes those of its \`base\`.`;

type Section = [title: string, schema: OptionsSchema];

/** The options of every call come first, then the methods', then the rest by name. */
async function allSchemas(): Promise<Section[]> {
  const methods = Object.entries(METHODS).map(([name, { schema }]): Section => [`embed: ${name}`, schema]);
  const first: Section[] = [[RUN_TITLE, runSchema], ...methods];
  const files = ["web/options", "web/api/options"].flatMap((folder) =>
    readdirSync(folder).map((file) => `../${folder}/${file}`),
  );
  const modules = await Promise.all(files.map((file) => import(file)));
  const rest = modules
    .flatMap((module) => Object.entries<OptionsSchema>(module))
    .filter(([name, value]) => name.endsWith("Schema") && value.entries && !first.some(([, seen]) => seen === value))
    .map(([name, schema]): Section => [name.replace(/Schema$/, ""), schema])
    .map(([name, schema]): Section => [TITLES[name] ?? name, schema]);
  return [...first, ...rest.sort(([a], [b]) => a.localeCompare(b, "en"))];
}

export async function optionsPage(): Promise<string> {
  const describedIn = new Map<string, string>();
  const sections = (await allSchemas()).map(([title, schema]) => {
    const rows: string[][] = [];
    const earlier = new Map<string, string[]>();
    for (const option of listOptions(schema)) {
      const fallback = option.default === undefined ? "" : `\`${JSON.stringify(option.default)}\``;
      const cells = [`\`${option.name}\``, fallback, option.expected, option.help];
      const place = describedIn.get(cells.join());
      if (!place) {
        describedIn.set(cells.join(), title);
        rows.push(cells);
      } else if (place !== RUN_TITLE) earlier.set(place, [...(earlier.get(place) ?? []), cells[0]]);
    }
    const table = tableOf(["Option", "Default", "Accepts", "Meaning"], rows);
    const shared = [...earlier].map(([place, names]) => `As for ${place}: ${names.join(", ")}.`).join(" ");
    return [`## ${title}`, table, shared].filter(Boolean).join("\n\n");
  });
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}
