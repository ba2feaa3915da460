/** Rows of a node and its neighbours, as networkx and DeepWalk write them. In SIF, a relation follows the node. */
import { addNotes, remedy } from "../../base/diagnostics.js";
import { InputError } from "../../base/input-error.js";
import { GraphBuilder } from "../../graph/builder.js";
import { type GraphData, UNNAMED_SIDES } from "../../graph/data.js";
import { FooterCheck, idNotes } from "../../tables/edge-checks.js";
import { haveColons } from "../../tables/layout.js";
import type { TablePlan } from "../../tables/plan.js";
import { type RowReader, withTable } from "../../tables/read.js";

/** Past this share of nodes without a row of their own, the rows may be users and their items. */
const MAX_SHARE_WITHOUT_ROWS = 0.1;

export function adjacencyReader(plan: TablePlan): RowReader<GraphData> {
  const { options, layout, body } = plan;
  const builder = new GraphBuilder(options.bipartite ? UNNAMED_SIDES : undefined, options);
  const areColons = haveColons(body);
  const footer = new FooterCheck(builder.ids);
  return {
    row(row) {
      const [first, ...rest] = row.fields();
      const [id, ...attached] = areColons ? first.split(/:(?: +|$)/) : [first];
      if (id === "") throw new InputError("the row does not start with a node");
      if (/^\{['}]/.test(rest[0] ?? "")) {
        throw new InputError(
          "networkx's multiline adjacency lists are not supported. Save the graph with write_edgelist",
        );
      }
      if (row.width === 1 && !row.isQuoted(0) && id.includes("\u00a0")) {
        throw new InputError("this row is split by no-break spaces. Replace them with plain ones");
      }
      if (options.comments !== false && rest.includes("#")) {
        throw new InputError("a comment must have a line of its own").with(
          remedy("If # is a node", { comments: false }),
        );
      }
      if (layout === "sif" && rest.length === 1)
        throw new InputError("this row has a source and a relation, but no target");
      const known = builder.ids.length;
      const source = builder.node(id);
      const names = layout === "sif" ? rest.slice(1) : [...attached, ...rest];
      const targets = names.filter(Boolean).map((name) => builder.targetIds.add(name));
      for (const target of targets) builder.edge(source, target);
      footer.add(row, known, source, targets[0] ?? -1);
    },
    *finish(table) {
      const withoutRows = builder.ids.length - table.rows!;
      const isGuess = options.format === undefined && options.bipartite === undefined && !areColons;
      if (isGuess && withoutRows > MAX_SHARE_WITHOUT_ROWS * builder.ids.length) {
        const problem = `each row is a node and its neighbours, but ${withoutRows} of those have no row, so they may be another kind of node`;
        throw new InputError(problem, 0).with(
          remedy("If the rows are users and their items", { format: "adjlist", bipartite: true }),
          remedy("If all are one kind of node", { format: "adjlist", bipartite: false }),
        );
      }
      yield* footer.check(0, plan);
      const notes = yield* idNotes(builder.sourceIds);
      const graph = yield* builder.build(options.directed ?? false);
      graph.origin = withTable(graph.origin, table);
      addNotes(graph.origin, ...notes);
      return graph;
    },
  };
}
