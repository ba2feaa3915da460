/** A card for each file: its role, its first rows, what was read from it or what is wrong, and the ways to change that. */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import {
  type Diagnostic,
  describeReadOptions,
  EmbeddingError,
  explain,
  type OptionDescription,
  type OptionValues,
  type Remedy,
  summarize,
  type TablePreview,
} from "node2vec-wasm";
import { type Data, optionsOf } from "./data.js";
import { Derived } from "./derived.js";
import { type Entry, ROLES, type Role, replace, withRole } from "./files.js";
import { asFields, fields, menu } from "./form.js";
import { fitsForm, parse } from "./options.js";
import { previewOf, previewView } from "./preview.js";

type SetFiles = (files: Entry[]) => void;

const EDGES = describeReadOptions().filter((option) => fitsForm(option) && !["seed", "threads"].includes(option.name));
const named = (...names: string[]) => EDGES.filter(({ name }) => names.includes(name));
const text = (name: string, help: string): OptionDescription => ({ ...named("source")[0], name, help });
const TABLE = [
  ...named("encoding", "delimiter", "header", "skipLines", "quotes", "decimal", "sheet"),
  text("idColumn", "The column of ids, by name or by number from 1."),
];
const NODES = [...TABLE, ...named("missing", "comments"), text("type", "The type of node that the table lists.")];
const FIELDS: Record<Role, OptionDescription[]> = {
  edges: EDGES,
  nodes: NODES,
  labels: [...NODES, text("column", "The column of labels, by name or by number from 1.")],
  features: TABLE,
  vectors: TABLE,
  ids: [],
  unused: [],
};

const previews = new WeakMap<File, Derived<TablePreview | undefined>>();

function summaryOf({ role, options }: Entry, { graph, labels, ...data }: Data): Diagnostic[] {
  const say = (problem: string) => [{ problem, remedies: [] }];
  const vectors = (role === "features" || role === "vectors") && data[role];
  if (vectors) return say(`Found ${vectors.ids.length.toLocaleString("en")} vectors of ${vectors.dimensions} numbers.`);
  if (role === "unused") return say("Choose a role above to use this file.");
  if (role === "labels") return labels ? summarize(labels) : [];
  if (role === "nodes" && graph && options.typeAttribute)
    return say(`Types of node: ${[...new Set(graph.types)].slice(0, 12).join(", ")}.`);
  if (role === "nodes" && graph) return say(`Node attributes: ${Object.keys(graph.attributes).join(", ") || "none"}.`);
  return role === "edges" && graph ? summarize(graph) : [];
}

function card(files: readonly Entry[], entry: Entry, data: Data, set: SetFiles) {
  const { file, role } = entry;
  const options = optionsOf(files, entry);
  if (!previews.has(file)) previews.set(file, new Derived({ isOptional: false }));
  const preview = previews.get(file)!.of([entry, options.encoding], () => previewOf(entry, options)).value;
  const setOptions = (options: OptionValues) => set(replace(files, entry, { ...entry, options }));
  const setField = (name: string, text: string) => {
    const { [name]: _, ...others } = entry.options;
    setOptions({ ...others, ...parse(FIELDS[role], { [name]: text }) } as OptionValues);
  };
  /** The edges and the table of nodes are read in one call, so one's remedy may be the other's option. */
  const take = ({ options: { nodeOptions, ...own } }: Remedy) => {
    const owner = withRole(files, nodeOptions ? "nodes" : role === "nodes" ? "edges" : role) ?? entry;
    set(replace(files, owner, { ...owner, options: { ...owner.options, ...((nodeOptions as OptionValues) ?? own) } }));
  };
  const withRemedies = ({ problem, remedies }: Diagnostic) => {
    const isOpen = ({ options }: Remedy) => Object.values(options.nodeOptions ?? options).includes(null);
    const open = remedies
      .filter(isOpen)
      .map(({ purpose, options }) => ({ purpose, options: (options.nodeOptions ?? options) as OptionValues }));
    const button = (remedy: Remedy) =>
      html` <button class="remedy" @click=${() => take(remedy)}>${remedy.purpose.replace(/^To (.)/, (_, first) => first.toUpperCase())}</button>`;
    const words = explain({ problem, remedies: open }, asFields(FIELDS[role], "under “How to read it”"));
    return html`${words}${remedies.filter((remedy) => !isOpen(remedy)).map(button)}`;
  };
  const { error, progress } = data.outcomes[role] ?? {};
  return html`<section class="card file" aria-label=${file.name} aria-busy=${progress !== undefined}>
    <div class="row">
      <h3>${file.name}</h3>
      ${menu(`Role of ${file.name}`, role, ROLES, (role) => set(replace(files, entry, { file, role, options: {} })))}
      <button aria-label="Remove ${file.name}" @click=${() => set(files.filter((other) => other !== entry))}>Remove</button>
    </div>
    <p class="error" role="alert">${error ? (error instanceof EmbeddingError ? withRemedies(error) : error.message) : nothing}</p>
    ${preview ? previewView(entry, preview, setOptions) : nothing}
    ${progress ? html`<p class="note">Reading: ${Math.floor(100 * progress.fraction)}%</p>` : nothing}
    <p class="note">${summaryOf(entry, data).map((line) => html`${withRemedies(line)} `)}</p>
    ${FIELDS[role].length > 0 ? html`<details><summary>How to read it</summary>${fields(FIELDS[role], options, setField)}</details>` : nothing}
  </section>`;
}

export function fileCards(files: readonly Entry[], data: Data, set: SetFiles) {
  return html`<div class="files">${repeat(
    files,
    ({ file }) => file,
    (entry) => card(files, entry, data, set),
  )}</div>`;
}
