/** The text of docs/options.md, from the schemas. `npm run docs` writes it, and a test keeps it current. */
import { readdirSync } from "node:fs";
import { METHODS } from "../web/api/methods/registry.js";
import { runSchema } from "../web/options/run.js";
import { listOptions, type OptionsSchema } from "../web/options/schema.js";
import { code, linkTo, paragraphs, tableOf, withSeparators } from "./markdown.js";
import { descriptionOf } from "./option-types.js";

const FOLDERS = ["web/options", "web/api/options"];
const SHARED = "Shared options";

/** The heading of each schema that is not named after its function. Several may share one. */
const TITLES: Record<string, string> = {
  run: SHARED,
  progress: SHARED,
  node2vec: "embed: node2vec",
  deepwalk: "embed: deepwalk",
  cleora: "embed: cleora",
  line: "embed: line",
  walkTraining: "embed: node2vec",
  embed: "embed: node2vec",
  pca: "project",
  fitAndPredict: "predictLinks",
  update: "updateEmbedding",
  transition: "transitionProbabilities",
  export: "exportEmbedding",
  from: "Graph.from",
  fromArrays: "Graph.fromArrays",
  fromEdges: "Graph.fromEdges",
  fromRows: "Graph.fromRows",
  nodeTable: "nodeOptions",
  nodeRows: "nodeOptions",
  preview: "previewTable",
  neighbors: "Graph.neighbors",
  degree: "Graph.degree",
  similarity: "Embedding.similarity",
  mostSimilar: "Embedding.mostSimilar",
  edgeVector: "Embedding.edgeVector",
  pool: "Embedding.pool",
  graphFilter: "Graph filters of the command",
  linkPrediction: "evaluateLinkPrediction",
  linkRanking: "evaluateLinkRanking",
  predict: "LinkModel.predict",
  predictFor: "LinkModel.predictFor",
  score: "LinkModel.score",
  explain: "LinkModel.explain",
  display: "graph-embedding",
  image: "graph-embedding: toImage",
  outlier: "outlierScores",
  robustness: "evaluateRobustness",
};

const INTRODUCTION = `# Options

<!-- Written by \`npm run docs\` from the options' declarations. -->

This page lists the options of every call in [the API](api.md). Your editor shows the same text when you hover over an option. On the command line and in HTML attributes, names are in kebab case: \`walkLength\` is \`--walk-length\` or \`walk-length\`.

An unknown option is an error, and so is an option of another method. \`evaluateLinkPrediction\`, \`evaluateRobustness\` and \`tune\` also take \`method\` and that method's options.`;

/** The heading under which a type such as `ReadGraphOptions` is described. */
export function titleOfOptions(typeName: string): string {
  const name = typeName[0].toLowerCase() + typeName.slice(1).replace(/Options(For)?$/, "");
  return TITLES[name] ?? name;
}

/** The schema under each heading: the shared options, then the methods, then the rest by name. */
async function allSections(): Promise<Map<string, OptionsSchema>> {
  const namesOf = (schema: OptionsSchema) =>
    Object.entries(METHODS).flatMap(([name, it]) => (it.schema === schema ? name : []));
  const methods = Object.values(METHODS).map(
    ({ schema }) => [`embed: ${namesOf(schema).join(" and ")}`, schema] as const,
  );
  const sections = new Map<string, OptionsSchema>([[SHARED, runSchema], ...methods]);
  const paths = FOLDERS.flatMap((folder) => readdirSync(folder).map((file) => `../${folder}/${file}`));
  const rest = (await Promise.all(paths.map((path) => import(path))))
    .flatMap((module) => Object.entries<OptionsSchema>(module))
    .filter(([name, value]) => name.endsWith("Schema") && value.entries)
    .map(([name, schema]) => ({ title: titleOfOptions(name.replace(/Schema$/, "")), schema }))
    .sort(
      (a, b) => a.title.localeCompare(b.title, "en") || listOptions(b.schema).length - listOptions(a.schema).length,
    );
  for (const { title, schema } of rest) if (!sections.has(title)) sections.set(title, schema);
  return sections;
}

export async function optionsPage(): Promise<string> {
  const sections = await allSections();
  const describedIn = new Map<string, string>();
  // Where several calls share an option, it is described under the one that most people look up.
  const first = [SHARED, "embed: node2vec", "readGraph", "Embedding.mostSimilar", "LinkModel.predict"];
  const texts = new Map<string, string>();
  for (const title of new Set([...first, ...sections.keys()])) {
    const rows: string[][] = [];
    const elsewhere = new Map<string, string[]>();
    for (const option of listOptions(sections.get(title)!)) {
      const fallback = option.default === undefined ? "" : code(JSON.stringify(option.default));
      const cells = [code(option.name), fallback, withSeparators(option.expected), descriptionOf(option)];
      const place = describedIn.get(cells.join());
      if (place) elsewhere.set(place, [...(elsewhere.get(place) ?? []), cells[0]]);
      else {
        describedIn.set(cells.join(), title);
        rows.push(cells);
      }
    }
    const others = [...elsewhere].map(([place, names]) => `- ${names.join(", ")}: see ${linkTo(place)}.`).join("\n");
    const table = tableOf(["Option", "Default", "Accepts", "Meaning"], rows);
    texts.set(title, paragraphs(`## ${title}`, table, others && (table ? "It also takes:" : "It takes:"), others));
  }
  const titles = [...sections.keys()];
  const contents = titles.map((title) => linkTo(title)).join(" · ");
  return `${paragraphs(INTRODUCTION, contents, ...titles.map((title) => texts.get(title)))}\n`;
}
