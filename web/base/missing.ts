/** How pandas, R, Excel and databases write a value that is missing. An empty cell always is. */
const MISSING = ["NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"] as const;

/** Whether a cell of a file holds no value. */
export const isMissingText = (text: string, missing: readonly string[] = MISSING) =>
  text === "" || missing.includes(text);

/** Whether a value from a program is missing. Programs have `null` and `NaN`, so their "NA" is ordinary text. */
export const isMissing = (value: unknown) =>
  value === undefined || value === null || value === "" || Number.isNaN(value);

/** Whether a node attribute holds no value. It may have come from a file or from a program. */
export const isMissingAttribute = (value: unknown, missing?: readonly string[]) =>
  isMissing(value) || (typeof value === "string" && isMissingText(value, missing));

const MISSING_IN_LOWER_CASE = MISSING.map((text) => text.toLowerCase());

/** The same, where only a number could be meant, so that the case and spaces of a spelling do not matter. */
export const isMissingNumber = (value: unknown) =>
  isMissingAttribute(typeof value === "string" ? value.trim().toLowerCase() : value, MISSING_IN_LOWER_CASE);
