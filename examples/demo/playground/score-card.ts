/** How well one run's vectors predict labels and links. */
import { html, nothing } from "lit-html";
import {
  type Embedding,
  type EmbedOptions,
  embed,
  evaluateClassification,
  evaluateLinkRanking,
  type F1,
  type Graph,
  splitEdges,
} from "node2vec-wasm";
import { figures } from "../shared/controls.js";
import { progressRow } from "./activity.js";
import { type Context, Derived } from "./derived.js";
import { aucOnAllPairs, scoreOnAllNodes, type Target, TOP } from "./scores.js";

/** Larger graphs are scored only on request. */
const QUICK_NODES = 1000;

export interface Scored {
  graph: Graph | undefined;
  embedding: Embedding | undefined;
  /** How the vectors were trained. Saved vectors have no such options. */
  options: EmbedOptions | undefined;
  target: Target | undefined;
  /** Chooses the held-out edges, for both runs. */
  seed: number | undefined;
  isCompared: boolean;
}

type LinkScores = { recall: number; baseline: number; auc?: number };

async function scoreLinks({ graph, options, seed }: Scored, { signal, onProgress }: Context<LinkScores>) {
  const run = { signal, onProgress };
  const { recall, baselines } = await evaluateLinkRanking(graph!, { k: TOP, seed, ...run });
  const baseline = Math.max(...Object.values(baselines).map((quality) => quality.recall));
  if (!options) return { recall, baseline };
  const split = await splitEdges(graph!, { seed, signal });
  const embedding = await embed(split.train, { ...options, ...run });
  return { recall, baseline, auc: await aucOnAllPairs(split, embedding, { seed, ...run }) };
}

function scoreLabels({ graph, embedding, options, target, isCompared }: Scored, { signal, onProgress }: Context<F1>) {
  const run = { signal, onProgress };
  if (isCompared && options) return scoreOnAllNodes(graph!, embedding!, target!, run);
  return evaluateClassification(embedding!, target!.labels(), { ...run, countUntrained: isCompared });
}

function action<T>(words: string, work: Derived<T>, start: false | ((context: Context<T>) => Promise<T>)) {
  const { progress, error } = work.outcome;
  const button = html`<div class="row"><button ?disabled=${!start} @click=${() => start && work.start(start)}>${words}</button></div>`;
  return html`${progress ? progressRow(work) : button}<p class="error" role="alert">${error?.message ?? nothing}</p>`;
}

const shown = (value: number | undefined) => value?.toFixed(3) ?? "–";

export class ScoreCards {
  readonly #labels = new Derived<F1>();
  readonly #links = new Derived<LinkScores>();

  /** Stops and forgets the scores. */
  clear(): void {
    for (const scores of [this.#labels, this.#links]) scores.of([]);
  }

  view(scored: Scored) {
    const { graph, embedding, options, target, seed, isCompared } = scored;
    const classify = Boolean(embedding && target) && ((context: Context<F1>) => scoreLabels(scored, context));
    const rank = Boolean(embedding && graph) && ((context: Context<LinkScores>) => scoreLinks(scored, context));
    const isQuick = embedding !== undefined && embedding.ids.length <= QUICK_NODES;
    const labels = this.#labels.of([embedding, target?.source, isCompared], isQuick && classify);
    const links = this.#links.of([graph, embedding, seed]);
    const { recall, baseline, auc } = links.value ?? {};
    return html`<section class="card" aria-busy=${labels.progress !== undefined}>
        <h2>Labels</h2>
        ${figures({ "Micro-F1": shown(labels.value?.microF1), "Macro-F1": shown(labels.value?.macroF1) })}
        ${action("Predict labels", this.#labels, classify)}
        <p class="note">
          ${target ? `Predicts ${target.name}. It learns from half the labelled nodes, 10 times over.` : "Add labels, or colour by a node attribute, to predict them."}
          ${target && isCompared ? "Untrained nodes count as missed." : nothing}
        </p>
      </section>
      <section class="card" aria-busy=${links.progress !== undefined}>
        <h2>Links</h2>
        ${figures({ [`Recall@${TOP}`]: shown(recall), "Best baseline": shown(baseline), "Link AUC": shown(auc) })}
        ${action("Predict links", this.#links, rank)}
        <p class="note">
          ${graph ? `Up to a fifth of the edges is hidden. Recall is the share among a node's ${TOP} suggested links, which need no vectors.` : "Add the graph's edges to predict links."}
          ${options ? "AUC tests this method, trained without them." : "Saved vectors have no AUC: they may have seen the hidden edges."}
        </p>
      </section>`;
  }
}
