/** What the tests of readers and writers share. */
import assert from "node:assert/strict";
import { EmbeddingError, parseGraph } from "node2vec-wasm";
import { inFlags } from "../../web/cli/wording.js";

/** A graph's edges as text: `a-b`, `a>b` if directed, and `:weight` if weighted. */
export function edgesOf({ ids, sources, targets, weights, directed }) {
  const text = (edge) => `${ids[sources[edge]]}${directed ? ">" : "-"}${ids[targets[edge]]}`;
  return Array.from(sources, (_, edge) => text(edge) + (weights ? `:${weights[edge]}` : "")).join(" ");
}

export async function assertReads(text, edges, options?) {
  const graph = await parseGraph(text, options);
  assert.equal(edgesOf(graph), edges);
  return graph;
}

/** `message` may name a remedy as an option or as a flag. */
export function assertRefused(promise, message, code = "PARSE_ERROR") {
  return assert.rejects(promise, (error) => {
    assert.ok(error instanceof EmbeddingError, error.stack);
    assert.match(`${error.message}\n${inFlags(error)}`, message);
    assert.equal(error.code, code);
    return true;
  });
}

export async function* inPieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** `first`, and then `piece` for ever. */
export async function* endless(first, piece) {
  yield first;
  for (const bytes = Buffer.from(piece.repeat(1 << 15)); ; ) yield bytes;
}

/** One weighted graph, Anna - Bo (2) - Çé (0.5) with Di alone, in each format that declares its nodes. */
export const DOCUMENTS = {
  gml: `Creator "x"\ngraph [\n # a comment\n node [ id 0 label "Anna" graphics [ x 1 ] ]\n node [ id 1 label "Bo" ]
 node [ id 2 label "&Ccedil;&#233;" ]\n node [ id 3 label "Di" ]\n edge [ source 0 target 1 value 2 ]
 edge [ source 1 target 2 value 5E-1 ]\n]`,
  graphml: `<?xml version="1.0"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="w" for="edge" attr.name="weight" attr.type="double"><default>2</default></key>
<graph edgedefault="undirected">\n<edge source="Anna" target="Bo"/>\n<node id="Anna"/><node id="Bo"/><node id="Çé"/>
<node id="Di"/>\n<edge source="Bo" target="Çé"><data key="w"> 0.5 </data></edge>\n</graph></graphml>`,
  gexf: `<gexf version="1.3"><graph><nodes>\n<node id="0" label="Anna"/><node id="1" label="Bo"/>
<node id="2" label="Çé"/><node id="3" label="Di"/></nodes>\n<edges><edge source="0" target="1" weight="2"/>
<edge source="1" target="2" weight="0.5"/></edges></graph></gexf>`,
  pajek: `% c\n*Network n\n*Vertices 4\n1 "Anna" 0.1 0.2\n2 Bo\n3 "Çé"\n4 "Di"\n*Arcs\n*Edges\n1 2 2 c Red\n2 3 0.5\n`,
  json: `{"nodes":[{"id":"Anna"},{"id":"Bo"},{"id":"Çé"},{"id":"Di"}],\n"links":[{"source":"Anna","target":"Bo","value":2},
{"source":"Bo","target":"Çé","value":0.5}]}`,
};
