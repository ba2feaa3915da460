import { graphOptions } from "./data.js";
import { type Entry, withRole } from "./files.js";
import { literal, takes, type Values } from "./options.js";
import type { State } from "./state.js";

/** Whether a run trains with the dropped features: its method takes them, and it names no attributes instead. */
export const usesFeatures = (run: Values) => takes(run, "features") && run.features === undefined;

const call = (name: string, first: string, options: string) =>
  `await ${name}(${first}${options && `, { ${options} }`})`;

/** A module that gives the same vectors as `run`, or without one the saved vectors, in Node or in a page. */
export function codeFor({ dataset, files }: State, run: Values | undefined): string {
  const [edges, nodes, saved, ids] = (["edges", "nodes", "vectors", "ids"] as const).map((role) =>
    withRole(files, role),
  );
  const features = run && usesFeatures(run) ? withRole(files, "features") : undefined;
  const read = (name: string, { file }: Entry, options: object) =>
    call(name, JSON.stringify(file.name), literal(options));
  const readVectors = (entry: Entry) =>
    read("readEmbedding", entry, {
      ...entry.options,
      ...(ids && entry === (saved ?? features) && { ids: ids.file.name }),
    });
  const training = literal(run ?? {}) + (features ? `, features: ${readVectors(features)}` : "");
  const lines = !run
    ? ['import { readEmbedding } from "node2vec-wasm";\n', `const embedding = ${readVectors(saved!)};`]
    : edges
      ? [
          `import { embed, ${features ? "readEmbedding, " : ""}readGraph } from "node2vec-wasm";\n`,
          `const graph = ${read("readGraph", edges, { ...graphOptions(edges, nodes), ...(nodes && { nodes: nodes.file.name }) })};`,
          `const embedding = ${call("embed", "graph", training)};`,
        ]
      : [
          'import { embed } from "node2vec-wasm";',
          `import { ${dataset} } from "node2vec-wasm/datasets";\n`,
          `const embedding = ${call("embed", dataset!, training)};`,
        ];
  return [...lines, "console.log(embedding.mostSimilar(embedding.ids[0]));\n"].join("\n");
}
