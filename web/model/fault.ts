import type { Remedy } from "./advice.js";
import { EmbeddingError, type ErrorCode } from "./errors.js";

/** A problem with an input, raised by code that does not know the input's name. `problem` has no full stop. */
export class Fault extends Error {
  /** Left unset, it is the line that the parser has reached. 0 blames the whole input. */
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

  in(name: string, code = this.code): EmbeddingError {
    const place = this.line ? `${name}, ${this.unit} ${this.line}` : name;
    const problem = `${place}: ${this.message}${this.message.endsWith("?") ? "" : "."}`;
    return new EmbeddingError(code, problem, { remedies: this.remedies });
  }
}

export function overLimit(what: string, limit: number, line?: number): Fault {
  return new Fault(`${what} is over the limit of ${limit}`, line, "LIMIT_EXCEEDED");
}
