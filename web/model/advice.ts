/** What a user can do about an error or an assumption, as data that each interface words for its own user. */

/** Values for options. `null` stands for a value that only the user can choose. */
export interface Settings {
  readonly [option: string]: string | number | boolean | null | readonly string[] | Settings;
}

export interface Remedy {
  /** When to take it, as the start of a sentence: "To ignore the weights". */
  purpose: string;
  /** To be added to the options of the call. */
  options: Settings;
}

/** One or more sentences that name no option, and the options that would change the outcome. */
export interface Advice {
  problem: string;
  remedies: readonly Remedy[];
}

/** Tells the user of one interface how to set options, as in `pass --unweighted`, or undefined if they cannot. */
export type Wording = (options: Settings) => string | undefined;

export const remedy = (purpose: string, options: Settings): Remedy => ({ purpose, options });
export const advice = (problem: string, ...remedies: Remedy[]): Advice => ({ problem, remedies });

export const isSettings = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function asCode(options: Settings): string {
  const textOf = (value: unknown) => (isSettings(value) ? `{ ${asCode(value)} }` : JSON.stringify(value));
  return Object.entries(options)
    .map(([name, value]) => `${name}: ${value === null ? "…" : textOf(value)}`)
    .join(", ");
}

const asOptions: Wording = (options) => `set { ${asCode(options)} }`;

/** An error or a note as text, with its remedies in the words of `wording`: by default, those of the API. */
export function explain({ problem, remedies }: Advice, wording: Wording = asOptions): string {
  const sentences = remedies.flatMap(({ purpose, options }) => {
    const action = wording(options);
    return action ? `${purpose}, ${action}.` : [];
  });
  return [problem, ...sentences].join(" ");
}

/** The same advice, for a table whose options stand inside the option `name`. */
export function within(name: string, { problem, remedies }: Advice): Advice {
  return { problem, remedies: remedies.map(({ purpose, options }) => remedy(purpose, { [name]: options })) };
}

export interface Noted {
  /** What was assumed where the input did not say, each with the way to override it. */
  notes: string[];
  /** The notes that have remedies, as data. */
  advice?: Advice[];
}

export function addNotes(target: Noted, ...notes: readonly Advice[]): void {
  for (const note of notes) {
    target.notes.push(explain(note));
    if (note.remedies.length > 0) target.advice = [...(target.advice ?? []), note];
  }
}

export function notesOf({ notes, advice: known = [] }: Noted): Advice[] {
  return notes.map((note) => known.find((each) => explain(each) === note) ?? advice(note));
}
