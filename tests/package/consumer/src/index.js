import { node2vec, parseGraph, readGraph } from "node2vec-wasm";
import { trainInPage } from "./train.js";

trainInPage({ node2vec, parseGraph, readGraph });
