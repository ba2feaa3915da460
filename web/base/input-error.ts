import type { Remedy } from "./diagnostics.js";
import { EmbeddingError, type ErrorCode } from "./errors.js";

/** A problem with an input, raised by code that does not know the input's name. `problem` has no full stop. */
export class InputError extends Error {
  /** Left unset, it is the line that the parser has reached. With 0, the message names no line. */
  line: number | undefined;
  /** What `line` counts. */
  unit: "line" | "row" = "line";
  readonly code: ErrorCode;
  readonly remedies: Remedy[] = [];

  constructor(problem: string, line?: number, code: ErrorCode = "PARSE_ERROR") {
    super(problem);
    this.line = line;
    this.code = code;
  }

  /** Adds ways to settle it. */
  with(...remedies: Remedy[]): this {
    this.remedies.push(...remedies);
    return this;
  }

  /** `name` is that of the file, or of the call that was given the input. */
  toEmbeddingError(name: string, code = this.code): EmbeddingError {
    const place = this.line ? `${name}, ${this.unit} ${this.line}` : name;
    const problem = `${place}: ${this.message}${this.message.endsWith("?") ? "" : "."}`;
    return new EmbeddingError(code, problem, { remedies: this.remedies });
  }
}

export function overLimit(what: string, limit: number, line?: number): InputError {
  return new InputError(`${what} is over the limit of ${limit}`, line, "LIMIT_EXCEEDED");
}

/** `error` as `call` should throw it, where the graph came from a program's values and no file was parsed. */
export function asGraphError(call: string, error: unknown): unknown {
  if (!(error instanceof InputError)) return error;
  return error.toEmbeddingError(call, error.code === "PARSE_ERROR" ? "INVALID_GRAPH" : error.code);
}
