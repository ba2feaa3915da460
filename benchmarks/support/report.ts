/** A section's results as Markdown. Each line is printed as soon as it is known, and kept for the section's page. */

type Cell = string | number;

/** Prints one row of a table. Numbers get two decimals. */
export type Row = (...cells: Cell[]) => void;

export class Report {
  readonly lines: string[] = [];
  /** The programs that took part, with their versions. */
  readonly programs = new Set<string>();

  heading(text: string): void {
    this.paragraph(`## ${text}`);
  }

  paragraph(text: string): void {
    this.#add("", text);
  }

  table(...columns: string[]): Row {
    const row: Row = (...cells) =>
      this.#add(`| ${cells.map((cell) => (typeof cell === "number" ? cell.toFixed(2) : cell)).join(" | ")} |`);
    this.#add("");
    row(...columns);
    row(...columns.map(() => "---"));
    return row;
  }

  #add(...lines: string[]): void {
    console.log(lines.join("\n"));
    this.lines.push(...lines);
  }
}

/** With commas between the thousands. */
export const count = (value: number) => Math.round(value).toLocaleString("en");

export const runsInWords = (runs: number) =>
  runs === 1 ? "Times are single runs." : `Times are medians of ${runs} runs.`;
