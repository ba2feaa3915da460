/** The page, drawn anew from the one state whenever that or a result changes. */
import { html, noChange, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { EmbeddingError, explain } from "node2vec-wasm";
import { messageOf, segments } from "../shared/controls.js";
import { activityBar, activityOf } from "./activity.js";
import { comparisonCard } from "./comparison.js";
import { type Data, readData } from "./data.js";
import { Derived } from "./derived.js";
import { displayFor, nameChoices } from "./display.js";
import { dropBox, droppedFiles } from "./drop.js";
import { fileCards } from "./file-cards.js";
import { add, type Entry, entriesFor, type Role, withRole } from "./files.js";
import { fields, menu } from "./form.js";
import { literal, optionsFor, parse, takes, type Values, withMethod } from "./options.js";
import { Run } from "./run.js";
import { targetOf } from "./scores.js";
import { DATASETS, fromUrl, type State, toUrl } from "./state.js";

const RARE = ["extend", "gamma", "subsample", "negativeExponent", "learningRate", "keepContext", "threads"];
const PROGRESS_MILLISECONDS = 200;
const FEATURE_METHOD = "cleora";

const root = document.getElementById("playground")!;
let state = fromUrl();
/** The run whose options the form shows. */
let edited = 0;
/** Why the last drop gave no files. */
let dropProblem: string | undefined;
let isRedrawDue = false;
let progressTimer: ReturnType<typeof setTimeout> | undefined;

const runs = [0, 1].map((index) => new Run(index, redraw));
for (const [index, { view }] of runs.entries()) {
  view.on("select", ({ detail }) => {
    runs[1 - index].view.selected = detail.id;
  });
  view.on("choose", ({ detail: { method, ...display } }) => {
    if (method) setRun(index, withMethod(state.runs[index], String(method)));
    else update({ display: { ...state.display, ...display } });
  });
}
Derived.changed = redraw;

function redraw(isProgress = false): void {
  if (isProgress) progressTimer ??= setTimeout(redraw, PROGRESS_MILLISECONDS);
  if (isProgress || isRedrawDue) return;
  clearTimeout(progressTimer);
  progressTimer = undefined;
  isRedrawDue = true;
  queueMicrotask(() => {
    isRedrawDue = false;
    render(page(), root);
  });
}

function update(change: Partial<State>): void {
  state = { ...state, ...change };
  edited = Math.min(edited, state.runs.length - 1);
  dropProblem = undefined;
  toUrl(state);
  redraw();
}

const setRun = (index: number, run: Values) => update({ runs: state.runs.with(index, run) });

function setFiles(files: Entry[]): void {
  const isNew = (role: Role) =>
    withRole(files, role) && withRole(files, role)!.file !== withRole(state.files, role)?.file;
  // New features ask for the method that uses them.
  if (isNew("features") && !state.runs.some((run) => takes(run, "features")))
    setRun(0, withMethod(state.runs[0], FEATURE_METHOD));
  // A link that waits for its files keeps its display options. Other new data resets them.
  const hadData = state.dataset || state.files.length > 0;
  const display = !hadData
    ? state.display
    : isNew("edges")
      ? {}
      : { ...state.display, ...(isNew("labels") && { colorBy: undefined }) };
  update({ dataset: undefined, files, display });
}

async function take(dropped: Promise<File[]>, role?: Role): Promise<void> {
  root.classList.remove("dropping");
  try {
    const files = await dropped;
    if (files.length === 0) return;
    const hasGraph = Boolean(withRole(state.files, "edges") ?? withRole(state.files, "vectors"));
    const entries = role
      ? files.map((file, at): Entry => ({ file, role: at === 0 ? role : "unused", options: {} }))
      : await entriesFor(files, hasGraph);
    setFiles(add(state.files, entries));
  } catch (error) {
    dropProblem = messageOf(error);
    redraw();
  }
  scrollTo({ top: 0 });
}

function dataSection({ graph, vectors }: Data, { nameBy = "id" }: State["display"]) {
  const hint = "CSV, Excel, GraphML, JSON, saved vectors and more. Files never leave this tab.";
  const names = Object.fromEntries(["id", ...nameChoices(graph)].map((name) => [name, name]));
  const setNames = (nameBy: string) => update({ display: { ...state.display, nameBy } });
  const isOwn = !state.dataset && (graph || vectors);
  return html`<section>
    <h1>Playground</h1>
    ${segments("Dataset", state.dataset, DATASETS, (dataset) => update({ dataset, files: [], display: {} }))}
    ${dropBox("Drop or choose a graph", hint, take)}
    ${isOwn ? dropBox("Add labels", "", (files) => take(files, "labels")) : nothing}
    <p class="error" role="alert">${dropProblem ?? nothing}</p>
    ${isOwn && Object.keys(names).length > 1 ? html`<label class="field"><span>Name nodes by</span>${menu("Name nodes by", nameBy, names, setNames)}</label>` : nothing}
  </section>`;
}

function optionsSection() {
  const values = state.runs[edited];
  const set = (name: string, text: string) => {
    const texts = { ...values, [name]: text };
    setRun(edited, parse(optionsFor(texts), texts));
  };
  const some = (rare: boolean) =>
    fields(
      optionsFor(values).filter(({ name }) => RARE.includes(name) === rare),
      values,
      set,
    );
  const edit = (index: string) => {
    edited = Number(index);
    redraw();
  };
  const [first, second] = state.runs;
  const toggle = () => {
    edited = 1;
    update({ runs: second ? [first] : [first, withMethod(first, first.method ? "node2vec" : "cleora")] });
  };
  const { error, isSaved, view } = runs[edited];
  const isOfOptions =
    error instanceof EmbeddingError && ["INVALID_OPTION", "DIVERGED", "OUT_OF_MEMORY"].includes(error.code);
  const form = isSaved
    ? html`<p class="note">These are saved vectors. Remove their file to train.</p>`
    : keyed(edited, html`${some(false)}<details><summary>More options</summary>${some(true)}</details>`);
  return html`<section>
    ${second ? segments("Options of", String(edited), { 0: "Run A", 1: "Run B" } as Record<string, string>, edit) : nothing}
    <p class="error" role="alert">${isOfOptions ? explain(error, view.wording) : nothing}</p>
    ${form}
    <button @click=${toggle}>${second ? "Stop comparing" : "Compare two runs"}</button>
  </section>`;
}

function emptyCard({ outcomes }: Data) {
  const has = (part: "error" | "progress") => Object.values(outcomes).some((outcome) => outcome[part]);
  if (has("error") || has("progress")) return nothing;
  const words =
    state.files.length === 0
      ? "These settings are for files on your own computer, which a link cannot hold. Drop the files here, or pick a dataset."
      : "No edges have been read. Drop a file of edges, or give a file above the role “Edges”.";
  return html`<section class="card empty"><h2>No graph yet</h2><p>${words}</p></section>`;
}

function page() {
  const data = readData(state);
  const display = displayFor(state.display, data);
  for (const run of runs) run.update(state, display, data);
  const { graph, labels, features, isComplete } = data;
  const labelsName = withRole(state.files, "labels")?.file.name ?? "";
  const target = targetOf(graph, labels, labelsName, display.colorBy ?? runs[0].view.colorBy);
  const isComparing = state.runs.length > 1;
  const shown = isComplete ? runs.slice(0, state.runs.length) : [];
  const column = (run: Run, index: number) => html`<div class="run ${run.error ? "failed" : ""}">
    ${isComparing ? html`<h2>Run ${"AB"[index]} <span>${run.isSaved ? "saved vectors" : literal(state.runs[index]) || "defaults"}</span></h2>` : nothing}
    ${run.view}
    ${graph || run.isSaved ? run.cards(state, target) : nothing}
  </div>`;
  const shared = Object.fromEntries(
    Object.entries(state.runs[0]).filter(([name]) => ["dimensions", "seed"].includes(name)),
  );
  const use = (method: string) => {
    setRun(edited, withMethod(shared, method));
    runs[edited].view.scrollIntoView({ block: "nearest" });
  };
  const hasBadFile = Object.values(data.outcomes).some(({ error }) => error);
  const workspace = html`<div class="workspace">
    ${state.files.length > 0 ? html`<details open .open=${hasBadFile ? live(true) : noChange}><summary>Your files</summary>${fileCards(state.files, data, setFiles)}</details>` : nothing}
    ${isComplete ? nothing : emptyCard(data)}
    <div class="runs ${isComparing ? "compared" : ""}">${shown.map(column)}</div>
    ${comparisonCard(isComplete && graph ? { graph, target, features, shared } : undefined, use)}
  </div>`;
  const optional = [...Derived.running].filter(({ isOptional }) => isOptional);
  const activities = [...shown.flatMap(({ activity }) => activity), ...optional.map(activityOf)];
  return html`<div class="settings">${dataSection(data, display)} ${optionsSection()}</div>
    ${workspace} ${activityBar(activities, hasBadFile || shown.some(({ error }) => error))}`;
}

addEventListener("dragover", (event) => {
  event.preventDefault();
  root.classList.add("dropping");
});
addEventListener("dragleave", () => root.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  take(droppedFiles(event));
});
update({});
