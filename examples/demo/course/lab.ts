/**
 * The loop of every lesson. One state decides both the controls and the results: a control changes it, the library
 * works, and the page is drawn again. The browser's history keeps it, so going back brings both back.
 */
import { html, render } from "lit-html";
import { messageOf } from "../shared/controls.js";

export type Setter<State> = (change: Partial<State>) => void;

interface Lab<State, Result> {
  /** The element to fill. */
  id?: string;
  /** Plain data, and all that the results depend on. */
  state: State;
  /** Every call to the engine belongs here, where a failure is shown. A newer change aborts it. */
  compute(state: State, signal: AbortSignal): Promise<Result>;
  controls(state: State, set: Setter<State>): unknown;
  /** Shown from the start, above the controls. */
  stage?: unknown;
  /** Given the state that `result` came from. */
  view(result: Result, state: State, set: Setter<State>): unknown;
}

/** Safari throws if the history changes over 100 times in 10 seconds, as it would under a dragged slider. */
const SAVE_MILLISECONDS = 120;

const failure = (error: unknown) => html`<div class="card">
  <p class="error" role="alert">This experiment could not run. ${messageOf(error)}</p>
  <p class="row"><button @click=${() => location.reload()}>Reload the page</button></p>
</div>`;

export function startLab<State, Result>(lab: Lab<State, Result>): Setter<State> {
  const { id = "lab", compute, controls, stage, view } = lab;
  const root = document.getElementById(id)!;
  let state: State = { ...lab.state, ...history.state?.[id] };
  let work = new AbortController();
  let saving = 0;
  let shown: unknown = note("Working…");

  const draw = (isBusy: boolean) => {
    root.setAttribute("aria-busy", String(isBusy));
    render(
      html`${stage}<div class="card controls">${controls(state, set)}</div><div class="findings">${shown}</div>`,
      root,
    );
  };
  const set: Setter<State> = async (change) => {
    work.abort();
    work = new AbortController();
    const { signal } = work;
    state = { ...state, ...change };
    clearTimeout(saving);
    saving = window.setTimeout(() => history.replaceState({ ...history.state, [id]: state }, ""), SAVE_MILLISECONDS);
    draw(true);
    const next = await compute(state, signal)
      .then((result) => signal.aborted || view(result, state, set))
      .catch(failure);
    if (signal.aborted) return;
    shown = next;
    draw(false);
  };
  set({});
  return set;
}

export const card = (title: string, ...content: unknown[]) =>
  html`<section class="card"><h2>${title}</h2>${content}</section>`;
export const note = (text: string) => html`<p class="note">${text}</p>`;

/** A button for the next seed, with which a reader can tell a rule from luck. */
export const reseed = (words: string, seed: number, set: Setter<{ seed: number }>) =>
  html`<button @click=${() => set({ seed: seed + 1 })}>${words}</button>`;

/** At most three decimals, with a true minus sign. */
export const decimal = (value: number) => String(Number(value.toFixed(3))).replace("-", "−");
export const tuple = (values: Iterable<number>) => `(${Array.from(values, decimal).join(",\u00a0")})`;
export const whole = (value: number) => Math.round(value).toLocaleString("en");
