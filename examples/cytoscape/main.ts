// npx vite examples/cytoscape
import cytoscape from "cytoscape";
import { Graph, predictLinks } from "node2vec-wasm";
import { karate } from "node2vec-wasm/datasets";

// Stands in for a Cytoscape instance of your own.
const { ids, sources, targets } = karate;
const cy = cytoscape({
  container: document.getElementById("graph"),
  elements: {
    nodes: ids.map((id) => ({ data: { id } })),
    edges: Array.from(sources, (source, edge) => ({ data: { source: ids[source], target: ids[targets[edge]] } })),
  },
  layout: { name: "cose", animate: false },
  style: [
    {
      selector: "node",
      style: { label: "data(id)", "background-color": "#0072b2", color: "#fff", "text-valign": "center" },
    },
    { selector: "edge", style: { width: 1, "line-color": "#b4bac6" } },
    { selector: ".suggested", style: { width: 3, "line-color": "#d55e00", "line-style": "dashed" } },
  ],
});

const links = await predictLinks(Graph.from(cy), { k: 5 });
cy.add(links.map((link) => ({ group: "edges", data: link, classes: "suggested" })));

const pairs = cy.edges(".suggested").map((edge) => `${edge.source().id()}–${edge.target().id()}`);
document.getElementById("status")!.textContent = `Likeliest missing friendships: ${pairs.join(", ")}.`;
