/** The pane of the embedding: snapshots while it trains, and then its projection. */

import { counted } from "../../base/messages.js";
import type { Embedding, RunOptions } from "../../index.js";
import { interpolate, type Points, projectToward } from "../../picture/geometry.js";
import { isDrawnWhole } from "../../picture/layout.js";
import { projectToPlane } from "../../picture/projection.js";
import { Task } from "../task.js";
import { prefersReducedMotion } from "./dom.js";
import { Pane, type PaneListener } from "./pane.js";
import { Playback } from "./playback.js";

export class EmbeddingView {
  readonly pane: Pane;
  readonly playback = new Playback((points) => this.pane.draw({ points }));
  readonly #projection = new Task<void>();

  constructor(listener: PaneListener) {
    this.pane = new Pane("Embedding", listener);
  }

  showSnapshot(snapshot: Embedding, fraction: number, guide: Points): void {
    this.pane.caption = `${counted(snapshot.dimensions, "dimension")} · ${Math.round(100 * fraction)}% trained`;
    if (prefersReducedMotion()) return;
    // Leaning towards the graph's layout keeps the last snapshot from turning over into the final picture.
    const last = this.playback.last ?? guide;
    const points = projectToward(snapshot, isDrawnWhole(snapshot) ? interpolate(last, guide, 0.6) : last);
    // Most of the change comes early, so that is played slowest.
    this.playback.add(points, 35 + 260 * (1 - fraction) ** 8);
  }

  show(
    embedding: Embedding,
    method: "pca" | "umap",
    guide: Points,
    onProgress: RunOptions["onProgress"],
  ): Promise<void> {
    return this.#projection.run([embedding, method], async (signal) => {
      const { points, caption } = await projectToPlane(embedding, method, guide, { signal, onProgress });
      signal.throwIfAborted();
      this.pane.caption = caption;
      this.playback.add(points, 700, true);
    });
  }

  /** An unfinished projection leaves no earlier picture in its place. */
  stopWork(): void {
    if (this.#projection.isRunning) this.clear();
  }

  clear(): void {
    this.#projection.reset();
    this.playback.reset();
    this.pane.clear();
  }
}
