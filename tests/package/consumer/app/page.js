"use client";
import { node2vec, parseGraph, readGraph } from "node2vec-wasm";
import { useEffect } from "react";
import { trainInPage } from "../src/train.js";

export default function Page() {
  useEffect(() => void trainInPage({ node2vec, parseGraph, readGraph }), []);
  return <p>Rendered on the server, where node2vec is a {typeof node2vec}.</p>;
}
