import type { Graph } from "node2vec-wasm";
import "node2vec-wasm/view";

export const shown: Graph | undefined = document.querySelector("graph-embedding")?.graph;
