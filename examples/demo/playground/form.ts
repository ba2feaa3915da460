/** Fields made from the library's own descriptions of its options. */
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { OptionDescription, Wording } from "node2vec-wasm";

const LABELS: Record<string, string> = { p: "Return p", q: "In-out q" };

function labelOf(name: string): string {
  return (
    LABELS[name] ?? name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
  );
}

/** Remedies name the fields that `options` have in `place`. */
export function asFields(options: OptionDescription[], place: string): Wording {
  return (settings) => {
    const entries = Object.entries(settings);
    if (!entries.every(([name]) => options.some((option) => option.name === name))) return undefined;
    const textOf = (value: unknown) => (typeof value === "boolean" ? (value ? "yes" : "no") : `“${value}”`);
    const changes = entries.map(([name, value]) => labelOf(name) + (value === null ? "" : ` to ${textOf(value)}`));
    return `set ${changes.join(" and ")} ${place}`;
  };
}

function control(
  { name, kind, choices, min, max, default: usual }: OptionDescription,
  values: Record<string, unknown>,
) {
  const value = String(values[name] ?? usual ?? "");
  if (kind === "flag" || kind === "choice") {
    const named = choices?.map((choice) => [choice, choice]) ?? Object.entries({ true: "yes", false: "no" });
    const all = usual === undefined ? [["", "auto"], ...named] : named;
    return html`<select name=${name}>
      ${all.map(([key, words]) => html`<option value=${key} .selected=${live(key === value)}>${words}</option>`)}
    </select>`;
  }
  if (kind === "text" || kind === "list" || kind === "vectors")
    return html`<input type="text" name=${name} placeholder="auto" .value=${value}>`;
  const step = kind === "integer" ? 1 : "any";
  return html`<input type="number" name=${name} min=${min} max=${max} step=${step} placeholder="auto" .value=${value}>`;
}

/** `set` is given the name and the text of the field that changed. */
export function fields(
  options: OptionDescription[],
  values: Record<string, unknown>,
  set: (name: string, text: string) => void,
) {
  const change = ({ target }: Event) => {
    const { name, value } = target as HTMLInputElement;
    set(name, value);
  };
  const field = (option: OptionDescription) =>
    html`<label class="field ${option.name === "method" ? "wide" : ""}" title=${option.help}>
      <span>${labelOf(option.name)}</span>${control(option, values)}
    </label>`;
  return html`<div class="fields" @change=${change}>${repeat(options, ({ name }) => name, field)}</div>`;
}

/** A list to choose from. `names` gives each value its words. */
export function menu<T extends string>(
  label: string,
  value: T,
  names: Partial<Record<T, string>>,
  set: (value: T) => void,
) {
  const option = ([key, words]: [string, unknown]) =>
    html`<option value=${key} .selected=${live(key === value)}>${words}</option>`;
  return html`<select aria-label=${label} @change=${({ target }: Event) => set((target as HTMLSelectElement).value as T)}>
    ${Object.entries(names).map(option)}
  </select>`;
}
