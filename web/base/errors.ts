import { type Diagnostic, explain, nestedIn, type Remedy } from "./diagnostics.js";

/** Stable codes for programs to test. docs/runtime.md gives the cause of each. */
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

/** What is wrong with the value of one option. */
export interface OptionProblem {
  /** The option's name in the API. */
  name: string;
  /** The option that holds it, if it is one of a second table's, as `nodeOptions` does. */
  parent?: string;
  /** Completes a sentence that starts with the option's name: "must be a number from 0 to 1, not 7". */
  requirement: string;
}

/**
 * The error that this library throws for every failure. An aborted call rejects with its signal's reason instead, as
 * `fetch` does.
 */
export class EmbeddingError extends Error implements Diagnostic {
  /** Always "EmbeddingError". */
  override readonly name = "EmbeddingError";
  /** The kind of failure. Codes stay the same between releases, so programs can test them. */
  readonly code: ErrorCode;
  /** The message without its remedies. */
  readonly problem: string;
  /** Options that would settle it, one set for each way to interpret the input. The message ends with them. */
  readonly remedies: readonly Remedy[];
  /** Set if the value of one option is the cause, so that an interface can name that option in its own way. */
  readonly option?: OptionProblem;

  constructor(
    code: ErrorCode,
    problem: string,
    options?: { cause?: unknown; remedies?: readonly Remedy[]; option?: OptionProblem },
  ) {
    const remedies = options?.remedies ?? [];
    super(explain({ problem, remedies }), options);
    this.code = code;
    this.problem = problem;
    this.remedies = remedies;
    this.option = options?.option;
  }
}

const callError = (code: ErrorCode) => (call: string, problem: string) =>
  new EmbeddingError(code, `${call}: ${problem}.`);

// Errors of the form "call: problem.", where `call` names the public function and `problem` has no full stop.
export const invalidInput = callError("INVALID_INPUT");
export const invalidGraph = callError("INVALID_GRAPH");
export const invalidOption = callError("INVALID_OPTION");

/** The error for a bad value of the option `name`. `requirement` starts with "must". */
export function invalidValue(call: string, name: string, requirement: string): EmbeddingError {
  return new EmbeddingError("INVALID_OPTION", `${call}: ${name} ${requirement}.`, { option: { name, requirement } });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a `catch` around the reading of a second table, whose options stand inside the option `name`. */
export function rethrowNestedIn(name: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof EmbeddingError) || (error.remedies.length === 0 && !error.option)) throw error;
    const option = error.option && { ...error.option, parent: name };
    throw new EmbeddingError(error.code, error.problem, { remedies: nestedIn(name, error).remedies, option });
  };
}
