import type { Coroutine } from "./scheduler.js";

/** Takes text in pieces that may end anywhere. Both methods throw `InputError`s. */
export interface TextParser<T> {
  /** The line reached, from 1. */
  line(): number;
  write(text: string): void;
  end(): Coroutine<T>;
}
