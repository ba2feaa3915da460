/** A Markdown table, or nothing if there are no rows. */
export function tableOf(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length > 0 ? [header, header.map(() => "---"), ...rows].map(line).join("\n") : "";
}

export const code = (text: string) => `\`${text}\``;

/** `text` with separators in its long whole numbers, as in "100,000". */
export const withSeparators = (text: string) =>
  text.replace(/(?<![.\d])\d{5,}/g, (digits) => Number(digits).toLocaleString("en"));

/** The anchor that GitHub gives a heading. */
export const anchorOf = (title: string) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

/** A link to a heading, on this page or on `page`. */
export const linkTo = (title: string, text = title, page = "") => `[${text}](${page}#${anchorOf(title)})`;

/** Paragraphs as one text, without those that are empty. */
export const paragraphs = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n\n");
