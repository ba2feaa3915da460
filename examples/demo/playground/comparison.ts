/** Every method on the user's own graph, side by side. */
import { html, nothing } from "lit-html";
import {
  type Embedding,
  type EmbedOptions,
  embed,
  fitLinks,
  type Graph,
  predictLinks,
  type RunOptions,
  splitEdges,
} from "node2vec-wasm";
import { messageOf } from "../shared/controls.js";
import { progressRow } from "./activity.js";
import { type Context, Derived } from "./derived.js";
import { optionsFor, takes, type Values } from "./options.js";
import { aucOnAllPairs, HeldOut, scoreOnAllNodes, type Target, TOP } from "./scores.js";

const MEASURES = { microF1: "Micro-F1", macroF1: "Macro-F1", recall: `Recall@${TOP}`, auc: "Link AUC" };
type Measure = keyof typeof MEASURES;

interface Row extends Partial<Record<Measure | "seconds", number>> {
  name: string;
  /** Absent for the rows that make no vectors. */
  method?: string;
  problem?: string;
}

interface ComparisonInput {
  graph: Graph;
  target: Target | undefined;
  features: Embedding | undefined;
  /** The options that all methods share. */
  shared: Values;
}

async function compare(
  { graph, target, features, shared }: ComparisonInput,
  { signal, onProgress, publish }: Context<Row[]>,
) {
  const methods = optionsFor({})[0].choices!.filter((method) => graph.types || !takes({ method }, "metapaths"));
  const seed = shared.seed as number | undefined;
  const rows: Row[] = [];
  /** A failure spoils only its own row. `step` gives the options for each fifth of the row's work. */
  const addRow = async (row: Row, measure: (step: (fifth: number) => RunOptions) => Promise<void>) => {
    const step = (fifth: number): RunOptions => ({
      signal,
      onProgress: ({ fraction }) =>
        onProgress({ phase: row.name, fraction: (rows.length + (fifth + fraction) / 5) / (methods.length + 2) }),
    });
    await measure(step).catch((error) => {
      signal.throwIfAborted();
      row.problem = messageOf(error);
    });
    rows.push(row);
    publish([...rows]);
  };

  // A tree has no edge to spare, and can still be scored on its labels.
  const split = await splitEdges(graph, { seed, signal }).catch((error) => {
    if (!target || signal.aborted) throw error;
  });
  const held = split && new HeldOut(split);
  for (const method of methods) {
    const hasFeatures = features && takes({ method }, "features");
    const options = { ...shared, method, ...(hasFeatures && { features }) } as EmbedOptions;
    const row: Row = { name: hasFeatures ? `${method} with features` : method, method };
    await addRow(row, async (step) => {
      if (target) {
        const embedding = await embed(graph, { ...options, ...step(0) });
        const { microF1, macroF1 } = await scoreOnAllNodes(graph, embedding, target, step(1));
        Object.assign(row, { microF1, macroF1, seconds: embedding.training!.seconds });
      }
      if (!split || !held) return;
      const embedding = await embed(split.train, { ...options, ...step(2) });
      row.seconds ??= embedding.training!.seconds;
      row.auc = await aucOnAllPairs(split, embedding, { ...step(3), seed });
      const lists = { nodes: held.nodes, k: TOP, operator: "hadamard", seed } as const;
      row.recall = held.recallOf(await predictLinks(split.train, embedding, { ...lists, ...step(4) }));
    });
  }
  if (!split || !held) return rows;
  const ranker: Row = { name: "Suggested links" };
  await addRow(ranker, async (step) => {
    const start = performance.now();
    const model = await fitLinks(split.train, { ...step(0), seed });
    ranker.seconds = (performance.now() - start) / 1000;
    ranker.recall = held.recallOf(await model.predict({ nodes: held.nodes, k: TOP, ...step(4) }));
  });
  return [...rows, { name: "Best connected nodes", recall: held.recallOf(held.popularLists()) }];
}

function table(rows: Row[], use: (method: string) => void) {
  const measures = (Object.keys(MEASURES) as Measure[]).filter((name) => rows.some((row) => row[name] !== undefined));
  const cell = (row: Row, name: Measure) => {
    const text = row[name]?.toFixed(3);
    const isBest = text === Math.max(...rows.map((other) => other[name] ?? 0)).toFixed(3);
    return html`<td>${isBest ? html`<b>${text}</b>` : (text ?? "–")}</td>`;
  };
  const line = (row: Row) => html`<tr>
      <th scope="row">${row.name}</th>
      ${measures.map((name) => cell(row, name))}
      <td>${row.seconds?.toFixed(2) ?? "–"}</td>
      <td>${row.method ? html`<button aria-label="Use ${row.method}" @click=${() => use(row.method!)}>Use</button>` : nothing}</td>
    </tr>
    ${row.problem ? html`<tr><td class="note" colspan=${measures.length + 3}>${row.problem}</td></tr>` : nothing}`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Scores by method"><table class="scores">
    <thead><tr>${["Method", ...measures.map((name) => MEASURES[name]), "Seconds"].map((name) => html`<th scope="col">${name}</th>`)}<td></td></tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}

const comparison = new Derived<Row[]>();

/** Without a `input` it forgets its results. */
export function comparisonCard(input: ComparisonInput | undefined, use: (method: string) => void) {
  const { graph, target, features, shared } = input ?? {};
  const { value: rows, error, progress } = comparison.of([graph, target?.source, features, JSON.stringify(shared)]);
  if (!input) return nothing;
  const start = () => comparison.start((context) => compare(input, context));
  return html`<section class="card comparison" aria-busy=${progress !== undefined}>
    <h2>Which method suits this graph?</h2>
    <p class="note">
      Each method runs with its defaults, and your dimensions and seed.
      ${target ? `F1 is for ${target.name}, on the same nodes.` : "Add labels to compare F1 too."}
      For links, all are tested on the same hidden edges: recall is the share of a node's hidden edges in its top ${TOP}.
    </p>
    ${progress ? progressRow(comparison) : html`<div class="row"><button class="primary" @click=${start}>Compare the methods</button></div>`}
    <p class="error" role="alert">${error?.message ?? nothing}</p>
    ${rows ? table(rows, use) : nothing}
  </section>`;
}
