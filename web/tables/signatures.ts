/** Formats that say how they are to be read. Each signature stands for some options, which the caller's override. */

import { LIMITS } from "../base/limits.js";
import type { PlanOptions, Signature } from "./plan.js";
import { BLANKS } from "./row-scanner.js";
import type { TextSample } from "./sample.js";

function konect([, structure, weights]: string[], text: string): Signature {
  const isDynamic = weights === "dynamic";
  const hasWeights = /^\s*[^%\s]\S*[ \t]+\S+[ \t]+\S/m.test(text);
  const weighted = isDynamic || weights === "unweighted" ? false : (weights && hasWeights) || undefined;
  const duplicates = weights === "positive" && !hasWeights ? "count" : undefined;
  const options = { directed: structure === "asym", bipartite: structure === "bip", weighted, duplicates } as const;
  return { name: "a KONECT file", options, isDynamic };
}

function arff(top: string): Signature {
  const names = [...top.matchAll(/^@attribute\s+(?:['"](.*?)['"]|(\S+))/gim)].map(([, quoted, bare]) => quoted ?? bare);
  return { name: "an ARFF file", options: { delimiter: ",", skipLines: top.split(/\r\n?|\n/).length }, names };
}

export function signatureOf(sample: TextSample, { kind, format }: PlanOptions): Signature | undefined {
  const { extension } = sample;
  const text = sample.text.slice(0, 1 << 16);
  const separator = /^sep=(.)\r?\n/.exec(text)?.[1];
  if (separator) return { name: "marked with Excel's sep=", options: { delimiter: separator, skipLines: 1 } };
  const declarations = /\s*(%[^\r\n]*[\r\n]\s*)*@relation\s.*?^@data\b/imsy.exec(text)?.[0];
  if (declarations) return arff(declarations);
  if (kind === "vectors") {
    const [, rows, dimensions] = /^(\d+) (\d+) *(\r|\n|$)/.exec(text)?.map(Number) ?? [];
    if (rows === undefined) return undefined;
    const options = { delimiter: BLANKS, quotes: false, skipLines: 1, header: false };
    return { name: "word2vec text", options, width: 1 + Math.min(dimensions, LIMITS.dimensions + 1), rows };
  }
  if (kind !== "graph") return undefined;
  const marks = /^%\s*(sym|asym|bip)(?:[ \t]+(\w+)|[ \t]*$)/my.exec(text.trimStart());
  if (marks) return konect(marks, text);
  // networkx dates its adjacency lists, and nothing else that it writes.
  if (extension === "adjlist" || /^#.*\r?\n# GMT /.test(text))
    return { name: "an adjacency list by its name or comments", options: { format: "adjlist" } };
  if (extension === "sif" || format === "sif")
    return { name: "a SIF file", options: { format: "sif", delimiter: text.includes("\t") ? "\t" : BLANKS } };
}
