/** Pieces of the messages that users read. */

/** A caller's value as it should appear in a message: quoted if text, and never long. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return "an object";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

export function listNames(names: readonly string[]): string {
  return names.slice(0, 12).map(show).join(", ") + (names.length > 12 ? ", …" : "") || "none";
}

/** As in "1 node" and "1,200 edges". `toLocaleString` would add 10 ms to a command, to load its locale. */
export const counted = (count: number, noun: string) =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
