/** The page's state decides what a control shows, so each turns `autocomplete` off: a browser would restore old values. */
import { html } from "lit-html";

interface Range {
  min: number;
  max: number;
  step?: number;
  show?: (value: number) => string;
}

export const percent = (share: number) => `${Math.round(100 * share)}%`;
export const messageOf = (error: unknown) => (error as Error).message;

export function slider(label: string, value: number, range: Range, set: (value: number) => void) {
  const { min, max, step = 1, show = String } = range;
  return html`<label class="field">
    <span>${label} <b aria-hidden="true">${show(value)}</b></span>
    <input type="range" autocomplete="off" min=${min} max=${max} step=${step} .value=${String(value)} aria-valuetext=${show(value)}
      @input=${(event: InputEvent) => set((event.target as HTMLInputElement).valueAsNumber)}>
  </label>`;
}

/** Radio buttons in one bar. `names` gives each value its words. */
export function segments<T extends string>(
  label: string,
  value: T | undefined,
  names: Record<T, string>,
  set: (value: T) => void,
) {
  const option = (key: T) =>
    html`<label><input type="radio" autocomplete="off" name=${label} .checked=${key === value} @change=${() => set(key)}>${names[key]}</label>`;
  return html`<fieldset class="field">
    <legend>${label}</legend>
    <div class="segments">${(Object.keys(names) as T[]).map(option)}</div>
  </fieldset>`;
}

/** Large numbers over their names. */
export function figures(values: Record<string, string>) {
  return html`<dl class="figures">
    ${Object.entries(values).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}
