/** A whole number too long for a double stays text, since it is an id rather than a quantity. */
export function exactNumber(text: string): number | string {
  const value = Number(text);
  return Number.isSafeInteger(value) || !/^[-+]?\d+$/.test(text) ? value : text;
}
