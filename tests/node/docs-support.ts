/** The manual's pages and samples, and the files that the samples name. */
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as library from "node2vec-wasm";
import { karate, lesMiserables } from "node2vec-wasm/datasets";
import { range } from "./analysis-support.js";

export const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "CHANGELOG.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const textOf = (page) => readFileSync(page, "utf8");

export const samplesOf = (page, language) =>
  Array.from(textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), ([, code]) => code);

/** The module of all that a sample which imports nothing may take for granted. */
export const GIVEN = `
  import cytoscape from "cytoscape";
  import Graphology from "graphology";
  import { node2vec, readGraph } from "node2vec-wasm";
  export * from "node2vec-wasm";
  export const nodes = [{ id: "a" }, { id: "b" }];
  export const links = [{ source: "a", target: "b" }];
  export const cy = cytoscape({ elements: [...nodes, ...links].map((data) => ({ data: { ...data } })) });
  export const graphologyGraph = new Graphology();
  graphologyGraph.mergeEdge("a", "b");
  export const graph = await readGraph("ratings.csv");
  export const labels = new Map(graph.ids.map((id) => [id, id.split(":")[0]]));
  export const embedding = await node2vec(graph, { dimensions: 8 });`;

const GIVEN_NAMES = [
  ...Object.keys(library).filter((name) => /^[a-z]\w*$/i.test(name)),
  ...Array.from(GIVEN.matchAll(/export const (\w+)/g), ([, name]) => name),
];

/** A sample as a whole module. The block lets it declare names that are also given. */
export const programOf = (code) =>
  code.startsWith("import ") ? code : `import { ${GIVEN_NAMES} } from "./given.mjs";\n{\n${code}}`;

const lines = (rows, separator) => rows.map((row) => `${row.join(separator)}\n`).join("");
const edgesOf = ({ ids, sources, targets }) => Array.from(sources, (row, edge) => [ids[row], ids[targets[edge]]]);

/** As STRING's downloads: 240 proteins in two groups, of which nine in ten have their group's term. */
function stringFiles() {
  const proteins = range(240).map((number) => `9606.ENSP${number}`);
  const links = proteins.flatMap((id, at) =>
    [1, 2, 4].map((step) => [id, proteins[(at + step) % 240], 999 - (step % 2) * 800]),
  );
  const terms = proteins.flatMap((id, at) => (at % 20 < 2 ? [] : [[id, "Process", `GO:${at % 2}`, "A process"]]));
  const names = proteins.map((id, at) => [id, `GENE${at}`, 100, "A protein"]);
  const files = {
    links: `protein1 protein2 combined_score\n${lines(links, " ")}`,
    "enrichment.terms": `#string_protein_id\tcategory\tterm\tdescription\n${lines(terms, "\t")}`,
    info: `#string_protein_id\tpreferred_name\tprotein_size\tannotation\n${lines(names, "\t")}`,
  };
  return Object.entries(files).map(([name, text]) => [`9606.protein.${name}.v12.0.txt.gz`, gzipSync(text)]);
}

/** Pages on three topics, as the guide describes them. Each links to two others of its topic, which may not exist. */
export const sitePages = (numbers) =>
  numbers.map((page) => ({
    id: `${"abc"[page % 3]}${page}`,
    links: [3, 9].map((step) => `${"abc"[page % 3]}${page + step}`),
    text: range(24).map((i) => Math.sin(page * i) + (i % 3 === page % 3 ? 2 : 0)),
  }));

const vectors = await (await library.exportEmbedding(await library.node2vec(lesMiserables, { dimensions: 8 }))).text();
const ratings = range(120).map((at) => [1 + (at % 20), 1 + ((at * 7) % 23), 1 + (at % 5), 964982703 + at]);

export const FILES = {
  "edges.csv": `source,target\n${lines(edgesOf(lesMiserables), ",")}`,
  "labels.csv": `id,label\n${lines([...lesMiserables.labels], ",")}`,
  "graph.emb": vectors,
  "old.emb": vectors,
  "grown.tsv": lines([...edgesOf(lesMiserables), ["Hugo", "Valjean"]], "\t"),
  "pages.json": JSON.stringify(sitePages(range(60))),
  "karate.edgelist": lines(edgesOf(karate), " "),
  "ratings.csv": `userId,movieId,rating,timestamp\n${lines(ratings, ",")}`,
  "movies.csv": `movieId,title,genres\n${lines(
    range(24).map((at) => [at + 1, `Film ${at + 1}`, "Drama"]),
    ",",
  )}`,
  "edges.tsv": "p1\ta1\np2\ta1\np1\ts1\np2\ts1\n",
  "types.tsv": "id\ttype\np1\tpaper\np2\tpaper\na1\tauthor\ns1\tsubject\n",
  "MUTAG/MUTAG_A.txt": "1, 2\n3, 4\n4, 5\n6, 7\n8, 9\n9, 10\n",
  "MUTAG/MUTAG_graph_indicator.txt": "1\n1\n2\n2\n2\n3\n3\n4\n4\n4\n",
  "MUTAG/MUTAG_graph_labels.txt": "1\n-1\n1\n-1\n",
  ...Object.fromEntries(stringFiles()),
};
