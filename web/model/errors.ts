import { type Advice, explain, type Remedy, within } from "./advice.js";

/** Stable codes for programs to test. docs/errors.md gives the cause and fix of each. */
export type ErrorCode =
  | "INVALID_OPTION"
  | "INVALID_GRAPH"
  | "INVALID_INPUT"
  | "PARSE_ERROR"
  | "IO_ERROR"
  | "LIMIT_EXCEEDED"
  | "UNKNOWN_NODE"
  | "UNTRAINED_NODE"
  | "DIVERGED"
  | "OUT_OF_MEMORY"
  | "UNSUPPORTED_ENVIRONMENT"
  | "WORKER_FAILED";

/** Every failure of this library. An aborted call rejects with its signal's reason instead, as `fetch` does. */
export class EmbeddingError extends Error implements Advice {
  override readonly name = "EmbeddingError";
  readonly code: ErrorCode;
  /** The message without its remedies. */
  readonly problem: string;
  /** Options that settle it, each for another meaning of the input. The message ends with them. */
  readonly remedies: readonly Remedy[];

  constructor(code: ErrorCode, problem: string, options?: { cause?: unknown; remedies?: readonly Remedy[] }) {
    const remedies = options?.remedies ?? [];
    super(explain({ problem, remedies }), options);
    this.code = code;
    this.problem = problem;
    this.remedies = remedies;
  }
}

/** A caller's value as it should appear in a message: quoted if text, and never long. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return "an object";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a `catch` around the reading of a second table, whose options stand inside the option `name`. */
export function rethrowWithin(name: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof EmbeddingError) || error.remedies.length === 0) throw error;
    throw new EmbeddingError(error.code, error.problem, { remedies: within(name, error).remedies });
  };
}
