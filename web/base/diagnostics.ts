/** What a user can do about an error or an assumption, as data that each interface words for its own user. */
import { isRecord } from "./values.js";

/** Values for options. `null` stands for a value that only the user can choose. */
export interface OptionValues {
  readonly [option: string]: string | number | boolean | null | readonly string[] | OptionValues;
}

export interface Remedy {
  /** When to take it, as the start of a sentence: "To ignore the weights". */
  purpose: string;
  /** To be added to the options of the call. */
  options: OptionValues;
}

/** One or more sentences that name no option, and the options that would change the outcome. */
export interface Diagnostic {
  problem: string;
  remedies: readonly Remedy[];
}

/** Tells the user of one interface how to set options, as in `pass --unweighted`, or undefined if they cannot. */
export type Wording = (options: OptionValues) => string | undefined;

export const remedy = (purpose: string, options: OptionValues): Remedy => ({ purpose, options });
export const diagnostic = (problem: string, ...remedies: Remedy[]): Diagnostic => ({ problem, remedies });

export const isOptionValues = (value: unknown): value is OptionValues => isRecord(value);

function asCode(options: OptionValues): string {
  const textOf = (value: unknown) => (isOptionValues(value) ? `{ ${asCode(value)} }` : JSON.stringify(value));
  return Object.entries(options)
    .map(([name, value]) => `${name}: ${value === null ? "…" : textOf(value)}`)
    .join(", ");
}

const asOptions: Wording = (options) => `set { ${asCode(options)} }`;

/** An error or a note as text, with its remedies in the words of `wording`: by default, those of the API. */
export function explain({ problem, remedies }: Diagnostic, wording: Wording = asOptions): string {
  const sentences = remedies.flatMap(({ purpose, options }) => {
    const action = wording(options);
    return action ? `${purpose}, ${action}.` : [];
  });
  return [problem, ...sentences].join(" ");
}

/** The same diagnostic, for a table whose options stand inside the option `name`. */
export function nestedIn(name: string, { problem, remedies }: Diagnostic): Diagnostic {
  return { problem, remedies: remedies.map(({ purpose, options }) => remedy(purpose, { [name]: options })) };
}

export interface HasNotes {
  /** What was assumed where the input did not say, each with the way to override it. */
  notes: string[];
  /** The notes that have remedies, as data. */
  diagnostics?: Diagnostic[];
}

export function addNotes(target: HasNotes, ...notes: readonly Diagnostic[]): void {
  for (const note of notes) {
    target.notes.push(explain(note));
    if (note.remedies.length > 0) target.diagnostics = [...(target.diagnostics ?? []), note];
  }
}

export function notesOf({ notes, diagnostics: known = [] }: HasNotes): Diagnostic[] {
  return notes.map((note) => known.find((each) => explain(each) === note) ?? diagnostic(note));
}
