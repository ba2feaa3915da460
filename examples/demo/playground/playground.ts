import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { segments } from "../shared/controls.js";
import { asFields, fields } from "./form.js";
import { Run } from "./run.js";
import {
  codeFor,
  DATASETS,
  type Files,
  featuresFor,
  fromUrl,
  literal,
  optionsFor,
  parse,
  READING,
  type Settings,
  takesFeatures,
  toUrl,
  type Values,
  withFiles,
} from "./settings.js";

const RARE = ["extend", "gamma", "subsample", "negativeExponent", "learningRate", "keepContext", "threads"];
const FEATURE_METHOD = { method: "cleora" };

const root = document.getElementById("playground")!;
let settings = fromUrl();
let files: Files = {};
/** The run whose options the form shows. */
let edited = 0;
/** The element takes a table of nodes by its URL. */
let nodesUrl: string | undefined;
let isRedrawDue = false;

const runs = [new Run(redraw), new Run(redraw)];
for (const [index, { view }] of runs.entries()) {
  view.wording = asFields(READING);
  view.on("select", ({ detail }) => {
    runs[1 - index].view.selected = detail.id;
  });
}

function redraw(): void {
  if (isRedrawDue) return;
  isRedrawDue = true;
  requestAnimationFrame(() => {
    isRedrawDue = false;
    render(page(), root);
  });
}

/** Each element works out for itself whether what it is given calls for new training. */
function update(change: Partial<Settings>, newFiles = files): void {
  const isNewData = newFiles !== files;
  if (newFiles.nodes !== files.nodes) {
    if (nodesUrl) URL.revokeObjectURL(nodesUrl);
    nodesUrl = newFiles.nodes && URL.createObjectURL(newFiles.nodes);
  }
  settings = { ...settings, ...change };
  // Dropping features asks for the method that uses them.
  if (newFiles.features && newFiles.features !== files.features && !settings.runs.some(takesFeatures))
    settings.runs = settings.runs.with(
      0,
      parse(optionsFor(FEATURE_METHOD), { ...settings.runs[0], ...FEATURE_METHOD }),
    );
  files = newFiles;
  edited = Math.min(edited, settings.runs.length - 1);
  toUrl(settings);
  for (const [index, options] of settings.runs.entries()) {
    const { view } = runs[index];
    const attributes: Record<string, unknown> = {
      example: files.graph || files.vectors ? undefined : settings.dataset,
      nodes: nodesUrl,
      panes: settings.runs.length > 1 ? "embedding" : "both",
      ...Object.fromEntries(READING.map(({ name }) => [name, files.graph && settings.reading[name]])),
      ...(isNewData && { colorBy: undefined, projection: undefined }),
    };
    for (const [name, value] of Object.entries(attributes)) {
      const attribute = name.replace(/[A-Z]/g, "-$&").toLowerCase();
      if (value === undefined) view.removeAttribute(attribute);
      else view.setAttribute(attribute, String(value));
    }
    view.graph = files.graph;
    view.labels = files.labels;
    view.embedding = index === 0 ? files.vectors : undefined;
    const features = featuresFor(files, options);
    view.options = { ...options, ...(features && { features }) };
  }
  redraw();
}

function filePicker(words: string, hint: string, take: (chosen: File[]) => Files) {
  const change = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    update({}, take([...input.files!]));
    input.value = "";
  };
  return html`<label class="drop ${hint ? "" : "slim"}"><b>${words}</b>${hint}<input type="file" multiple @change=${change}></label>`;
}

function dataSection() {
  const names = [files.graph, files.nodes, files.features, files.vectors]
    .flatMap((file) => file?.name ?? [])
    .join(", ");
  const hint = "CSV, GraphML, JSON, saved vectors and more. Files never leave this tab.";
  const setReading = (texts: Values) => update({ reading: parse(READING, texts) });
  return html`<section>
    <h1>Playground</h1>
    ${segments("Dataset", names ? undefined : settings.dataset, DATASETS, (dataset) => update({ dataset }, {}))}
    ${filePicker(names || "Drop or choose a graph", hint, (chosen) => withFiles(files, chosen))}
    ${names ? filePicker(files.labels?.name ?? "Add labels", "", ([labels]) => ({ ...files, labels })) : nothing}
    ${files.graph ? html`<details><summary>How to read it</summary>${fields(READING, settings.reading, setReading)}</details>` : nothing}
    ${runs[0].view.summary.map((line) => html`<p class="note">${line}</p>`)}
  </section>`;
}

function optionsSection() {
  const values = settings.runs[edited];
  const options = optionsFor(values);
  const set = (texts: Values) => update({ runs: settings.runs.with(edited, parse(optionsFor(texts), texts)) });
  const some = (rare: boolean) =>
    fields(
      options.filter(({ name }) => RARE.includes(name) === rare),
      values,
      set,
    );
  const edit = (index: string) => {
    edited = Number(index);
    redraw();
  };
  const isComparing = settings.runs.length > 1;
  const toggle = () => {
    const [first] = settings.runs;
    edited = 1;
    update({ runs: isComparing ? [first] : [first, { ...first, seed: Number(first.seed ?? 1) + 1 }] });
  };
  return html`<section>
    ${isComparing ? segments("Options of", String(edited), { 0: "Run A", 1: "Run B" } as Record<string, string>, edit) : nothing}
    ${keyed(edited, html`${some(false)}<details><summary>More options</summary>${some(true)}</details>`)}
    <button @click=${toggle}>${isComparing ? "Stop comparing" : "Compare two runs"}</button>
  </section>`;
}

function page() {
  const isComparing = settings.runs.length > 1;
  const run = (values: Values, index: number) => html`<div class="run">
    ${isComparing ? html`<h2>Run ${"AB"[index]} <span>${literal(values) || "defaults"}</span></h2>` : nothing}
    ${runs[index].view}
    ${runs[index].cards(codeFor(settings, index === 0 ? files : { ...files, vectors: undefined }, values))}
  </div>`;
  return html`<div class="settings">${dataSection()} ${optionsSection()}</div>
    <div class="runs ${isComparing ? "compared" : ""}">${settings.runs.map(run)}</div>`;
}

addEventListener("dragover", (event) => {
  event.preventDefault();
  root.classList.add("dropping");
});
addEventListener("dragleave", () => root.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  root.classList.remove("dropping");
  update({}, withFiles(files, [...event.dataTransfer!.files]));
});
update({});
