/** What a user can do about an error or an assumption, as data that each interface words for its own user. */
import { isRecord } from "./values.js";

/** Values for options. `null` stands for a value that only the user can choose. */
export interface OptionValues {
  readonly [option: string]: string | number | boolean | null | readonly string[] | OptionValues;
}

/** One way to settle an error or to override an assumption. */
export interface Remedy {
  /** When to use it, as the start of a sentence, such as "To ignore the weights". */
  purpose: string;
  /** The options to add to the call. */
  options: OptionValues;
}

/** An error or a note as data. Use `explain` to turn it into text. */
export interface Diagnostic {
  /** What happened, in one or more sentences that name no option. */
  problem: string;
  /** The options that would change the outcome. */
  remedies: readonly Remedy[];
}

/**
 * Tells the user of an interface how to set these options, as in `pass --unweighted`. It returns `undefined` if that
 * interface cannot set them.
 */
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

/**
 * Turns an error or a note into text, followed by its remedies. By default, remedies are written as options of the API.
 * Pass a `wording` to name the fields of your own form instead.
 */
export function explain(diagnostic: Diagnostic, wording: Wording = asOptions): string {
  const { problem, remedies } = diagnostic;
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
