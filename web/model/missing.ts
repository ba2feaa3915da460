/** How pandas, R, Excel and databases write a value that is missing. An empty cell always is. */
export const MISSING = ["NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"] as const;

/** Whether a cell of a file holds no value. */
export const isMissingText = (text: string, missing: readonly string[] = MISSING) =>
  text === "" || missing.includes(text);

/** Whether a program's value is none. A program has no need to spell it, so its "NA" is text. */
export const isMissing = (value: unknown) =>
  value === undefined || value === null || value === "" || Number.isNaN(value);
