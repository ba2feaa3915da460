/** The user's files, each with its role and its own options for reading. */
import { type OptionValues, previewTable, type TablePreview } from "node2vec-wasm";

export const ROLES = {
  edges: "Edges",
  nodes: "Nodes",
  labels: "Labels",
  features: "Features",
  vectors: "Saved vectors",
  ids: "Ids of the vectors",
  unused: "Not used",
};
export type Role = keyof typeof ROLES;

/** A change makes a new entry, so that results can be keyed by it. */
export interface Entry {
  readonly file: File;
  readonly role: Role;
  readonly options: OptionValues;
}

export const withRole = (files: readonly Entry[], role: Role) => files.find((entry) => entry.role === role);

const SAMPLE_ROWS = 300;
/** The first that matches gives a file's role. */
const FILE_NAMES: [Role, RegExp][] = [
  ["unused", /^(readme|licen[cs]e)\b|\.(md|pdf|png|jpe?g|svg|html?)$/i],
  ["ids", /(^|\.)ids\.txt|metadata\.tsv/i],
  ["features", /^(?!.*(edge|link)).*features/i],
  [
    "vectors",
    /\.(emb|emd|vec|bin|np[yz]|n2v|projector\.tsv)(\.gz)?$|^(embedding|vector|tensor)s?\b.*\.(csv|tsv|json)/i,
  ],
  ["labels", /^(?!.*edge).*label(?!l?ed)/i],
  ["nodes", /^(?!.*(edge|link)).*nodes/i],
  ["edges", /edge|link|rating|graph|network/i],
  ["labels", /class|genre|categor|communit/i],
  ["nodes", /type|title|names/i],
];

/** Whether each id has one row, and a few values describe them all. */
function looksLikeLabels({ rows, columns }: TablePreview): boolean {
  const [ids, values] = [0, 1].map((column) => new Set(rows.map((row) => row[column])).size);
  return columns.length === 2 && ids === rows.length && values > 1 && values <= rows.length / 5;
}

/** A file's role by its name and its first rows. A table of nodes or labels needs a graph to stand beside. */
async function guess(file: File, isBesideGraph: boolean): Promise<Entry> {
  const [named] = FILE_NAMES.find(([, pattern]) => pattern.test(file.name)) ?? [];
  const as = (role: Role, options: OptionValues = {}) => ({ file, role, options });
  if (named && !["edges", "labels", "nodes"].includes(named)) return as(named);
  const preview = await previewTable(file, { rows: SAMPLE_ROWS }).catch(() => undefined);
  // A file that cannot be read yet, as in another encoding, has only its name to go by.
  if (!preview || (preview.question && preview.rows.length === 0)) return as((isBesideGraph && named) || "edges");
  if (preview.question?.remedies.some(({ options }) => options.format === "edgelist")) return as("vectors");
  const hasNamedEnds = preview.header && preview.columns.some(({ name }) => /^source$/i.test(name ?? ""));
  if (preview.rows.length === 0 || hasNamedEnds) return as("edges");
  const isOfNodes = preview.format === "nodes";
  if (!isOfNodes && (!isBesideGraph || named === "edges")) return as("edges");
  if (named === "labels" || (named !== "nodes" && looksLikeLabels(preview))) return as("labels");
  // Without a header, only the file's name can say that its one attribute is the type.
  const holdsTypes = /type/i.test(file.name) && !preview.header && preview.columns.length === 2;
  if (named === "nodes" || isOfNodes) return as("nodes", holdsTypes ? { typeAttribute: "label" } : {});
  return as("edges");
}

/** `files` with `entry` in place of `old`. Another file that had its role is no longer used. */
export function replace(files: readonly Entry[], old: Entry, entry: Entry): Entry[] {
  const isOusted = (other: Entry) => other.role === entry.role && other.role !== "unused";
  return files.map((other) =>
    other === old ? entry : isOusted(other) ? { ...other, role: "unused", options: {} } : other,
  );
}

/** Entries for files that are dropped together. Of several that could have one role, the largest gets it. */
export async function entriesFor(added: readonly File[], hasGraph: boolean): Promise<Entry[]> {
  const entries = await Promise.all(added.map((file) => guess(file, hasGraph || added.length > 1)));
  const ranked = entries.toSorted((a, b) => b.file.size - a.file.size);
  const order = Object.keys(ROLES);
  return ranked
    .map((entry): Entry => (withRole(ranked, entry.role) === entry ? entry : { ...entry, role: "unused", options: {} }))
    .sort((a, b) => order.indexOf(a.role) - order.indexOf(b.role));
}

/** A file takes the place of the one that had its role. A second graph ends the use of all the first one's files. */
export function add(files: readonly Entry[], added: readonly Entry[]): Entry[] {
  if (withRole(added, "edges") && withRole(files, "edges")) return [...added];
  const isReplaced = ({ role }: Entry) => role !== "unused" && withRole(added, role);
  const areIdsStale = withRole(added, "vectors") && withRole(files, "vectors");
  return [...files.filter((entry) => !isReplaced(entry) && !(areIdsStale && entry.role === "ids")), ...added];
}
