/** The published figure, ours, and whether ours reaches it. */
export function beside(published: number, ours: number): string[] {
  return [published.toFixed(4), ours.toFixed(4), ours >= published ? "yes" : "**no**"];
}
