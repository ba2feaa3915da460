/** Finds room for names beside their nodes, first come first served. */
import type { TextStyle } from "./painter.js";

export interface Circle {
  x: number;
  y: number;
  radius: number;
}

/** By its middle and half its size. */
type Box = { x: number; y: number; wide: number; high: number };
type Place = Pick<Circle, "x" | "y"> & Pick<TextStyle, "anchor">;

/** The room left at a pane's sides, where the guess at a name's length may fall short. */
const EDGE = 8;

const overlap = (a: Box, b: Box) => Math.abs(a.x - b.x) < a.wide + b.wide && Math.abs(a.y - b.y) < a.high + b.high;

export class NamePlacer {
  readonly #size: { width: number; height: number };
  #nodes: Box[] = [];
  readonly #names: Box[] = [];
  /** The room around a name. It thins the names out where there are too many to read. */
  #gap = 1;

  constructor(size: { width: number; height: number }) {
    this.#size = size;
  }

  /** From now on, names keep clear of `nodes`. In a crowd, where they cannot, leave those out. */
  avoid(nodes: readonly Circle[] | undefined): void {
    const size = this.#size;
    this.#nodes = nodes?.map(({ x, y, radius }) => ({ x, y, wide: radius - 1, high: radius - 1 })) ?? [];
    this.#gap = !nodes
      ? 34
      : nodes.length > 40
        ? Math.min(34, (30_000 * nodes.length) / (size.width * size.height))
        : 1;
  }

  /** A place to the right, left, top or bottom of a node. If the name is `needed` it may cover something. */
  place({ x, y, radius }: Circle, length: number, size: number, needed: boolean): Place | undefined {
    const [offset, wide, high] = [radius + (needed ? 7 : 3), length / 2, size / 2];
    const choices = [
      { box: { x: x + offset + wide, y, wide, high }, x: x + offset, y, anchor: "start" as const },
      { box: { x: x - offset - wide, y, wide, high }, x: x - offset, y, anchor: "end" as const },
      ...[y - offset - high, y + offset + high].map((y) => ({
        box: { x, y, wide, high },
        x,
        y,
        anchor: "middle" as const,
      })),
    ].filter(
      ({ box }) =>
        box.x > wide + EDGE &&
        box.x < this.#size.width - wide - EDGE &&
        box.y > high &&
        box.y < this.#size.height - high,
    );

    const isFree = ({ box }: { box: Box }) =>
      ![this.#names, this.#nodes].some((all) => all.some((other) => overlap(box, other)));
    const choice = choices.find(isFree) ?? (needed ? choices[0] : undefined);
    if (choice) this.#names.push({ ...choice.box, wide: wide + this.#gap, high: high + this.#gap });
    return choice;
  }
}
