import { interpolate, type Points } from "../../picture/geometry.js";
import { MANY_NODES } from "../../picture/ranked-graph.js";
import { prefersReducedMotion } from "./dom.js";

/** Glides through pictures at a pace the eye can follow, however quickly they arrive. */
export class Playback {
  readonly #show: (points: Points) => void;
  #queue: { points: Points; milliseconds: number; eased: boolean }[] = [];
  #from: Points | undefined;
  #start = 0;
  #frame = 0;

  constructor(show: (points: Points) => void) {
    this.#show = show;
  }

  /** The picture that playing will end on. */
  get last(): Points | undefined {
    return this.#queue.at(-1)?.points ?? this.#from;
  }

  add(points: Points, milliseconds: number, eased = false): void {
    if (!this.#from || points.length > 2 * MANY_NODES || prefersReducedMotion()) {
      this.#from = points;
      this.finish();
      return;
    }
    if (this.#queue.push({ points, milliseconds, eased }) > 1) return;
    this.#start = performance.now();
    this.#tick();
  }

  /** Jumps to the end. */
  finish(): void {
    this.#from = this.last;
    this.#queue = [];
    cancelAnimationFrame(this.#frame);
    if (this.#from) this.#show(this.#from);
  }

  /** Forgets every picture. */
  reset(): void {
    this.#from = undefined;
    this.#queue = [];
    cancelAnimationFrame(this.#frame);
  }

  #tick(): void {
    const now = performance.now();
    while (this.#queue.length > 0 && now >= this.#start + this.#queue[0].milliseconds) {
      this.#start += this.#queue[0].milliseconds;
      this.#from = this.#queue.shift()!.points;
    }
    if (this.#queue.length === 0) {
      this.finish();
      return;
    }
    const { points, milliseconds, eased } = this.#queue[0];
    const share = (now - this.#start) / milliseconds;
    this.#show(interpolate(this.#from!, points, eased ? share * share * (3 - 2 * share) : share));
    this.#frame = requestAnimationFrame(() => this.#tick());
  }
}
