/** The script of the file that `node2vec plot` writes. It hands the file's data to the element. */
import { Graph } from "../index.js";
import "./index.js";
import type { PageData } from "../picture/html.js";

const { graph, sides, attributes, labels, embedding }: PageData = JSON.parse(
  document.getElementById("data")!.textContent!,
);
Object.assign(document.querySelector("graph-embedding")!, {
  graph: new Graph({ ...Graph.fromArrays(graph), sides, attributes }),
  labels: labels && new Map(labels),
  embedding: Uint8Array.from(atob(embedding), (letter) => letter.charCodeAt(0)),
});
