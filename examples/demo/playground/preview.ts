/** A file's first rows, under a menu of roles for each column. */
import { html, nothing } from "lit-html";
import { type OptionValues, previewTable, type TablePreview } from "node2vec-wasm";
import type { Entry, Role } from "./files.js";
import { menu } from "./form.js";

const ROWS = 4;
/** Of a table of vectors, whose columns are all alike, and of any other. */
const COLUMNS = { vectors: 6, other: 40 };

/** For each kind of file: the roles that a column can be given, each with its option, and that of all other columns. */
const KINDS: Partial<
  Record<Role, { kind: "graph" | "nodes" | "labels" | "vectors"; options: Record<string, string>; rest: string }>
> = {
  edges: { kind: "graph", options: { source: "source", target: "target", weight: "weight" }, rest: "unused" },
  nodes: { kind: "nodes", options: { id: "idColumn", type: "typeAttribute" }, rest: "attribute" },
  labels: { kind: "labels", options: { id: "idColumn", label: "column" }, rest: "unused" },
  features: { kind: "vectors", options: { id: "idColumn" }, rest: "dimension" },
  vectors: { kind: "vectors", options: { id: "idColumn" }, rest: "dimension" },
};

/** Undefined for a binary file of vectors. */
export async function previewOf({ file, role }: Entry, options: OptionValues): Promise<TablePreview | undefined> {
  if (/\.(bin|np[yz]|n2v)(\.gz)?$/i.test(file.name)) return undefined;
  const { typeAttribute: _, ...own } = options;
  return previewTable(file, { ...own, kind: KINDS[role]?.kind, rows: ROWS });
}

/** The name of the node attribute that a column becomes. */
function attributeOf({ columns }: TablePreview, at: number): string {
  return columns[at].name || (columns.length === 2 ? "label" : `column ${at + 1}`);
}

function rolesOf({ role, options }: Entry, preview: TablePreview): string[] {
  const isType = (at: number) => role === "nodes" && options.typeAttribute === attributeOf(preview, at);
  return preview.columns.map((column, at) => (column.role === "attribute" && isType(at) ? "type" : column.role));
}

/** The entry's options once column `at` has `role`. The column that had the role takes this one's in exchange. */
function withColumn(entry: Entry, preview: TablePreview, at: number, role: string): OptionValues {
  const before = rolesOf(entry, preview);
  const roles = before.map((old, column) => (column === at ? role : old === role ? before[at] : old));
  const options = { ...entry.options } as Record<string, OptionValues[string]>;
  for (const [each, option] of Object.entries(KINDS[entry.role]!.options)) {
    const column = roles.indexOf(each);
    const name = preview.columns[column]?.name;
    const isNamed = name && !/^\d+$/.test(name) && preview.columns.findIndex((other) => other.name === name) === column;
    delete options[option];
    if (column >= 0)
      options[option] = each === "type" ? attributeOf(preview, column) : isNamed ? name : String(column + 1);
  }
  if (entry.role === "edges") options.weighted = "weight" in options;
  return options;
}

export function previewView(entry: Entry, preview: TablePreview, set: (options: OptionValues) => void) {
  const { columns, rows, format } = preview;
  if (columns.length + rows.length === 0) return nothing;
  const kind = KINDS[entry.role];
  const roles = rolesOf(entry, preview);
  const width = Math.max(columns.length, rows[0]?.length ?? 0);
  const shown = [...Array(Math.min(width, COLUMNS[kind?.kind === "vectors" ? "vectors" : "other"])).keys()];
  const roleCell = (at: number) => {
    // In a matrix or a list of neighbours, the layout gives the roles.
    if (entry.role === "edges" && format !== "edgelist") return roles[at];
    const isNeeded = ["source", "target", "id"].includes(roles[at]);
    const offered = [...Object.keys(kind!.options), isNeeded ? roles[at] : kind!.rest, roles[at]];
    const label = `Role of ${columns[at].name || `column ${at + 1}`} in ${entry.file.name}`;
    const names = Object.fromEntries(offered.map((role) => [role, role]));
    return menu(label, roles[at], names, (role) => set(withColumn(entry, preview, at, role)));
  };
  const more = width > shown.length ? html`<td>and ${(width - shown.length).toLocaleString("en")} more</td>` : nothing;
  return html`<div class="scroll" tabindex="0" role="group" aria-label="First rows of ${entry.file.name}"><table class="preview">
    <thead>
      ${kind && columns.length > 0 ? html`<tr>${shown.map((at) => html`<td title=${columns[at]?.reason ?? ""}>${columns[at] && roleCell(at)}</td>`)}${more}</tr>` : nothing}
      ${preview.header ? html`<tr>${shown.map((at) => html`<th scope="col">${columns[at]?.name}</th>`)}</tr>` : nothing}
    </thead>
    <tbody>${rows.map((row) => html`<tr>${shown.map((at) => html`<td class=${roles[at] ?? ""}>${row[at]}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}
